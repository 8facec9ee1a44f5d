//! Duplicates, references and SIG tags.

use crate::sandbox::*;

const DRAIN: &str = "- Added a drain timeout. (PR(41), DEV) [SIG Node]\n";

#[test]
fn a_copy_in_one_section_is_reported_once_and_removed() {
    let text = format!("{DRAIN}{DRAIN}");
    assert_eq!(findings(&text), ["2 duplicate-entry"]);
    assert_eq!(
        Sandbox::with(&text)
            .run("check --output-format json")
            .json()["diagnostics"][0]["related"][0]["line"],
        1
    );
    assert_rewrites("check --fix", &text, DRAIN);
}

#[test]
fn a_copy_in_another_section_has_no_fix() {
    let text = format!("### Feature\n\n{DRAIN}\n### Bug or Regression\n\n{DRAIN}");
    assert_eq!(findings(&text), ["7 duplicate-entry"]);
    assert_rewrites("check --fix --unsafe-fixes", &text, &text);
}

#[test]
fn meant_repeats_are_quiet() {
    assert_clean(&format!("# v1.4.0\n\n{DRAIN}\n# v1.4.0-rc.0\n\n{DRAIN}"));
    assert_clean(&format!(
        "## Urgent Upgrade Notes\n\n{DRAIN}\n## Changes by Kind\n\n### Feature\n\n{DRAIN}"
    ));
    assert_clean("- Update the lock file (abc1234)\n- Update the lock file (def5678)\n");
}

#[test]
fn changes_written_to_one_pattern_are_not_duplicates() {
    assert_clean("- Bump lib to 1.2\n- Bump lib to 1.3\n");
    assert_clean("- Added the `<` operator\n- Added the `>` operator\n");
    assert_clean(
        "- Convert meters to feet. (PR(1), DEV)\n- Convert feet to meters. (PR(1), DEV)\n",
    );
}

#[test]
fn copies_that_differ_in_case_are_not_removed_safely() {
    let text = "- Added the -v flag\n- Added the -V flag\n";
    assert_rewrites("check --fix", text, text);
}

#[test]
fn a_repeated_section_is_one_finding_and_goes_only_if_equal() {
    let section = "## Dependencies\n\n### Added\n- a.io/x: v1\n- a.io/y: v2\n";
    let text = format!("# v1.4.0\n\n{section}\n{section}");
    assert_eq!(findings(&text), ["9 duplicate-section"]);
    assert_rewrites("check --fix", &text, &format!("# v1.4.0\n\n{section}"));
    let unequal = text + "- a.io/z: v3\n";
    assert_rewrites("check --fix", &unequal, &unequal);
}

#[test]
fn the_unsafe_fix_merges_the_trailers_of_one_text() {
    let text = "- Fixed a leak. (PR(1), DEV) [SIG Node]\n\
                - Fixed a leak. (PR(2), DEV) [SIG Apps]\n- Fixed a leak. (PR(3), DEV)\n";
    assert_rewrites("check --fix", text, text);
    assert_rewrites(
        "check --fix --unsafe-fixes",
        text,
        "- Fixed a leak. (PR(1), PR(2), PR(3), DEV) [SIG Apps and Node]\n",
    );
}

#[test]
fn an_unlinked_reference_is_not_a_missing_one() {
    let text = format!("{DRAIN}- Fixed a leak. (#52, @dev)\n");
    assert_eq!(findings(&text), ["2 unlinked-reference"]);
    assert_rewrites(
        "check --fix",
        &text,
        &format!("{DRAIN}- Fixed a leak. (PR(52), DEV)\n"),
    );
    assert_clean("- Added a drain timeout. (#41, @dev)\n- Fixed a leak. (#52, @dev)\n");
}

#[test]
fn a_reference_is_missed_only_where_it_is_the_habit() {
    assert_eq!(
        findings(&format!("{DRAIN}- Fixed a leak.\n")),
        ["2 missing-reference"]
    );
    assert_eq!(
        findings("- One (#1)\n- Two (#2)\n- Three (#3)\n- Four\n"),
        ["4 missing-reference"]
    );
    assert_clean("- One (#1)\n- Two\n- Three (#3)\n- Four\n");
    assert_clean(&format!(
        "## Known Issues\n\n- The proxy is slow.\n\n## Changes by Kind\n\n{DRAIN}"
    ));
}

#[test]
fn an_empty_tag_is_removed_and_no_sig_is_invented() {
    for tag in ["[]", "[ ]", "[SIG ]"] {
        let text = format!("- Fixed a crash. (PR(53), DEV) {tag}\n");
        assert_eq!(findings(&text), ["1 malformed-sig-tag"]);
        assert_rewrites("check --fix", &text, "- Fixed a crash. (PR(53), DEV)\n");
    }
}

