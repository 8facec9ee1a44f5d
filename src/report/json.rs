//! The `json` format.

use std::io::{self, Write};

use serde::Serialize;

use super::{Checked, Each, defuse, findings};
use crate::model::{self, Level, Safety};
use crate::text::Span;

#[derive(Serialize)]
struct Report<Diagnostics> {
    version: u8,
    diagnostics: Diagnostics,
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

pub(super) fn write(out: &mut dyn Write, files: &[Checked]) -> io::Result<()> {
    let report = Report {
        version: 1,
        diagnostics: Each(findings(files).map(|(file, found)| diagnostic(file, found))),
    };
    defuse::write_json(out, &report)
}

fn diagnostic<'a>(file: &'a Checked, found: &'a model::Diagnostic) -> Diagnostic<'a> {
    let finding = &found.finding;
    let related = finding.related.iter().map(|(span, message)| Related {
        message,
        range: range(file, *span),
    });
    Diagnostic {
        rule: &found.rule,
        group: found.group.name(),
        level: found.level,
        message: &finding.message,
        help: finding.help.as_deref(),
        path: &file.path,
        range: range(file, finding.span),
        related: related.collect(),
        fix: finding.fix.as_ref().map(|it| fix(file, it)),
    }
}

fn fix(file: &Checked, fix: &model::Fix) -> Fix {
    let edits = fix.edits.iter().map(|edit| Edit {
        range: range(file, edit.span),
        text: file.source.with_own_newlines(&edit.text),
    });
    Fix {
        safety: fix.safety,
        edits: edits.collect(),
    }
}

fn range(file: &Checked, span: Span) -> Range {
    let (start, end) = file.range(span);
    Range {
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
    }
}
