//! The `json` format.

use serde::Serialize;

use super::{Checked, defuse, findings};
use crate::model::Level;
use crate::model::Safety;
use crate::text::Span;

#[derive(Serialize)]
struct Document<'a> {
    version: u8,
    diagnostics: Vec<Diagnostic<'a>>,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    rule: &'a str,
    group: &'a str,
    level: Level,
    message: &'a str,
    help: Option<&'a str>,
    path: &'a str,
    #[serde(flatten)]
    range: Range,
    related: Vec<Related<'a>>,
    fix: Option<Fix>,
}

#[derive(Serialize)]
struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    range: Range,
}

#[derive(Serialize)]
struct Fix {
    safety: Safety,
    edits: Vec<Edit>,
}

#[derive(Serialize)]
struct Edit {
    #[serde(flatten)]
    range: Range,
    text: String,
}

pub(super) fn render(files: &[Checked]) -> String {
    let diagnostics = findings(files).map(|(file, found)| {
        let range = |span: Span| {
            let (start, end) = file.range(span);
            Range {
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
            }
        };
        let finding = &found.finding;
        Diagnostic {
            rule: &found.rule,
            group: found.group.name(),
            level: found.level,
            message: &finding.message,
            help: finding.help.as_deref(),
            path: &file.path,
            range: range(finding.span),
            related: finding
                .related
                .iter()
                .map(|(span, message)| Related {
                    message,
                    range: range(*span),
                })
                .collect(),
            fix: finding.fix.as_ref().map(|fix| Fix {
                safety: fix.safety,
                edits: fix
                    .edits
                    .iter()
                    .map(|edit| Edit {
                        range: range(edit.span),
                        text: file.source.with_own_newlines(&edit.text),
                    })
                    .collect(),
            }),
        }
    });
    defuse::json(&Document {
        version: 1,
        diagnostics: diagnostics.collect(),
    })
}
