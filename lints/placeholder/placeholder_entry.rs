//! An entry that is empty, or says only `NONE`, `N/A`, `TODO` or the like.

use crate::analysis::sentence;
use crate::lint::prelude::*;

pub struct PlaceholderEntry;

impl Lint for PlaceholderEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "placeholder-entry",
            Group::Placeholder,
            Level::Error,
            include_str!("placeholder_entry.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_lone_answer = |section: &Section| matches!(&section.entries[..], [only] if only.trailers.is_empty() && is_answer(file.text(only.text)));
        let answers = file
            .changelog
            .sections()
            .filter(|section| is_lone_answer(section))
            .count();
        for section in file.changelog.sections() {
            let is_question = !matches!(section.role, Role::Kind | Role::Unknown) || answers > 1;
            for entry in section
                .entries
                .iter()
                .filter(|entry| sentence::is_placeholder(file.text, entry))
            {
                let said = file.text(entry.text);
                // An entry may be nothing but the bug or the commit that it is about.
                let is_reference = said.is_empty()
                    && entry
                        .trailer()
                        .is_some_and(|trailer| !(trailer.signed && trailer.listed));
                if is_question && is_lone_answer(section) || is_reference {
                    continue;
                }
                let message = if said.is_empty() {
                    "the entry is empty".to_owned()
                } else {
                    format!("`{said}` is a placeholder, not a note")
                };
                let starts_line = file.text[..entry.span.start()]
                    .trim_end_matches([' ', '\t'])
                    .ends_with('\n');
                let may_go =
                    starts_line && (file.syntax() == Syntax::Markdown || section.entries.len() > 1);
                report
                    .at(entry.span, message)
                    .help("say what changed, or remove the entry")
                    .fix(
                        Safety::Unsafe,
                        may_go.then(|| Edit::delete_lines(file.text, entry.span)),
                    );
            }
        }
    }
}

fn is_answer(said: &str) -> bool {
    ["none", "nothing", "n/a"]
        .iter()
        .any(|answer| answer.eq_ignore_ascii_case(said.trim_end_matches('.')))
}
