//! The `sarif` format: SARIF 2.1.0, as GitHub code scanning reads it.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::fingerprint::{self, Fingerprint};
use super::{Checked, Each, defuse, findings, with_help};
use crate::model::{Diagnostic, Fix, Level, Meta};
use crate::text::Span;

/// GitHub's limit for a rule's description, in characters.
const LONGEST_DESCRIPTION: usize = 1024;
/// GitHub rejects a whole run that has more results.
const MOST_RESULTS: usize = 25_000;

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

#[derive(Serialize)]
struct Log<Results> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<Results>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<Results> {
    tool: Value,
    column_kind: &'static str,
    results: Results,
}

pub(super) fn write(out: &mut dyn Write, files: &[Checked], rules: &[&Meta]) -> io::Result<()> {
    let mut named: Vec<_> = findings(files).zip(fingerprint::all(files)).collect();
    if named.len() > MOST_RESULTS {
        named.sort_by_key(|((_, found), _)| found.level != Level::Error);
        named.truncate(MOST_RESULTS);
    }
    let results = named
        .into_iter()
        .map(|((file, found), fingerprint)| result(file, found, fingerprint));
    let run = Run {
        tool: json!({"driver": {
            "name": "changelint",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": rules.iter().map(|meta| rule(meta)).collect::<Value>(),
        }}),
        column_kind: "unicodeCodePoints",
        results: Each(results),
    };
    let log = Log {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [run],
    };
    defuse::write_json(out, &log)
}

pub(super) fn omission(files: &[Checked]) -> Option<String> {
    let all = findings(files).count();
    (all > MOST_RESULTS).then(|| {
        format!("the report has {MOST_RESULTS} of the {all} findings, as GitHub takes no more")
    })
}

fn rule(meta: &Meta) -> Value {
    let above_examples = meta.page.split("\n## ").next().unwrap_or_default().trim();
    let description: String = above_examples.chars().take(LONGEST_DESCRIPTION).collect();
    json!({
        "id": meta.name,
        "shortDescription": {"text": meta.summary()},
        "fullDescription": {"text": description},
        "help": {"text": meta.page},
        "defaultConfiguration": {"level": meta.level},
        "properties": {"tags": [meta.group.name()]},
    })
}

fn result(file: &Checked, found: &Diagnostic, fingerprint: Fingerprint) -> Value {
    let finding = &found.finding;
    let mut message = escaped(&with_help(found));
    let mut related = Vec::new();
    for (id, (span, label)) in (1..).zip(&finding.related) {
        // GitHub shows a related location only where the message links to it.
        let label = escaped(label);
        message += &format!(" ([{label}]({id}))");
        related.push(json!({
            "id": id,
            "physicalLocation": location(file, *span),
            "message": {"text": label},
        }));
    }
    json!({
        "ruleId": found.rule,
        "level": found.level,
        "message": {"text": message},
        "locations": [{"physicalLocation": location(file, finding.span)}],
        "relatedLocations": related,
        "fixes": finding.fix.iter().map(|it| fix(file, it)).collect::<Value>(),
        "partialFingerprints": {"changelint/v1": fingerprint.to_string()},
    })
}

fn fix(file: &Checked, fix: &Fix) -> Value {
    let replacements = fix.edits.iter().map(|edit| {
        json!({
            "deletedRegion": region(file, edit.span),
            "insertedContent": {"text": file.source.with_own_newlines(&edit.text)},
        })
    });
    json!({
        "artifactChanges": [{
            "artifactLocation": artifact(file),
            "replacements": replacements.collect::<Value>(),
        }],
        "properties": {"safety": fix.safety},
    })
}

fn location(file: &Checked, span: Span) -> Value {
    json!({"artifactLocation": artifact(file), "region": region(file, span)})
}

fn artifact(file: &Checked) -> Value {
    json!({"uri": utf8_percent_encode(&file.path_in_repository, NOT_IN_A_PATH).to_string()})
}

fn region(file: &Checked, span: Span) -> Value {
    let (start, end) = file.range(span);
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

/// In a SARIF message, brackets make a link and braces a placeholder.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}")
}
