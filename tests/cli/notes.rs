//! `notes` never prints the wrong release, an empty one or a conflict in silence.

use crate::sandbox::*;

const OLDER: &str = "\n## 1.0.0\n\n- One\n";

#[test]
fn a_version_that_two_packages_have_needs_its_package() {
    let sandbox =
        Sandbox::with("## `demo-core` — 1.2.0\n\n- Core\n\n## `demo-cli` — 1.2.0\n\n- CLI\n");
    for name in ["demo-cli@1.2.0", "demo-cli-v1.2.0"] {
        assert_eq!(sandbox.run(&format!("notes {name}")).out, "- CLI\n");
    }
    sandbox
        .run("notes 1.2.0")
        .assert_fails_with(&["demo-core@1.2.0", "demo-cli@1.2.0"]);
}

#[test]
fn a_yanked_release_is_passed_over_unless_it_is_named() {
    let sandbox = Sandbox::with(&format!(
        "## [1.1.0] - 2024-03-04 [YANKED]\n\n- Two\n{OLDER}"
    ));
    assert_eq!(sandbox.run("notes").out, "- One\n");
    let named = sandbox.run("notes 1.1.0");
    assert_eq!(named.out, "- Two\n");
    assert!(named.err.contains("yanked"), "{}", named.err);
}

#[test]
fn an_empty_release_draws_a_warning() {
    for body in ["", "\n### Added\n\n<!-- Say what is new -->\n"] {
        let done = Sandbox::with(&format!("## 1.1.0\n{body}{OLDER}")).run("notes");
        assert_eq!(done.code, 0);
        assert!(done.err.contains("has no notes"), "{}", done.err);
    }
    assert_eq!(Sandbox::with(OLDER).run("notes").err, "");
}

#[test]
fn a_conflict_is_refused_in_the_release_that_it_touches() {
    for top in [
        "## 1.1.0\n\n<<<<<<< ours\n- Two\n=======\n- Three\n>>>>>>> theirs\n",
        "<<<<<<< ours\n## 1.2.0\n\n- Two\n\n=======\n## 1.1.0\n\n- Three\n>>>>>>> theirs\n",
    ] {
        let sandbox = Sandbox::with(&format!("{top}{OLDER}"));
        sandbox.run("notes").assert_fails_with(&["conflict"]);
        assert_eq!(sandbox.run("notes 1.0.0").out, "- One\n");
    }
}

#[test]
fn a_file_with_no_dates_may_run_from_the_oldest() {
    let sandbox = Sandbox::with(&format!("{OLDER}\n## 1.1.0\n\n- Two\n"));
    assert_eq!(sandbox.run("notes").out, "- Two\n");
}

#[test]
fn a_footnote_comes_whole_and_with_its_links() {
    let footnote = "[^a]: See [the guide].\n    - Linux\n";
    let link = "[the guide]: https://example.org\n";
    let text = format!("## 1.1.0\n\n- Two[^a]\n{OLDER}\n{footnote}\n{link}");
    assert_eq!(
        Sandbox::with(&text).run("notes").out,
        format!("- Two[^a]\n\n{link}{footnote}")
    );
}
