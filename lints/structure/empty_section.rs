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
        for release in file.releases().iter().filter(|release| release.is_out()) {
            for (at, section) in release.sections.iter().enumerate() {
                let Some(span) = section.title.filter(|_| section.role == Role::Kind) else {
                    continue;
                };
                let title = file.text(span);
                let next = release.sections.get(at + 1);
                let is_frame =
                    title.ends_with("hanges") || next.is_some_and(|next| holds(section, next));
                if !is_frame && file.text(section.body).trim().is_empty() {
                    let removal = Edit::delete_lines(file.text, section.span.trim(file.text));
                    report
                        .at(span, format!("the `{title}` section is empty"))
                        .help("remove the heading")
                        .fix(Safety::Safe, [removal]);
                }
            }
        }
    }
}

/// A heading may hold the one after it, though that one's level is no deeper.
fn holds(section: &Section, next: &Section) -> bool {
    let is_label_over_heading = section.level == Section::LABEL && next.level < section.level;
    next.role == Role::Unknown || is_label_over_heading
}
