//! Counts of findings: the closing line, and `--statistics`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Checked, Format, defuse, findings};
use crate::model::Safety;
use crate::model::{Diagnostic, Level};

/// `1 file`, `2 files`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What was found and fixed, and how many of the rest could be.
pub(crate) fn closing_line(files: &[Checked], fixed: usize) -> String {
    let count = |holds: &dyn Fn(&Diagnostic) -> bool| {
        findings(files).filter(|(_, found)| holds(found)).count()
    };
    let levels = [Level::Error, Level::Warning]
        .map(|level| (count(&|found| found.level == level), level.name()));
    let found: Vec<String> = levels
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, name)| counted(count, name))
        .collect();
    let found = if found.is_empty() {
        "nothing".to_owned()
    } else {
        found.join(" and ")
    };
    let checked = counted(files.len(), "file");
    let mut line = match fixed {
        0 => format!("Found {found} in {checked}."),
        _ => format!(
            "Applied {}, which leaves {found} in {checked}.",
            counted(fixed, "fix").replace("fixs", "fixes")
        ),
    };
    line += &match [Safety::Safe, Safety::Unsafe].map(|safety| {
        count(&|found| {
            found
                .finding
                .fix
                .as_ref()
                .is_some_and(|fix| fix.safety == safety)
        })
    }) {
        [0, 0] => String::new(),
        [safe, 0] => format!(" {safe} fixable with `--fix`."),
        [0, risky] => format!(" {risky} fixable with `--fix --unsafe-fixes`."),
        [safe, risky] => {
            format!(" {safe} fixable with `--fix`, and {risky} more with `--fix --unsafe-fixes`.")
        }
    };
    line
}

/// The findings of each rule, commonest first.
pub(crate) fn statistics(files: &[Checked], format: Format) -> String {
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (_, found) in findings(files) {
        let (all, fixable) = counts.entry(&found.rule).or_default();
        *all += 1;
        *fixable += usize::from(found.finding.fix.is_some());
    }
    let mut rows: Vec<_> = counts.into_iter().collect();
    rows.sort_by_key(|&(_, (all, _))| std::cmp::Reverse(all));
    if !format.is_for_people() {
        let rows = rows
            .iter()
            .map(|(rule, (all, fixable))| json!({"rule": rule, "count": all, "fixable": fixable}));
        return defuse::json(&json!({"version": 1, "statistics": rows.collect::<Value>()}));
    }
    let note = |fixable: usize| {
        if fixable > 0 {
            format!(" ({fixable} fixable)")
        } else {
            String::new()
        }
    };
    rows.iter()
        .map(|&(rule, (all, fixable))| format!("{all:>6}  {rule}{}\n", note(fixable)))
        .collect()
}
