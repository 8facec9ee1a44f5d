//! A fragment, a map or a release tool's settings that do not parse.

use crate::lint::prelude::*;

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
            if file.document.location.part.folder().is_some()
                && !fault.cause.contains("front matter")
            {
                finding.help("text that starts with a sign, or has `: ` in it, needs quotes");
            }
        }
    }
}
