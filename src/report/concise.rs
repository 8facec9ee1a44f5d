//! The `concise` format: one line for each finding.

use std::io::{self, Write};

use super::{Checked, defuse, findings, with_help};
use crate::model::Level;
use crate::text::Position;

const RED: &str = "\x1b[31m";
const YELLOW: &str = "\x1b[33m";
const RESET: &str = "\x1b[0m";

pub(super) fn write(out: &mut dyn Write, files: &[Checked], color: bool) -> io::Result<()> {
    for (file, found) in findings(files) {
        let mut message = with_help(found);
        for (span, label) in &found.finding.related {
            message += &format!(" ({label}: line {})", file.source.line(span.start()));
        }
        let (on, off) = match found.level {
            _ if !color => ("", ""),
            Level::Error => (RED, RESET),
            Level::Warning => (YELLOW, RESET),
        };
        let Position { line, column } = file.source.position(found.finding.span.start());
        let (path, message) = (defuse::line(&file.path), defuse::line(&message));
        let (level, rule) = (found.level.name(), &found.rule);
        writeln!(
            out,
            "{path}:{line}:{column}: {on}{level}[{rule}]{off}: {message}"
        )?;
    }
    Ok(())
}
