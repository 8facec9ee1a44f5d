//! Input past the limits, and input that once crashed a fuzz target.

use crate::sandbox::*;

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("CHANGELOG.md")).unwrap().set_len(65 << 20).unwrap();
    sandbox.run("check").assert_fails_with(&["CHANGELOG.md", "limit of 64 MiB"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for level in ["- ", "> "] {
        let sandbox = Sandbox::with(&format!("# v1.0.0\n{}deep\n", level.repeat(50_000)));
        for command in ["check", "fmt", "parse CHANGELOG.md"] {
            sandbox.run(command).assert_fails_with(&["CHANGELOG.md:2", "more than 64 deep"]);
        }
    }
}

#[test]
fn a_finding_far_along_a_line_is_shown_in_a_short_excerpt() {
    let out = Sandbox::with(&format!("- {} It occured here.\n", "One more word. ".repeat(5000))).run("check").out;
    assert!(out.contains("CHANGELOG.md:1:75007") && out.lines().all(|line| line.chars().count() < 140), "{out}");
}
