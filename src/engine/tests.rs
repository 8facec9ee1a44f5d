//! The rules about a whole change, on a repository in memory.

use std::path::Path;
use std::sync::Arc;

use super::{Check, Linter};
use crate::workspace::memory::Memory;
use crate::workspace::{Comparison, Scope};

const LOG: &str = "## Unreleased\n\n## 1.0.0 - 2024-01-08\n\n- A leak occured.\n";

/// The rules that fire on `CHANGELOG.md` when `staged` is staged, and an entry is required.
fn rules_fired(staged: &[(&str, &str)]) -> Vec<String> {
    let repository = Memory::new(&[("CHANGELOG.md", LOG), ("a/CHANGELOG.md", LOG)], staged);
    let mut linter = Linter::default();
    let workspace = &mut linter.workspace;
    workspace.review.comparison = Comparison::new(Arc::new(repository), Scope::Staged).ok();
    workspace.review.requires_entry = true;
    let paths = ["CHANGELOG.md", "a/CHANGELOG.md"].map(|name| Path::new(Memory::ROOT).join(name));
    workspace.gather(&paths, None).unwrap();

    let loaded = linter
        .workspace
        .load(&linter.workspace.inputs[0])
        .unwrap()
        .unwrap();
    let found = Check::new(&linter, &loaded.document)
        .against(loaded.base.as_deref())
        .findings();
    found.iter().map(|one| one.rule().to_owned()).collect()
}

#[test]
fn a_change_to_the_code_needs_an_entry_in_any_one_changelog() {
    assert_eq!(rules_fired(&[("main.rs", "")]), ["missing-entry"]);
    let with_entry = LOG.replace("Unreleased\n", "Unreleased\n\n- Added a proxy.\n");
    assert!(rules_fired(&[("main.rs", ""), ("a/CHANGELOG.md", &with_entry)]).is_empty());
}

#[test]
fn an_entry_under_a_shipped_release_is_reported_and_an_old_fault_is_not() {
    let misplaced = format!("{LOG}- Added a proxy.\n");
    let staged = [("main.rs", ""), ("CHANGELOG.md", misplaced.as_str())];
    assert_eq!(rules_fired(&staged), ["added-to-release"]);
}
