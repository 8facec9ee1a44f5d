//! What has shipped, and which changes to it are honest, on real repositories.

use crate::sandbox::*;

const NONE: [&str; 0] = [];
const PROXY: &str = "### Added\n\n- A proxy. (PR(1))\n";
const LEAK: &str = "- A leak occured. (PR(2))\n";

fn repository(text: &str) -> Sandbox {
    let sandbox = Sandbox::with(text);
    sandbox.git("init -qb main");
    sandbox.commit("Start");
    sandbox
}

/// A repository whose only release has no date and is tagged, with a branch checked out.
fn tagged(tag: &str) -> Sandbox {
    let sandbox = repository(&format!("## 1.0.0\n\n{PROXY}"));
    sandbox.git(&format!("tag {tag}"));
    sandbox.git("checkout -qb topic");
    sandbox
}

/// Commits `text` as the changelog, together with a change to the code.
fn commit_with_code(sandbox: &Sandbox, text: &str) {
    sandbox
        .write("CHANGELOG.md", text)
        .write("main.rs", text)
        .commit("Change");
}

#[test]
fn only_what_is_staged_is_new_in_prose_and_in_fragments() {
    let sandbox = repository("A leak occured.\n\n## Unreleased\n\n- A proxy.\n");
    sandbox.write(
        "apps/web/towncrier.toml",
        "[tool.towncrier]\ndirectory = 'news'\n",
    );
    sandbox
        .write("apps/web/news/1.bugfix.md", "A hang occured.\n")
        .commit("Add a fragment");
    sandbox.write("apps/web/news/2.bugfix.md", "Recieve more.\n");
    sandbox.write(
        "CHANGELOG.md",
        "A leak occured.\n\nA crash occured.\n\n## Unreleased\n\n- A proxy.\n",
    );
    sandbox.git("add -A");
    assert_eq!(
        sandbox.findings("--staged"),
        ["3 misspelling", "1 misspelling"]
    );
}

#[test]
fn a_tag_says_that_an_undated_release_has_shipped() {
    for tag in ["v1.0.0", "1.0.0", "demo-v1.0.0", "@acme/demo@1.0.0"] {
        let sandbox = tagged(tag);
        commit_with_code(&sandbox, &format!("## 1.0.0\n\n{PROXY}- A flag. (PR(2))\n"));
        assert_eq!(
            sandbox.findings("--since main"),
            ["6 added-to-release"],
            "{tag}"
        );
        assert_eq!(sandbox.run("check --since main").code, 1);
    }
}

#[test]
fn the_fix_moves_the_entry_to_the_same_section_of_the_unreleased_release() {
    let sandbox = tagged("v1.0.0");
    let fixed = "### Fixed\n\n- A leak. (PR(3))\n";
    commit_with_code(
        &sandbox,
        &format!("## 1.0.0\n\n{PROXY}- A flag. (PR(2))\n\n{fixed}"),
    );
    assert_eq!(sandbox.run("check --since main --fix").code, 0);
    let moved =
        format!("## Unreleased\n\n### Added\n\n- A flag. (PR(2))\n\n{fixed}\n## 1.0.0\n\n{PROXY}");
    assert_eq!(sandbox.read("CHANGELOG.md"), expand(&moved));
}

#[test]
fn a_misplaced_section_is_not_folded_into_the_release() {
    let sandbox = tagged("v1.0.0");
    let added = "### Added\n\n- A flag. (PR(2))\n";
    commit_with_code(&sandbox, &format!("## 1.0.0\n\n{PROXY}\n{added}"));
    sandbox.run("check --since main --fix");
    assert_eq!(
        sandbox.read("CHANGELOG.md"),
        expand(&format!("## Unreleased\n\n{added}\n## 1.0.0\n\n{PROXY}"))
    );
}

#[test]
fn a_release_with_no_tag_yet_is_still_open() {
    let sandbox = tagged("v1.0.0");
    let text = |more: &str| {
        format!("## 1.1.0 - 2024-03-04\n\n- A flag. (PR(2))\n{more}\n## 1.0.0\n\n{PROXY}")
    };
    commit_with_code(&sandbox, &text(""));
    commit_with_code(&sandbox, &text("- A cache. (PR(3))\n"));
    assert_eq!(sandbox.findings("--since HEAD^"), NONE);
    sandbox.git("tag -d v1.0.0");
    assert_eq!(sandbox.findings("--since HEAD^"), ["4 added-to-release"]);
}

