//! An entry added to a release that has already shipped.

use rustc_hash::FxHashSet;

use crate::analysis::change::Origin;
use crate::lint::prelude::*;

pub struct AddedToRelease;

impl Lint for AddedToRelease {
    fn meta(&self) -> Meta {
        Meta::new(
            "added-to-release",
            Group::Structure,
            Level::Error,
            include_str!("added_to_release.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(change) = &file.change else { return };
        let base = change.base;
        let shipped = base
            .changelog
            .releases
            .iter()
            .filter(|release| base.has_shipped(release));
        let shipped: FxHashSet<String> =
            shipped.map(|release| base.release_name(release)).collect();
        for release in file
            .releases()
            .iter()
            .filter(|release| shipped.contains(&file.parsed().release_name(release)))
        {
            let name = file.parsed().release_title(release);
            for entry in release
                .entries()
                .filter(|entry| entry.kind == EntryKind::Change)
            {
                let is_added = match change.origin(entry) {
                    Origin::New => true,
                    Origin::Kept(old) | Origin::Reworded(old) => old.release.unreleased,
                };
                if is_added {
                    report
                        .at(
                            entry.span,
                            format!("this entry is new, but `{name}` has already shipped"),
                        )
                        .help("move it to the next release");
                }
            }
        }
    }
}
