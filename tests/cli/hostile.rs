//! Input past the limits, and odd input that mutation has turned up.

use crate::sandbox::*;

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("CHANGELOG.md"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    sandbox
        .run("check")
        .assert_fails_with(&["CHANGELOG.md", "limit of 64 MiB"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for level in ["- ", "> "] {
        let sandbox = Sandbox::with(&format!("# v1.0.0\n{}deep\n", level.repeat(50_000)));
        for command in ["check", "fmt", "parse CHANGELOG.md"] {
            sandbox
                .run(command)
                .assert_fails_with(&["CHANGELOG.md:2", "more than 64 deep"]);
        }
    }
}

#[test]
fn a_finding_far_along_a_line_is_shown_in_a_short_excerpt() {
    let out = Sandbox::with(&format!(
        "- {} It occured here.\n",
        "One more word. ".repeat(5000)
    ))
    .run("check")
    .out;
    assert!(
        out.contains("CHANGELOG.md:1:75007") && out.lines().all(|line| line.chars().count() < 140),
        "{out}"
    );
}

#[test]
fn a_line_of_equals_signs_under_an_entry_is_not_made_a_heading() {
    let text = "- One (PR(1), DEV) [SIG Node]\n====\n";
    assert_rewrites("fmt", text, text);
}

#[test]
fn an_entry_is_not_moved_if_that_would_turn_code_into_text() {
    let text = " - One\n\n  More\n\n    - Shown as code (PR(1), DEV) [SIG Node]\n";
    assert_rewrites("fmt --profile kubernetes", text, text);
}

#[test]
fn a_file_past_the_limit_on_lines_is_refused() {
    for line in ["- a\n", "\n", "\r"] {
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.path("CHANGELOG.md"), line.repeat(500_001)).unwrap();
        for command in ["check", "fmt", "parse CHANGELOG.md"] {
            sandbox
                .run(command)
                .assert_fails_with(&["CHANGELOG.md", "limit of 500000 lines"]);
        }
    }
}

#[test]
fn utf_16_is_refused_by_name() {
    for bytes in [b"\xff\xfe-\0 \0A\0", b"\xfe\xff\0-\0 \0A"] {
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.path("CHANGELOG.md"), bytes).unwrap();
        let words = [
            "CHANGELOG.md",
            "not UTF-8 text",
            "UTF-16",
            "save it as UTF-8",
        ];
        sandbox.run("check").assert_fails_with(&words);
    }
}
