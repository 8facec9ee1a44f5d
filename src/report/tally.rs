//! Counts of findings: the closing line, and `--statistics`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::{Checked, Format, defuse, findings};
use crate::model::{Level, Safety};
use crate::text::capitalized;

/// `1 file`, `2 files`, `2 fixes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// How many fixes a run made, and whether it wrote them.
#[derive(Clone, Copy)]
pub(crate) enum Fixes {
    Applied(usize),
    /// They were only shown as a diff.
    Shown(usize),
}

/// What was fixed, what is left, and how much of that could be fixed.
pub(crate) fn closing_line(files: &[Checked], fixes: Fixes) -> String {
    closing_line_with(files, fixes, defuse::line)
}

/// The same, where `show` makes a path harmless for the place that the line goes to.
pub(super) fn closing_line_with(
    files: &[Checked],
    fixes: Fixes,
    show: fn(&str) -> String,
) -> String {
    let checked = match files {
        [only] if only.path == "-" => "standard input".to_owned(),
        [only] => show(&only.path),
        _ => counted(files.len(), "file"),
    };
    let problems = problems(files);
    let remain = if findings(files).count() == 1 {
        "remains"
    } else {
        "remain"
    };
    let line = match fixes {
        Fixes::Applied(0) | Fixes::Shown(0) => format!("Found {problems} in {checked}."),
        Fixes::Applied(count) => {
            let (fixes, problems) = (counted(count, "fix"), capitalized(&problems));
            format!("Applied {fixes}. {problems} {remain} in {checked}.")
        }
        Fixes::Shown(count) => {
            let (fixes, problems) = (counted(count, "fix"), capitalized(&problems));
            format!("Would apply {fixes}. {problems} would remain in {checked}.")
        }
    };
    line + &fixable(files)
}

/// `2 errors and 1 warning`.
fn problems(files: &[Checked]) -> String {
    let count = |level| findings(files).filter(|(_, it)| it.level == level).count();
    match (count(Level::Error), count(Level::Warning)) {
        (0, 0) => "no problems".to_owned(),
        (errors, 0) => counted(errors, "error"),
        (0, warnings) => counted(warnings, "warning"),
        (errors, warnings) => counted(errors, "error") + " and " + &counted(warnings, "warning"),
    }
}

fn fixable(files: &[Checked]) -> String {
    let fixes = || findings(files).filter_map(|(_, found)| found.finding.fix.as_ref());
    let count = |safety| fixes().filter(|fix| fix.safety == safety).count();
    match (count(Safety::Safe), count(Safety::Unsafe)) {
        (0, 0) => String::new(),
        (safe, 0) => format!(" `--fix` can fix {safe}."),
        (0, risky) => format!(" `--fix --unsafe-fixes` can fix {risky}."),
        (safe, risky) => {
            format!(" `--fix` can fix {safe}, and `--fix --unsafe-fixes` {risky} more.")
        }
    }
}

#[derive(Default, Serialize)]
struct Row<'a> {
    rule: &'a str,
    count: usize,
    fixable: usize,
}

/// The findings of each rule, commonest first.
pub(crate) fn statistics(files: &[Checked], format: Format) -> String {
    let mut by_rule: BTreeMap<&str, Row> = BTreeMap::new();
    for (_, found) in findings(files) {
        let row = by_rule.entry(&found.rule).or_default();
        row.rule = &found.rule;
        row.count += 1;
        row.fixable += usize::from(found.finding.fix.is_some());
    }
    let mut rows: Vec<Row> = by_rule.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.count));
    if !format.is_for_people() {
        return defuse::json(&json!({"version": 1, "statistics": rows}));
    }
    let mut table = String::new();
    for Row {
        rule,
        count,
        fixable,
    } in rows
    {
        table += &match fixable {
            0 => format!("{count:>6}  {rule}\n"),
            _ => format!("{count:>6}  {rule} ({fixable} fixable)\n"),
        };
    }
    table
}
