//! The `rdjson` format, for reviewdog. Its columns count UTF-8 bytes.

use serde_json::{Value, json};

use super::{Checked, defuse, findings, with_help};
use crate::text::Span;

pub(super) fn render(files: &[Checked]) -> String {
    let diagnostics = findings(files).map(|(file, found)| {
        let suggestions = found.finding.fix.iter().filter_map(|fix| {
            // A reviewer takes suggestions one at a time, so a fix has to be a single one.
            let whole = fix.edits.first()?.span.to(fix.edits.last()?.span);
            let (text, mut copied, mut replacement) =
                (file.source.text(), whole.start(), String::new());
            for edit in &fix.edits {
                replacement.extend([text.get(copied..edit.span.start())?, &edit.text]);
                copied = edit.span.end();
            }
            let is_local = fix.edits.len() == 1 || text[whole].lines().nth(20).is_none();
            is_local.then(|| json!({"range": range(file, whole), "text": replacement}))
        });
        json!({
            "message": with_help(found),
            "severity": found.level.name().to_uppercase(),
            "code": {"value": found.rule},
            "location": {"path": file.path, "range": range(file, found.finding.span)},
            "suggestions": suggestions.collect::<Value>(),
        })
    });
    defuse::json(
        &json!({"source": {"name": "changelint"}, "diagnostics": diagnostics.collect::<Value>()}),
    )
}

fn range(file: &Checked, span: Span) -> Value {
    let place = |offset: usize| json!({"line": file.source.line(offset), "column": offset - file.source.line_span(offset).start() + 1});
    json!({"start": place(span.start()), "end": place(span.end())})
}
