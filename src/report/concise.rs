//! The `concise` format: one line for each finding.

use super::{Checked, defuse, findings, with_help};
use crate::model::Level;

pub(super) fn render(files: &[Checked], color: bool) -> String {
    let lines = findings(files).map(|(file, found)| {
        let at = file.source.position(found.finding.span.start());
        let (on, off) = match found.level {
            _ if !color => ("", ""),
            Level::Error => ("\x1b[31m", "\x1b[0m"),
            Level::Warning => ("\x1b[33m", "\x1b[0m"),
        };
        let related =
            found.finding.related.iter().map(|(span, label)| {
                format!(" ({label}: line {})", file.source.line(span.start()))
            });
        let (path, message) = (
            defuse::line(&file.path),
            defuse::line(&(with_help(found) + &related.collect::<String>())),
        );
        format!(
            "{path}:{}:{}: {on}{}[{}]{off}: {message}\n",
            at.line,
            at.column,
            found.level.name(),
            found.rule
        )
    });
    lines.collect()
}
