//! A section for a kind of change, with nothing in it, in a release that is out.

use crate::lint::prelude::*;

/// A project that leaves this many gives each release the same headings on purpose.
const EMPTY_SECTIONS_OF_A_TEMPLATE: usize = 5;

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
        let empty = empty_sections(file);
        let safety = Safety::safe_if(empty.len() < EMPTY_SECTIONS_OF_A_TEMPLATE);
        for (title, section) in empty {
            let removal = Edit::delete_lines(file.text, section.trim(file.text));
            report
                .at(
                    title,
                    format!("the `{}` section is empty", file.text(title)),
                )
                .help("remove the heading")
                .fix(safety, [removal])
                .effect(Effect::Remove);
        }
    }
}

/// The title and the whole of each.
fn empty_sections(file: &File) -> Vec<(Span, Span)> {
    let mut empty = Vec::new();
    for release in file.releases().iter().filter(|release| release.is_out()) {
        for (at, section) in release.sections.iter().enumerate() {
            let Some(title) = section.title.filter(|_| section.role == Role::Kind) else {
                continue;
            };
            let next = release.sections.get(at + 1);
            if file.text(section.body).trim().is_empty() && !holds_next(file, section, next) {
                empty.push((title, section.span));
            }
        }
    }
    empty
}

/// A heading with nothing under it may still be there to hold the ones after it.
fn holds_next(file: &File, section: &Section, next: Option<&Section>) -> bool {
    let Some(next) = next else {
        // What it holds may be a release, as `### 1.0.1` under `## Fixes` is.
        let below = Span::new(section.span.end(), file.text.len());
        let headings = &file.changelog.headings;
        let heading = below.enclosing(headings, |heading| heading.span);
        return heading.is_some_and(|heading| heading.level > section.level);
    };
    let is_label_over_heading = section.level == Section::LABEL && next.level < section.level;
    section.covers_all_kinds || next.role == Role::Unknown || is_label_over_heading
}
