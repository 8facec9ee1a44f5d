//! The baseline: findings that a project has accepted, known by their words and not by their lines.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scope::take_one;
use super::subject;
use crate::document::Document;
use crate::model::Diagnostic;

const VERSION: u64 = 1;

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Baseline {
    /// By path from the baseline's folder, with `/` between its parts.
    pub files: BTreeMap<String, Vec<Accepted>>,
}

/// One finding. A rule that fires twice on an entry is listed twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Accepted {
    rule: String,
    at: String,
}

impl Baseline {
    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        let damaged = |error: serde_json::Error| {
            format!("not a changelint baseline, or a damaged one: {error}")
        };
        match serde_json::from_str::<Header>(text)
            .map_err(damaged)?
            .version
        {
            VERSION => serde_json::from_str(text).map_err(damaged),
            other => Err(format!(
                "a version {other} baseline, and this changelint reads version {VERSION}; \
                upgrade changelint"
            )),
        }
    }

    /// Takes each finding of the file at `path`, with its subject.
    pub fn record<'a>(
        &mut self,
        path: String,
        findings: impl Iterator<Item = (&'a Diagnostic, &'a String)>,
    ) {
        let mut accepted: Vec<_> = findings
            .map(|(found, subject)| Accepted {
                rule: found.rule.to_string(),
                at: subject.clone(),
            })
            .collect();
        accepted.sort();
        self.files.insert(path, accepted);
    }

    /// JSON with one finding on a line, so that a diff shows what came and went.
    pub fn print(&self) -> String {
        let files = self
            .files
            .iter()
            .filter(|(_, accepted)| !accepted.is_empty())
            .map(|(path, accepted)| {
                let lines: Vec<String> = accepted
                    .iter()
                    .map(|one| format!("      {}", serde_json::json!(one)))
                    .collect();
                format!(
                    "\n    {}: [\n{}\n    ]",
                    serde_json::json!(path),
                    lines.join(",\n")
                )
            });
        format!(
            "{{\n  \"version\": {VERSION},\n  \"files\": {{{}\n  }}\n}}\n",
            files.collect::<Vec<_>>().join(",")
        )
    }
}

pub(super) fn remove_accepted(
    accepted: &[Accepted],
    document: &Document,
    found: &mut Vec<Diagnostic>,
) {
    let mut left: FxHashMap<(String, String), usize> = FxHashMap::default();
    for one in accepted {
        *left.entry((one.rule.clone(), one.at.clone())).or_default() += 1;
    }
    if left.is_empty() {
        return;
    }
    // Changelogs grow at the top, so of two equal findings the lower is the accepted one.
    found.reverse();
    found.retain(|one| !take_one(&mut left, &(one.rule.to_string(), subject(document, one))));
    found.reverse();
}
