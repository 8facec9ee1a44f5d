//! A change that adds no entry to any changelog.

use crate::lint::prelude::*;

pub struct MissingEntry;

impl Lint for MissingEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "missing-entry",
            Group::Structure,
            Level::Error,
            include_str!("missing_entry.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        if file.run.lacks_entry {
            let place = file
                .releases()
                .iter()
                .find_map(|release| release.heading)
                .unwrap_or_default();
            report
                .at(place, "this change adds no changelog entry")
                .help("add one, or list its paths under `no-entry-needed` in the settings");
        }
    }
}
