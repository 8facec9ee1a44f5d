//! A Debian stanza whose footer is missing or malformed.

use crate::lint::prelude::*;

pub struct MalformedFooter;

impl Lint for MalformedFooter {
    fn meta(&self) -> Meta {
        Meta::new(
            "malformed-footer",
            Group::Structure,
            Level::Error,
            include_str!("malformed_footer.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::Footer) {
            let finding = report.at(flaw.span, flaw.detail);
            if let Some(right) = &flaw.repair {
                finding
                    .help(format!("write `{right}`"))
                    .replace_with(Safety::Safe, right);
            }
        }
    }
}
