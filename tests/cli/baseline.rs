//! `--write-baseline` and `--baseline`.

use crate::sandbox::*;

const OLD: &str = "## 1.0.0\n\n*   It occured. (PR(1),DEV) [SIG Node]\n* NONE (PR(2), DEV)\n";

#[test]
fn a_baseline_outlasts_moves_and_formatting_and_hides_nothing_new() {
    let sandbox = Sandbox::with(OLD);
    assert_eq!(sandbox.run("check --write-baseline known.json").code, 0);
    assert_eq!(
        sandbox.read("known.json"),
        fixture("released/baseline-1.json")
    );
    sandbox
        .write(
            "CHANGELOG.md",
            &format!("## 1.1.0\n\n- It occured. (PR(1), DEV)\n\n{OLD}"),
        )
        .run("fmt");
    assert_eq!(sandbox.findings("--baseline known.json"), ["3 misspelling"]);
}

#[test]
fn a_stored_baseline_applies_from_any_folder() {
    let sandbox = Sandbox::with(OLD);
    sandbox
        .write("known.json", &fixture("released/baseline-1.json"))
        .write("sub/x", "");
    assert_eq!(
        finish(
            sandbox
                .changelint("check --baseline ../known.json ..")
                .current_dir(sandbox.path("sub")),
            ""
        )
        .code,
        0
    );
}

#[test]
fn writing_for_one_file_keeps_what_is_known_of_the_others() {
    let sandbox = Sandbox::with(OLD);
    sandbox
        .write("a/CHANGELOG.md", OLD)
        .run("check --write-baseline known.json");
    sandbox.run("check --write-baseline known.json a");
    assert_eq!(sandbox.run("check --baseline known.json").code, 0);
}

#[test]
fn a_damaged_or_newer_baseline_is_an_error_and_is_not_overwritten() {
    for (stored, reason) in [
        ("{\"version\": 1, \"files\": {", "damaged"),
        ("{\"version\": 2}", "version 2"),
    ] {
        let sandbox = Sandbox::with(OLD);
        sandbox.write("known.json", stored);
        for flag in ["--baseline", "--write-baseline"] {
            sandbox
                .run(&format!("check {flag} known.json"))
                .assert_fails_with(&["known.json", reason]);
        }
        assert_eq!(sandbox.read("known.json"), stored);
    }
}

#[test]
fn a_baseline_in_the_settings_needs_no_flag() {
    let sandbox = Sandbox::with(OLD);
    sandbox.write("changelint.toml", "baseline = 'known.json'");
    sandbox.run("check").assert_fails_with(&["known.json"]);
    assert_eq!(sandbox.run("check --write-baseline known.json").code, 0);
    assert_eq!(sandbox.run("check --write-baseline known.json").code, 0);
    assert_eq!(
        (sandbox.run("check").code, sandbox.read("known.json")),
        (0, fixture("released/baseline-1.json"))
    );
}
