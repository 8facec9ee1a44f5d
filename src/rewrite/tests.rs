//! The verifier can fail.

use super::*;

/// Why `new` may not take the place of `old`.
fn refusal(text: &str, work: Work, old: &str, new: &str) -> String {
    let at = text.find(old).unwrap();
    let edit = Edit::replace(Span::new(at, at + old.len()), new);
    let result = apply(&Document::parse("", text).unwrap(), work, &[edit]);
    result.expect_err("the edit was let through").to_string()
}

#[test]
fn the_verifier_refuses_harmful_formatting() {
    let text = "## 1.0.0\n\n- Fixed a [leak](https://example.org/a) in `a b`. \
        (#52, @dev) [SIG Node]\n- Added a proxy.\n";
    for (old, new) in [
        ("Fixed", "Fix"),
        ("org/a", "org/b"),
        ("a b", "ab"),
        ("## ", "### "),
        ("Added a", "Addeda"),
    ] {
        assert!(
            refusal(text, Work::Formatting, old, new)
                .contains("changed a word, a link or some code"),
            "{new}"
        );
    }
    for (old, new) in [("#52", "#53"), ("@dev", "@deb"), ("Node", "Apps")] {
        assert!(
            refusal(text, Work::Formatting, old, new).contains("changed what a trailer cites"),
            "{new}"
        );
    }
    assert!(
        refusal(text, Work::Formatting, "- Added", "  - Added").contains("split or joined entries")
    );
}

#[test]
fn the_verifier_refuses_a_fix_that_reaches_past_its_entry() {
    let text = "- Fixed a leak.\n- Added a proxy.\n\nThanks to all.\n";
    assert!(refusal(text, Work::Fixing, "leak.", "leak.\n```").contains("changed another entry"));
    assert!(
        refusal(text, Work::Fixing, "proxy.", "proxy.\n```")
            .contains("changed how other text is rendered")
    );
}

#[test]
fn the_verifier_guards_the_words_of_a_spec_and_all_outside_its_changelog() {
    let text = "Name: demo\n%changelog\n* Mon Mar 04 2024 Dev - 1.0-1\n- Fix the build\n";
    assert!(refusal(text, Work::Formatting, "build", "built").contains("changed a word"));
    assert!(refusal(text, Work::Fixing, "demo", "other").contains("outside the changelog"));
}

#[test]
fn edits_that_never_settle_are_refused() {
    let document = Document::parse("", "- a\n").unwrap();
    let result = until_settled(&document, Work::Fixing, &mut |_| {
        vec![vec![Edit::insert(2, "a")]]
    });
    assert!(result.unwrap_err().to_string().contains("never settled"));
}
