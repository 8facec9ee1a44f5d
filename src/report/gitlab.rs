//! The `gitlab` format: a Code Quality report.

use std::io::{self, Write};

use serde_json::json;

use super::{Checked, Each, defuse, findings, fingerprint, with_help};
use crate::model::Level;

pub(super) fn write(out: &mut dyn Write, files: &[Checked]) -> io::Result<()> {
    let named = findings(files).zip(fingerprint::all(files));
    let issues = named.map(|((file, found), fingerprint)| {
        let (start, end) = file.range(found.finding.span);
        json!({
            "description": with_help(found),
            "check_name": found.rule,
            "fingerprint": fingerprint.to_string(),
            "severity": if found.level == Level::Error { "major" } else { "minor" },
            "location": {
                "path": file.path_in_repository,
                "lines": {"begin": start.line, "end": end.line},
            },
        })
    });
    defuse::write_json(out, &Each(issues))
}
