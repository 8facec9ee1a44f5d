//! The `rdjson` format, for reviewdog. Its columns count UTF-8 bytes.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Checked, Each, defuse, findings, with_help};
use crate::model::{Diagnostic, Fix};
use crate::text::Span;

/// Edits that are farther apart make a suggestion too long to review.
const LINES_OF_A_SUGGESTION: usize = 20;

#[derive(Serialize)]
struct Report<Diagnostics> {
    source: Value,
    diagnostics: Diagnostics,
}

pub(super) fn write(out: &mut dyn Write, files: &[Checked]) -> io::Result<()> {
    let report = Report {
        source: json!({"name": "changelint"}),
        diagnostics: Each(findings(files).map(|(file, found)| diagnostic(file, found))),
    };
    defuse::write_json(out, &report)
}

fn diagnostic(file: &Checked, found: &Diagnostic) -> Value {
    let fix = found.finding.fix.as_ref();
    json!({
        "message": with_help(found),
        "severity": found.level.name().to_uppercase(),
        "code": {"value": found.rule},
        "location": {"path": file.path, "range": range(file, found.finding.span)},
        "suggestions": fix.and_then(|fix| suggestion(file, fix)).as_slice(),
    })
}

/// A reviewer takes suggestions one at a time, so all the edits of a fix have to make one.
fn suggestion(file: &Checked, fix: &Fix) -> Option<Value> {
    let text = file.source.text();
    let whole = fix.edits.first()?.span.to(fix.edits.last()?.span);
    if fix.edits.len() > 1 && text[whole].lines().nth(LINES_OF_A_SUGGESTION).is_some() {
        return None;
    }
    let mut replacement = String::new();
    let mut copied = whole.start();
    for edit in &fix.edits {
        replacement.extend([text.get(copied..edit.span.start())?, &edit.text]);
        copied = edit.span.end();
    }
    Some(json!({"range": range(file, whole), "text": replacement}))
}

fn range(file: &Checked, span: Span) -> Value {
    let place = |offset: usize| {
        let column = offset - file.source.line_span(offset).start() + 1;
        json!({"line": file.source.line(offset), "column": column})
    };
    json!({"start": place(span.start()), "end": place(span.end())})
}