#[test]
fn another_packages_tag_says_nothing() {
    let sandbox = repository("");
    sandbox
        .write(
            "core/CHANGELOG.md",
            "## 1.0.0\n\n- One\n\n## 0.9.0\n\n- Old\n",
        )
        .commit("Start");
    sandbox.git("tag cli-v1.0.0");
    sandbox.git("tag core-v0.9.0");
    sandbox.write(
        "core/CHANGELOG.md",
        "## 1.0.0\n\n- One\n- Two\n\n## 0.9.0\n\n- Old\n",
    );
    sandbox.write("main.rs", "").commit("Change");
    assert_eq!(sandbox.findings("--since HEAD^"), NONE);
    sandbox.git("tag core-v1.0.0 HEAD^");
    assert_eq!(sandbox.findings("--since HEAD^"), ["4 added-to-release"]);
}

#[test]
fn a_backfill_is_a_warning_and_the_repair_of_a_misplaced_entry_is_nothing() {
    let sandbox = tagged("v1.0.0");
    sandbox
        .write(
            "CHANGELOG.md",
            &format!("## 1.0.0\n\n{PROXY}- A flag. (PR(2))\n"),
        )
        .commit("Backfill");
    let done = sandbox.run("check --since main --fix");
    assert!(
        done.code == 0 && done.out.contains("warning[added-to-release]"),
        "{}",
        done.out
    );
    commit_with_code(
        &sandbox,
        &format!("## Unreleased\n\n- A flag. (PR(2))\n\n## 1.0.0\n\n{PROXY}"),
    );
    assert_eq!(sandbox.findings("--since HEAD^"), NONE);
}

#[test]
fn a_release_branch_merges_back_quietly() {
    let sandbox = repository(&format!("## 1.0.0 - 2024-01-08\n\n{PROXY}"));
    sandbox.git("checkout -qb release");
    commit_with_code(
        &sandbox,
        &format!("## 1.0.0 - 2024-01-08\n\n{PROXY}*   A leak. (PR(2))\n"),
    );
    sandbox.git("tag v1.0.0");
    sandbox.git("checkout -q main");
    sandbox.git("merge -q --no-ff --no-edit release");
    assert_eq!(sandbox.run("fmt --check --since HEAD^").code, 0);
    assert_eq!(sandbox.findings("--since HEAD^"), NONE);
}

#[test]
fn a_final_release_may_absorb_its_pre_releases() {
    let last = "## 0.9.0 - 2024-01-01\n\n- Old.\n";
    let sandbox = repository(&format!(
        "## 1.0.0 - 2024-03-04\n\n- A flag.\n\n## 1.0.0-rc.1 - 2024-02-05\n\n- A proxy.\n\
            - Undone.\n\n{last}"
    ));
    commit_with_code(
        &sandbox,
        &format!("## 1.0.0 - 2024-03-04\n\n- A flag.\n- Requests can be forwarded.\n\n{last}"),
    );
    assert_eq!(sandbox.findings("--since HEAD^"), NONE);
}

#[test]
fn in_a_merge_what_either_parent_has_is_old_and_a_misplaced_entry_is_reported() {
    let text =
        |top: &str, more: &str| format!("{top}\n\n{PROXY}- B. (PR(5))\n- C. (PR(6))\n{more}");
    let sandbox = repository(&text("## Unreleased", ""));
    sandbox.git("checkout -qb topic");
    commit_with_code(&sandbox, &text("## Unreleased", "- A flag. (PR(7))\n"));
    sandbox.git("checkout -q main");
    let released = text(
        &format!("## Unreleased\n\n* {}\n## 1.0.0 - 2024-01-08", &LEAK[2..]),
        "",
    );
    sandbox
        .write("CHANGELOG.md", &released)
        .write("version", "1")
        .commit("Release");
    sandbox.git("checkout -q topic");
    sandbox.git("merge -q --no-commit main");
    assert_eq!(sandbox.findings("--staged"), ["12 added-to-release"]);
    assert_eq!(sandbox.run("fmt --check --pre-commit").code, 0);
}

#[test]
fn a_deleted_changelog_is_reported_and_is_no_other_files_base() {
    let sandbox = repository("");
    sandbox
        .write(
            "old/CHANGELOG.md",
            &format!("## 1.0.0 - 2024-01-08\n\n{PROXY}"),
        )
        .commit("Add");
    sandbox.git("rm -q old/CHANGELOG.md");
    sandbox.write("new/CHANGELOG.md", "## 0.1.0\n\n- A cache.\n");
    let found = sandbox
        .run("check --since HEAD --output-format json")
        .json();
    assert_eq!(found["diagnostics"].as_array().unwrap().len(), 1);
    assert_eq!(found["diagnostics"][0]["path"], "old/CHANGELOG.md");
    assert_eq!(
        found["diagnostics"][0]["message"],
        "this change deletes the changelog"
    );

    sandbox.write(
        "new/CHANGELOG.md",
        &format!("## 1.0.0 - 2024-01-08\n\n{PROXY}"),
    );
    assert_eq!(sandbox.findings("--since HEAD"), NONE);
}
