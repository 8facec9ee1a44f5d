//! The same section twice in one release.

use rustc_hash::FxHashSet;

use crate::lint::prelude::*;

pub struct DuplicateSection;

impl Lint for DuplicateSection {
    fn meta(&self) -> Meta {
        Meta::new(
            "duplicate-section",
            Group::Duplicate,
            Level::Error,
            include_str!("duplicate_section.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for release in file
            .releases()
            .iter()
            .filter(|_| file.syntax() == Syntax::Markdown)
        {
            let mut joined = FxHashSet::default();
            for section in &release.sections {
                let (Some(title), Some(first)) = (section.title, section.repeats) else {
                    continue;
                };
                let is_inside_repeat = section
                    .parent
                    .is_some_and(|parent| release.sections[parent].repeats.is_some());
                let first = &release.sections[first];
                let is_copy = file.text(first.body).trim() == file.text(section.body).trim();
                // Prose may well have two headings such as "Example".
                if is_inside_repeat
                    || !is_copy && !matches!(section.role, Role::Kind | Role::Dependencies)
                {
                    continue;
                }
                let finding = report.at(
                    title,
                    format!("the release already has a `{}` section", file.text(title)),
                );
                finding.label(first.title.unwrap_or(first.span), "the first one");
                let removal =
                    Edit::delete_lines(file.text, section.span.to(section.body).trim(file.text));
                if is_copy {
                    finding
                        .help("remove this copy")
                        .fix(Safety::Safe, [removal]);
                } else if let (Some(kept), Some(moved)) =
                    (only_list(file, first), only_list(file, section))
                {
                    let join = || {
                        [
                            Edit::insert(kept.end(), format!("\n{}", file.text(moved))),
                            removal,
                        ]
                    };
                    finding.help("join the two").fix(
                        Safety::Safe,
                        joined.insert(first.span).then(join).into_iter().flatten(),
                    );
                }
            }
        }
    }
}

/// The body of a section that holds one list and nothing else.
fn only_list(file: &File, section: &Section) -> Option<Span> {
    let (first, last) = (section.entries.first()?, section.entries.last()?);
    let list = first.span.to(last.span);
    let is_all = list == section.body.trim(file.text) && first.list == last.list;
    is_all.then(|| Span::new(list.whole_lines(file.text).start(), list.end()))
}
