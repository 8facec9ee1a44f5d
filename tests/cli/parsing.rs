//! What `parse` makes of each style of changelog.

use serde_json::Value;

use crate::sandbox::*;

fn parse(text: &str) -> Value {
    Sandbox::with(text).run("parse CHANGELOG.md").json()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn entries(tree: &Value) -> Vec<&Value> {
    list(&tree["releases"])
        .flat_map(|release| list(&release["sections"]))
        .flat_map(|section| list(&section["entries"]))
        .collect()
}

#[test]
fn the_tree_has_the_fields_of_the_contract() {
    assert_snapshot(
        "parse",
        &Sandbox::with("# v1.4.0\n\n### Feature\n\n- Fixed a leak. (PR(52), DEV) [SIG Network]\n")
            .run("parse CHANGELOG.md")
            .out,
    );
}

#[test]
fn spans_are_bytes_of_the_file_as_it_was_saved() {
    let text = "\u{feff}# v1.4.0\r\n\r\n- Café\r\n  au lait\r\n\r\n";
    let tree = parse(text);
    let span = &entries(&tree)[0]["span"];
    assert_eq!(
        &text[span[0].as_u64().unwrap() as usize..span[1].as_u64().unwrap() as usize],
        "- Café\r\n  au lait"
    );
    assert_eq!(tree["releases"][0]["version"], "v1.4.0");
}

#[test]
fn a_heading_is_a_release_by_what_it_says() {
    let tree = parse(
        "# 2.0.0 (2024-03-05)\n* Drop X\n### [1.9.1] (2024-03-04)\n### Documentation\n* Add Y\n",
    );
    assert_eq!(
        list(&tree["releases"])
            .map(|release| &release["version"])
            .collect::<Vec<_>>(),
        ["2.0.0", "1.9.1"]
    );
    assert_eq!(tree["releases"][1]["sections"][0]["title"], "Documentation");
    for heading in [
        "## Changelog since v1.3.0",
        "### go1.15.5",
        "### CoreDNS 1.6",
        "### 1.2 compatibility notes",
    ] {
        assert_eq!(
            list(&parse(&format!("# v1.4.0\n{heading}\n- Add Y\n"))["releases"]).count(),
            1,
            "{heading}"
        );
    }
}

#[test]
fn versions_and_dates_are_read_however_they_are_spelt() {
    for heading in [
        "## [1.2.0] - 2024-03-04",
        "## [1.2.0](https://example.org/compare/1.1.0...1.2.0) (2024-03-04)",
        "1.2.0 / 2024-03-04\n==================",
        "## 1.2.0 (March 4th, 2024)",
        "## Version 1.2.0, 4 Mar 2024",
        "## demo 1.2.0 — 2024/3/4",
        "## 2024.03.04, Version 1.2.0",
        "---\ntitle: Notes\n---\nA title\n\n##\u{20}1.2.0\u{a0}-\u{a0}2024-03-04",
    ] {
        let release = &parse(&format!("{heading}\n\n- Add Y\n"))["releases"][0];
        assert_eq!(
            [&release["version"], &release["date"]],
            ["1.2.0", "2024-03-04"],
            "{heading}"
        );
    }
}

#[test]
fn references_are_read_in_every_shape() {
    for entry in [
        "Fix a leak (PR(52), DEV)",
        "Fix a leak (#52)",
        "Fix a leak #52",
        "Fix a leak (acme/demo#52)",
        "Fix a leak [GH-52]",
        "Fix a leak (!52)",
        "Fix a leak (bsc#52)",
        "Fix a leak ([#52], thanks @dev)\n\n[#52]: https://github.com/acme/demo/pull/52",
        "Fix a leak by @dev in https://github.com/acme/demo/pull/52",
        "Fix a leak (PR(52)) ([abc1234](https://github.com/acme/demo/commit/abc1234))",
        "Fix a leak [\\#52](https://github.com/acme/demo/pull/52) ([dev](https://github.com/dev))",
        "PR(52): Fix a leak (DEV)",
        "PR(52) [`abc1234`](https://github.com/acme/demo/commit/abc1234) Thanks DEV! - Fix a leak",
    ] {
        let tree = parse(&format!("- {entry}\n"));
        let found = entries(&tree)[0];
        assert_eq!(found["text"], "Fix a leak", "{entry}");
        assert_eq!(
            list(&found["references"])
                .map(|cited| &cited["number"])
                .collect::<Vec<_>>(),
            [52],
            "{entry}"
        );
    }
}

#[test]
fn a_mention_in_the_text_is_not_the_trailers() {
    let tree = parse("- Reverted #40, as @other asked. (PR(52), DEV)\n");
    assert_eq!(
        [
            list(&entries(&tree)[0]["references"]).count(),
            list(&entries(&tree)[0]["authors"]).count()
        ],
        [1, 1]
    );
}

#[test]
fn a_projects_own_tracker_counts_as_a_reference() {
    let sandbox = Sandbox::with("- Fix a leak (DEMO-52)\n");
    sandbox.write("changelint.toml", "require-reference = true");
    assert_eq!(sandbox.findings(""), ["1 missing-reference"]);
    sandbox.write(
        "changelint.toml",
        "require-reference = true\ntrackers = ['DEMO-[0-9]+']",
    );
    assert_eq!(sandbox.findings(""), [""; 0]);
}

#[test]
fn unevenly_indented_urgent_notes_are_siblings() {
    let tree = parse(
        " - One.\n\n  More. (PR(1), DEV)\n  - Two:\n  - A part.\n  - Another. (PR(2), DEV)\
         \n  - Three. (PR(3), DEV)\n",
    );
    assert_eq!(
        entries(&tree)
            .iter()
            .map(|entry| format!("{}-{}", entry["line"], entry["end_line"]))
            .collect::<Vec<_>>(),
        ["1-3", "4-6", "7-7"]
    );
}

#[test]
fn not_every_bullet_is_a_change() {
    let tree = parse(
        "- [Added](#added)\n\n## Known Issues\n- Slow.\n\n## Dependencies\n### Added\n\
         - a.io/x: v1\n\n## Other\n- @dev made their first contribution in #1\n- Add Y\n",
    );
    assert_eq!(
        entries(&tree)
            .iter()
            .map(|entry| &entry["kind"])
            .collect::<Vec<_>>(),
        ["contents", "note", "dependency", "contributor", "change"]
    );
}
