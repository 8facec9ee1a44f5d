//! Seeded property tests of `add`, `release` and `merge`, in every syntax.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::document::Document;
use crate::engine::{Check, Linter};
use crate::text::Source;

/// A changelog in one syntax. Each `@` is a list, and each entry in it is a number.
struct Shape {
    path: &'static str,
    text: &'static str,
    bullet: &'static str,
    /// The name of a section that it has, and the version to open a stanza with.
    section: Option<&'static str>,
    version: Option<&'static str>,
}

const SHAPES: [Shape; 6] = [
    Shape {
        path: "CHANGELOG.md",
        text: "# Changelog\n\n## [Unreleased]\n\n### Added\n\n@\n### Fixed\n\n@\n\
            ## [1.0.0] - 2024-01-08\n\n### Added\n\n@\n\
            [Unreleased]: https://example.org/acme/demo/compare/v1.0.0...HEAD\n\
            [1.0.0]: https://example.org/acme/demo/releases/tag/v1.0.0\n",
        bullet: "- ",
        section: Some("fixed"),
        version: None,
    },
    Shape {
        path: "History.md",
        text: "Unreleased\n==========\n\n@\n1.0.0 / 8 January 2024\n==========\n\n@\n\
            0.9.0 / 2 January 2024\n==========\n\n@",
        bullet: "  * ",
        section: None,
        version: None,
    },
    Shape {
        path: "CHANGES.rst",
        text: "Changes\n=======\n\nUnreleased\n----------\n\nAdded\n~~~~~\n\n@\nFixed\n~~~~~\n\n@\n\
            1.0.0 (2024-01-08)\n------------------\n\nAdded\n~~~~~\n\n@",
        bullet: "- ",
        section: Some("Removed"),
        version: None,
    },
    Shape {
        path: "demo.spec",
        text: "Name: demo\n%description\nA demo.\n%changelog\n\
            * Tue Mar 05 2024 Dev <dev&example.org> - 1.1-1\n@\n\
            * Mon Mar 04 2024 Dev <dev&example.org> - 1.0-2\n@\n\
            * Mon Jan 08 2024 Dev <dev&example.org> - 1.0-1\n@",
        bullet: "- ",
        section: None,
        version: Some("2.0-1"),
    },
    Shape {
        path: "demo.changes",
        text: "--------------------\nTue Mar  5 10:00:00 UTC 2024 - dev&example.org\n\n@\n\
            --------------------\nMon Mar  4 10:00:00 UTC 2024 - dev&example.org\n\n@\n\
            --------------------\nMon Jan  8 10:00:00 UTC 2024 - dev&example.org\n\n@",
        bullet: "- ",
        section: None,
        version: None,
    },
    Shape {
        path: "debian/changelog",
        text: "demo (1.1-1) UNRELEASED; urgency=medium\n\n  [ Dev ]\n@\n  [ Other Dev ]\n@\n \
            -- Dev <dev&example.org>  Mon, 04 Mar 2024 10:00:00 +0000\n\n\
            demo (1.0-1) unstable; urgency=medium\n\n@\n \
            -- Dev <dev&example.org>  Mon, 08 Jan 2024 10:00:00 +0000\n",
        bullet: "  * ",
        section: None,
        version: None,
    },
];

type Lists = [Vec<u8>; 3];

impl Shape {
    fn document(&self, lists: &Lists) -> Document {
        let mut text = self.text.to_owned();
        for list in lists {
            let lines: String = list
                .iter()
                .map(|number| format!("{}{}\n", self.bullet, said(*number)))
                .collect();
            text = text.replacen('@', &lines, 1);
        }
        self.parse(&text.replace('&', "@"))
    }

    fn parse(&self, text: &str) -> Document {
        Document::parse(self.path, text).unwrap()
    }

    fn merged(&self, documents: [&Document; 3]) -> Document {
        let parse = |source: &Source| Some(self.parse(source.text()));
        let merged = merge(documents.map(|document| &*document.source), 7, parse);
        assert!(!merged.has_conflicts, "{}", merged.text);
        self.parse(&merged.text)
    }
}

/// No two of these share enough words to be taken for one entry.
fn said(number: u8) -> String {
    format!("Limit {number}a {number}b {number}c.")
}

fn entries(document: &Document) -> Vec<&str> {
    let mut entries: Vec<&str> = document
        .entries()
        .map(|entry| document.text(entry.text))
        .collect();
    entries.sort_unstable();
    entries
}

fn signature() -> Signature {
    let now = jiff::civil::date(2024, 6, 3).at(10, 0, 0, 0);
    Signature {
        now: now.to_zoned_datetime(jiff::tz::TimeZone::UTC).unwrap(),
        packager: Some("Dev <dev@example.org>".to_owned()),
    }
}

const BASE: [&[u8]; 3] = [&[1, 2, 3], &[4, 5, 6], &[7, 8, 9]];

