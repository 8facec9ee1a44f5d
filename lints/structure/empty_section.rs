//! A section for a kind of change, with nothing in it, in a release that is out.

use crate::lint::prelude::*;

pub struct EmptySection;

impl Lint for EmptySection {
    fn meta(&self) -> Meta {
        Meta::new(
            "empty-section",
            Group::Structure,
            Level::Warning,
            include_str!("empty_section.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for release in file
            .releases()
            .iter()
            .filter(|release| release.version.is_some() && !release.unreleased)
        {
            for (at, section) in release.sections.iter().enumerate() {
                let Some(title) = section.title.filter(|_| section.role == Role::Kind) else {
                    continue;
                };
                // A heading such as "Changes" may hold the ones after it, though their level is the same.
                let holds_next = release.sections.get(at + 1).is_some_and(|next| {
                    next.role == Role::Unknown
                        || next.level < section.level && section.level == Section::LABEL
                }) || file.text(title).ends_with("hanges");
                if file.text(section.body).trim().is_empty() && !holds_next {
                    report
                        .at(
                            title,
                            format!("the `{}` section is empty", file.text(title)),
                        )
                        .help("remove the heading")
                        .fix(
                            Safety::Safe,
                            [Edit::delete_lines(file.text, section.span.trim(file.text))],
                        );
                }
            }
        }
    }
}
