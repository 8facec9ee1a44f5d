//! The `github` format: workflow annotations, and a job summary.

use std::io::{self, Write};

use super::tally::{self, Fixes};
use super::{Checked, defuse, findings, with_help};
use crate::text::Position;

// A job summary may be 1 MiB at most.
const SUMMARY_ROWS: usize = 200;
const CHARACTERS_IN_A_CELL: usize = 500;

pub(super) fn write(out: &mut dyn Write, files: &[Checked]) -> io::Result<()> {
    for (file, found) in findings(files) {
        let (start, end) = file.range(found.finding.span);
        let (path, Position { line, column }) = (&file.path_in_repository, start);
        // The log shows only the message, so the place is repeated there.
        let message = data(&format!("{path}:{line}:{column}: {}", with_help(found)));
        let (level, place) = (found.level.name(), place(start, end));
        let (path, title) = (property(path), property(&found.rule));
        writeln!(
            out,
            "::{level} file={path},{place},title={title}::{message}"
        )?;
    }
    Ok(())
}

fn place(start: Position, end: Position) -> String {
    // The runner drops the columns of an annotation that spans lines.
    if start.line != end.line {
        return format!("line={},endLine={}", start.line, end.line);
    }
    let Position { line, column } = start;
    format!(
        "line={line},col={column},endLine={line},endColumn={}",
        end.column
    )
}

fn data(text: &str) -> String {
    defuse::line(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Markdown for `GITHUB_STEP_SUMMARY`, which lists what the ten annotations of a step cannot.
pub(crate) fn summary(files: &[Checked], fixes: Fixes) -> String {
    let closing_line = tally::closing_line_with(files, fixes, as_text);
    let mut summary = format!("### changelint\n\n{closing_line}\n");
    let total = findings(files).count();
    if total > 0 {
        summary += "\n| Place | Level | Rule | Finding |\n|---|---|---|---|\n";
    }
    for (file, found) in findings(files).take(SUMMARY_ROWS) {
        let line = file.source.line(found.finding.span.start());
        let place = as_text(&format!("{}:{line}", file.path_in_repository));
        let (level, rule) = (found.level.name(), &found.rule);
        let finding = as_text(&with_help(found));
        summary += &format!("| {place} | {level} | {rule} | {finding} |\n");
    }
    if total > SUMMARY_ROWS {
        summary += &format!("\nThe log has {} more.\n", total - SUMMARY_ROWS);
    }
    summary + "\n"
}

/// Entities are never markup, and inside `<code>` GitHub makes no link of a URL or an `@user`.
fn as_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars().take(CHARACTERS_IN_A_CELL).map(defuse::visible) {
        if c.is_ascii_punctuation() && !",.-/'".contains(c) {
            escaped += &format!("&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    format!("<code>{escaped}</code>")
}
