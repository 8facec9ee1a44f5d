//! A marker left by a merge conflict.

use crate::lint::prelude::*;

pub struct ConflictMarker;

impl Lint for ConflictMarker {
    fn meta(&self) -> Meta {
        Meta::new(
            "conflict-marker",
            Group::Markup,
            Level::Error,
            include_str!("conflict_marker.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::ConflictMarker) {
            report
                .at(flaw.span, "merge conflict marker")
                .help("resolve the conflict; until then nothing is fixed or formatted");
        }
    }
}
