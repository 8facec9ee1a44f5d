//! A stanza of a package changelog whose header or text the packaging tools cannot read.

use crate::lint::prelude::*;

pub struct MalformedStanza;

impl Lint for MalformedStanza {
    fn meta(&self) -> Meta {
        Meta::new(
            "malformed-stanza",
            Group::Structure,
            Level::Error,
            include_str!("malformed_stanza.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::Header) {
            let finding = report.at(flaw.span, flaw.detail);
            if let Some(right) = &flaw.repair {
                finding
                    .help(format!("write `{right}`"))
                    .replace_with(Safety::Safe, right);
            }
        }
    }
}
