//! The `github` format: workflow annotations, and a job summary.

use super::{Checked, defuse, findings, with_help};

/// A job summary may be 1 MiB at most.
const SUMMARY_ROWS: usize = 200;

pub(super) fn annotations(files: &[Checked]) -> String {
    let escaped = |text: &str| defuse::line(text).replace('%', "%25");
    let property = |text: &str| escaped(text).replace(':', "%3A").replace(',', "%2C");
    let lines = findings(files).map(|(file, found)| {
        let (start, end) = file.range(found.finding.span);
        // The runner drops the columns of an annotation that spans lines.
        let place = match start.line == end.line {
            true => format!(
                "line={},col={},endLine={},endColumn={}",
                start.line, start.column, end.line, end.column
            ),
            false => format!("line={},endLine={}", start.line, end.line),
        };
        // The log shows only the message, so the place is repeated there.
        let message = escaped(&format!(
            "{}:{}:{}: {}",
            file.path_in_repository,
            start.line,
            start.column,
            with_help(found)
        ));
        format!(
            "::{} file={},{place},title={}::{message}\n",
            found.level.name(),
            property(&file.path_in_repository),
            property(&found.rule)
        )
    });
    lines.collect()
}

/// Markdown for `GITHUB_STEP_SUMMARY`, which lists what the ten annotations of a step cannot.
pub(crate) fn summary(files: &[Checked], closing_line: &str) -> String {
    let mut summary = format!("### changelint\n\n{closing_line}\n");
    let total = findings(files).count();
    if total > 0 {
        summary += "\n| Place | Level | Rule | Finding |\n|---|---|---|---|\n";
    }
    for (file, found) in findings(files).take(SUMMARY_ROWS) {
        let place = format!(
            "{}:{}",
            file.path_in_repository,
            file.source.line(found.finding.span.start())
        );
        summary += &format!(
            "| {} | {} | {} | {} |\n",
            as_text(&place),
            found.level.name(),
            found.rule,
            as_text(&with_help(found))
        );
    }
    if total > SUMMARY_ROWS {
        summary += &format!("\nThe log has {} more.\n", total - SUMMARY_ROWS);
    }
    summary + "\n"
}

/// Entities are never markup, and inside `<code>` GitHub makes no link of a URL or an `@user`.
fn as_text(text: &str) -> String {
    let characters = text.chars().take(500).map(defuse::visible);
    let escaped = characters.map(|c| {
        if c.is_ascii_punctuation() && !",.-/'".contains(c) {
            format!("&#{};", c as u32)
        } else {
            c.to_string()
        }
    });
    format!("<code>{}</code>", escaped.collect::<String>())
}