#[test]
fn every_way_of_typing_a_tag_is_mended() {
    for tag in [
        "[sig node, apps]",
        "(SIG Apps and Node)",
        "[SIG: Node & Apps]",
        "[SIG Apps and Node",
        "[sig/node] [sig/apps]",
        "SIG Apps, Apps and Node",
    ] {
        assert_rewrites(
            "check --fix",
            &format!("- Fixed a crash. (PR(53), DEV) {tag}\n"),
            "- Fixed a crash. (PR(53), DEV) [SIG Apps and Node]\n",
        );
    }
    assert_rewrites(
        "check --fix --profile kubernetes",
        "- Fixed a crash. (PR(53), DEV) [Apps, Node]\n",
        "- Fixed a crash. (PR(53), DEV) [SIG Apps and Node]\n",
    );
    assert_clean("- Fixed a crash. (PR(53), DEV) [SIG Apps, SIG Node]\n");
    assert_clean("- Handled one more signal (sig term)\n");
}

#[test]
fn a_mismatched_link_has_no_fix() {
    let text = "- Fixed a leak. ([#61](https://github.com/acme/demo/pull/16))\n";
    assert_eq!(findings(text), ["1 mismatched-link"]);
    assert_rewrites("check --fix --unsafe-fixes", text, text);
}

#[test]
fn broken_links_are_mended() {
    let url = "https://github.com/acme/demo/pull/62";
    for link in [
        "[#62](https://github.com/acme/demo/pulls/62)".to_owned(),
        format!("[#62] ({url})"),
        format!("[#62]({url}"),
        format!("[#62]([{url}]({url}))"),
    ] {
        assert_rewrites(
            "check --fix",
            &format!("- Fixed a leak. ({link}, DEV)\n"),
            "- Fixed a leak. (PR(62), DEV)\n",
        );
    }
}

#[test]
fn a_trailer_that_was_cut_off_is_left_as_it_is() {
    let text = "- Fixed a leak. ([#62](https://github.com/ac...\n";
    assert_eq!(findings(text), ["1 broken-trailer"]);
    assert_rewrites("check --fix --unsafe-fixes", text, text);
    assert_rewrites("fmt", text, text);
}

#[test]
fn a_parenthesis_after_a_defined_link_is_no_broken_link() {
    let text = "- See the [upgrade guide] (short).\n\n[upgrade guide]: https://example.org/guide\n";
    assert_clean(text);
    assert_rewrites("fmt", text, text);
}

#[test]
fn a_trailer_on_a_closing_fence_is_moved_down() {
    assert_rewrites(
        "check --fix",
        "- Added a flag:\n  ```\n  --drain\n  ``` (PR(41), DEV)\n",
        "- Added a flag:\n  ```\n  --drain\n  ```\n  (PR(41), DEV)\n",
    );
}

#[test]
fn words_after_a_tag_are_never_taken_for_sigs() {
    for after in ["[ACTION REQUIRED]", "see below"] {
        let text = format!("- Fixed a crash. (PR(53), DEV) [SIG Node] {after}\n");
        assert_rewrites("check --fix --unsafe-fixes", &text, &text);
    }
}

#[test]
fn signs_and_code_tell_entries_apart() {
    assert_clean(
        "- Add the `-v` flag\n- Add the `-V` flag\n- Support for C#\n- Support for C\n\
         - Set it to -1\n- Set it to 1\n",
    );
}

#[test]
fn instructions_may_repeat_a_step() {
    assert_clean("To upgrade:\n\n1. Restart the server.\n2. Migrate.\n3. Restart the server.\n");
    assert_clean("### Upgrade steps\n\n- Restart the server.\n- Migrate.\n- Restart the server.\n");
}

#[test]
fn a_link_that_cannot_open_its_pull_request_is_reported() {
    let text = "- One ([#1]())\n- Two ([#2](https://github.com/acme/demo/pull/))\n\
                - Three ([#3](github.com/acme/demo/pull/3))\n";
    assert_eq!(
        findings(text),
        [
            "1 wrong-link-path",
            "2 wrong-link-path",
            "3 wrong-link-path"
        ]
    );
}

#[test]
fn a_code_span_that_ends_elsewhere_does_not_hide_a_copy() {
    assert_eq!(
        findings("- Added the `--drain flag`.\n- Added the `--drain` flag.\n"),
        ["2 duplicate-entry"]
    );
}

#[test]
fn a_missing_space_goes_after_the_whole_marker() {
    assert_rewrites(
        "check --fix",
        "1. Added a proxy.\n1.Fixed a leak.\n",
        "1. Added a proxy.\n1. Fixed a leak.\n",
    );
}

#[test]
fn a_copy_is_found_past_entries_that_differ_only_in_a_sign() {
    let entries = ["<", ">", "<=", ">=", "==", "!=", "<"]
        .map(|sign| format!("- Support the `{sign}` operator in filters.\n"));
    assert_eq!(findings(&entries.concat()), ["7 duplicate-entry"]);
}
