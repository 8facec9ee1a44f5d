//! An entry whose first paragraph is too long to take in.

use regex::regex;

use crate::lint::prelude::*;

pub struct LongEntry;

impl Lint for LongEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "long-entry",
            Group::Style,
            Level::Warning,
            include_str!("long_entry.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let most = file.settings.style.max_length.unwrap_or(
            if file.conventions.profile == Profile::Kubernetes {
                600
            } else {
                400
            },
        );
        for entry in file.changes().filter(|entry| entry.text.len() > most) {
            let paragraph = entry.first_paragraph(file.text);
            let code = paragraph
                .select(&file.changelog.code, |code| *code)
                .iter()
                .copied();
            let length: usize = file
                .prose(paragraph)
                .chain(code)
                .map(|part| file.text(part).chars().count())
                .sum();
            if length <= most {
                continue;
            }
            let fitting =
                file.prose(paragraph.part(0, file.text(paragraph).floor_char_boundary(most)));
            let ends = fitting.flat_map(|part| {
                regex!(r"(?-u)[a-z]{3}\.( )[A-Z]")
                    .captures_iter(file.text(part))
                    .filter_map(move |found| {
                        Some(part.part(found.get(1)?.start(), found.get(1)?.end()))
                    })
            });
            let space = ends.last().filter(|_| file.syntax() == Syntax::Markdown);
            report
                .at(
                    paragraph,
                    format!("the entry opens with {length} characters, and the most is {most}"),
                )
                .help("shorten it, or move the details to a paragraph of their own")
                .fix(
                    Safety::Unsafe,
                    space.map(|space| {
                        Edit::replace(
                            space,
                            format!("\n\n{}", " ".repeat(entry.bullet.content.into())),
                        )
                    }),
                );
        }
    }
}
