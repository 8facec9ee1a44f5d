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
        if file.syntax() != Syntax::Markdown {
            return;
        }
        for release in file.releases() {
            check_release(file, release, report);
        }
    }
}

fn check_release(file: &File, release: &Release, report: &mut Report) {
    let mut joined = FxHashSet::default();
    for section in &release.sections {
        let (Some(title), Some(first)) = (section.title, section.repeats) else {
            continue;
        };
        let first = &release.sections[first];
        let parent = section.parent.map(|parent| &release.sections[parent]);
        if parent.is_some_and(|parent| parent.repeats.is_some()) {
            continue;
        }
        let is_copy = file.text(first.body).trim() == file.text(section.body).trim();
        // Prose may well have two headings such as "Example".
        let lists_changes = matches!(section.role, Role::Kind | Role::Dependencies);
        if !is_copy && !lists_changes {
            continue;
        }

        let message = format!("the release already has a `{}` section", file.text(title));
        let finding = report.at(title, message);
        finding.label(first.title.unwrap_or(first.span), "the first one");
        let whole = section.span.to(section.body).trim(file.text);
        let removal = Edit::delete_lines(file.text, whole);
        if is_copy {
            finding
                .help("remove this copy")
                .fix(Safety::Safe, [removal]);
        } else if let Some(kept) = only_list(file, first)
            && let Some(moved) = only_list(file, section)
        {
            finding.help("join the two");
            // Two lists that are added in one place would have no certain order.
            if joined.insert(first.span) {
                let addition = Edit::insert(kept.end(), format!("\n{}", file.text(moved)));
                finding.fix(Safety::Safe, [addition, removal]);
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
