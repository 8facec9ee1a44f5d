//! A fragment or a map that lacks a value which its tool needs.

use crate::lint::prelude::*;
use crate::model::fragments::{Folder, Tool};
use crate::syntax::yaml::{Node, Value};

pub struct MissingField;

impl Lint for MissingField {
    fn meta(&self) -> Meta {
        Meta::new(
            "missing-field",
            Group::Fragment,
            Level::Error,
            include_str!("missing_field.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(folder) = file.folder().filter(|_| !file.is_unfilled()) else {
            return;
        };
        for node in file.document.fields() {
            if !matches!(node.value, Value::Map(_)) {
                continue;
            }
            for key in required(file, folder) {
                require(node, Some(node), key, report);
            }
            for key in file.kind().iter().flat_map(|kind| &kind.custom) {
                require(node, node.get("custom"), key, report);
            }
        }
    }
}

fn required(file: &File, folder: &Folder) -> Vec<&'static str> {
    match folder.tool {
        Tool::Chloggen => vec!["change_type", "component", "note", "issues"],
        Tool::Maps => vec!["pr"],
        Tool::Changie => {
            let needs = [
                ("project", !folder.projects.is_empty()),
                ("component", !folder.components.is_empty()),
                ("kind", !folder.kinds.is_empty()),
                ("body", !file.kind().is_some_and(|kind| kind.may_be_empty)),
            ];
            needs.iter().filter(|it| it.1).map(|it| it.0).collect()
        }
        _ => Vec::new(),
    }
}

/// Reports `key` unless `holder`, which is a part of `document`, has a value for it.
fn require(document: &Node, holder: Option<&Node>, key: &str, report: &mut Report) {
    let (span, message) = match holder.and_then(|holder| holder.pair(key)) {
        Some(pair) if pair.value.is_blank() => (pair.key.span, format!("`{key}` has no value")),
        Some(_) => return,
        None => (
            Span::at(document.span.start()),
            format!("`{key}` is missing"),
        ),
    };
    report.at(span.as_field(), message);
}
