//! A fragment, a map or a release tool's settings that do not parse.

use crate::lint::prelude::*;

/// What the YAML parser says when a text that needs quotes has none.
const SIGNS_OF_BARE_TEXT: [&str; 3] = ["mapping values", "unexpected character", "expected key"];

pub struct UnreadableFile;

impl Lint for UnreadableFile {
    fn meta(&self) -> Meta {
        Meta::new(
            "unreadable-file",
            Group::Fragment,
            Level::Error,
            include_str!("unreadable_file.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        if let Some(fault) = file.document.fault() {
            let message = format!("this file does not parse: {}", fault.cause);
            let finding = report.at(fault.span.as_field(), message);
            if SIGNS_OF_BARE_TEXT
                .iter()
                .any(|sign| fault.cause.contains(sign))
            {
                finding.help("text that starts with a sign, or has `: ` in it, needs quotes");
            }
        }
    }
}
