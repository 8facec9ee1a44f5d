//! A version with a space after its `v`.

use regex::regex;

use crate::lint::prelude::*;

pub struct SpacedVersion;

impl Lint for SpacedVersion {
    fn meta(&self) -> Meta {
        Meta::new(
            "spaced-version",
            Group::Style,
            Level::Warning,
            include_str!("spaced_version.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let prefix = file.settings.style.version_prefix.as_deref().unwrap_or("v");
        for prose in file.changes().flat_map(|entry| file.prose(entry.span)) {
            for found in regex!(r"(?-u)(?:^|[ (])([vV]\.? +)\d+\.\d")
                .captures_iter(file.text(prose))
                .filter_map(|found| found.get(1))
            {
                report
                    .at(
                        prose.part(found.start(), found.end()),
                        "the `v` stands apart from its version",
                    )
                    .replace_with(Safety::Safe, prefix);
            }
        }
    }
}
