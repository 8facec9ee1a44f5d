//! The `gitlab` format: a Code Quality report.

use serde_json::{Value, json};

use super::{Checked, defuse, fingerprinted, with_help};
use crate::model::Level;

pub(super) fn render(files: &[Checked]) -> String {
    let issues = fingerprinted(files).into_iter().map(|(file, found, fingerprint)| {
        let (start, end) = file.range(found.finding.span);
        json!({
            "description": with_help(found),
            "check_name": found.rule,
            "fingerprint": fingerprint,
            "severity": if found.level == Level::Error { "major" } else { "minor" },
            "location": {"path": file.path_in_repository, "lines": {"begin": start.line, "end": end.line}},
        })
    });
    defuse::json(&issues.collect::<Value>())
}