/// What one side does: the entries that it deletes, and the list and place of each that it adds.
/// The first entry of each list stays, since some syntaxes allow no empty one.
fn side(new: std::ops::Range<u8>) -> impl Strategy<Value = Lists> {
    let deleted = prop::collection::btree_set(prop::sample::select(vec![2, 3, 5, 6, 8, 9]), 0..3);
    let added = prop::collection::btree_map(new, 0..4_usize, 0..4);
    (deleted, added).prop_map(|(deleted, added)| {
        let mut lists = BASE.map(|list| {
            list.iter()
                .copied()
                .filter(|one| !deleted.contains(one))
                .collect::<Vec<u8>>()
        });
        for (number, at) in added {
            let list = &mut lists[usize::from(number) % BASE.len()];
            list.insert(at.min(list.len()), number);
        }
        lists
    })
}

fn merging_loses_and_repeats_nothing(shape: &Shape, lists: [&Lists; 2], ours_releases: bool) {
    let base = shape.document(&BASE.map(<[u8]>::to_vec));
    let [mut ours, theirs] = lists.map(|lists| shape.document(lists));
    if ours_releases {
        ours = release(&Linter::default(), &ours, "1.1.0", None, &signature()).unwrap_or(ours);
    }
    let [in_ours, in_theirs] =
        lists.map(|lists| lists.concat().into_iter().collect::<BTreeSet<u8>>());
    let is_kept = |number: &&u8| {
        !BASE.concat().contains(number)
            || in_ours.intersection(&in_theirs).any(|own| own == *number)
    };
    let mut expected: Vec<String> = in_ours
        .union(&in_theirs)
        .filter(is_kept)
        .map(|number| said(*number))
        .collect();
    expected.sort();

    assert_eq!(entries(&shape.merged([&base, &ours, &theirs])), expected);
    assert_eq!(entries(&shape.merged([&base, &theirs, &ours])), expected);
    assert_eq!(
        shape.merged([&base, &base, &theirs]).contents(),
        theirs.contents()
    );
    assert_eq!(
        shape.merged([&base, &ours, &base]).contents(),
        ours.contents()
    );
}

#[track_caller]
fn assert_leaves_no_work(linter: &Linter, before: &Document, after: &Document) {
    let found = Check::new(linter, after).against(Some(before)).findings();
    assert!(found.is_empty(), "{found:?} in {}", after.contents());
    assert!(
        linter.format(after).unwrap().document.is_none(),
        "{}",
        after.contents()
    );
}

fn adding_changes_nothing_else(
    shape: &Shape,
    lists: &Lists,
    text: &str,
    pull_request: Option<u64>,
) {
    let (linter, before) = (Linter::default(), shape.document(lists));
    let addition = Addition {
        text,
        section: shape.section,
        pull_request,
        version: shape.version,
        ..Addition::default()
    };
    let (after, _) = add(&linter, &before, &addition, &signature()).unwrap();
    let mut lines = after.contents().lines();
    assert!(
        before
            .contents()
            .lines()
            .all(|line| lines.any(|other| other == line))
    );
    assert_eq!(entries(&after).len(), entries(&before).len() + 1);
    assert_leaves_no_work(&linter, &before, &after);
}

fn releasing_changes_no_entry(shape: &Shape, lists: &Lists) {
    let (linter, before) = (Linter::default(), shape.document(lists));
    let result = release(&linter, &before, "1.1.0", None, &signature());
    assert_eq!(result.is_ok(), before.releases()[0].unreleased);
    let Ok(after) = result else { return };
    assert_eq!(entries(&after), entries(&before));
    assert!(
        after
            .releases()
            .iter()
            .all(|one| !one.unreleased || one.entries().next().is_none())
    );
    assert_leaves_no_work(&linter, &before, &after);
}

fn sentence() -> impl Strategy<Value = String> {
    let words = vec![
        "the proxy",
        "a `--drain` flag",
        "50% more",
        "%{name}",
        "#12",
        "- or",
        "café",
        "1.",
        "*",
    ];
    prop::collection::vec(prop::sample::select(words), 1..24)
        .prop_map(|words| format!("Raise {} now.", words.join(" and ")))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_merge_keeps_each_entry_once(
        shape in 0..SHAPES.len(), ours in side(10..20), theirs in side(16..26), releases: bool
    ) {
        merging_loses_and_repeats_nothing(&SHAPES[shape], [&ours, &theirs], releases);
    }

    #[test]
    fn an_addition_is_only_that(
        shape in 0..SHAPES.len(), lists in side(10..20), text in sentence(), cites: bool
    ) {
        adding_changes_nothing_else(&SHAPES[shape], &lists, &text, cites.then_some(52));
    }

    #[test]
    fn a_release_is_only_that(shape in 0..SHAPES.len(), lists in side(10..20)) {
        releasing_changes_no_entry(&SHAPES[shape], &lists);
    }
}
