//! The `sarif` format: SARIF 2.1.0, as GitHub code scanning reads it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Checked, defuse, fingerprinted, with_help};
use crate::model::Meta;
use crate::text::Span;

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub(super) fn render(files: &[Checked], rules: &[&Meta]) -> String {
    let described = rules.iter().map(|meta| {
        let description = meta.page.split("\n## ").next().unwrap_or_default().trim();
        json!({
            "id": meta.name,
            "shortDescription": {"text": meta.summary()},
            "fullDescription": {"text": description.chars().take(1024).collect::<String>()},
            "help": {"text": meta.page},
            "defaultConfiguration": {"level": meta.level},
            "properties": {"tags": [meta.group.name()]},
        })
    });
    let results = fingerprinted(files).into_iter().map(|(file, found, fingerprint)| {
        let artifact = json!({"uri": utf8_percent_encode(&file.path_in_repository, NOT_IN_A_PATH).to_string()});
        let location = |span| json!({"artifactLocation": artifact, "region": region(file, span)});
        let related = found.finding.related.iter().map(|(span, label)| json!({"physicalLocation": location(*span), "message": message(label)}));
        let fixes = found.finding.fix.iter().map(|fix| {
            let replacements = fix.edits.iter().map(|edit| {
                json!({"deletedRegion": region(file, edit.span), "insertedContent": {"text": file.source.with_own_newlines(&edit.text)}})
            });
            json!({"artifactChanges": [{"artifactLocation": artifact, "replacements": replacements.collect::<Value>()}], "properties": {"safety": fix.safety}})
        });
        json!({
            "ruleId": found.rule,
            "level": found.level,
            "message": message(&with_help(found)),
            "locations": [{"physicalLocation": location(found.finding.span)}],
            "relatedLocations": related.collect::<Value>(),
            "fixes": fixes.collect::<Value>(),
            "partialFingerprints": {"changelint/v1": fingerprint},
        })
    });
    defuse::json(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "changelint", "version": env!("CARGO_PKG_VERSION"), "rules": described.collect::<Value>()}},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
        }],
    }))
}

fn region(file: &Checked, span: Span) -> Value {
    let (start, end) = file.range(span);
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

/// In a SARIF message, brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    json!({"text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}
