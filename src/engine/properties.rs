//! Seeded property tests over generated changelogs of every syntax, and tests that the verifier can fail.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::invariants::{self, with_engine};

fn sentence() -> impl Strategy<Value = String> {
    let words = "Fixed|Add|the|the|proxy|leak|recieve|kubelet|`--drain`|`a  b`|--force|café|日本語|🎉|50%|%{name}|#12|bsc#34|@dev\
        |[guide](https://example.org/a_(b))|https://example.org/x|<b>bold</b>|*very*|v 1.2.3|(see|below)|NONE|it's|&amp;|\\*";
    prop::collection::vec(select(words.split('|').collect::<Vec<_>>()), 1..7)
        .prop_map(|words| format!("Made {}", words.join(" ")))
}

fn trailer() -> impl Strategy<Value = String> {
    let groups = vec![
        "",
        ".",
        " (PR, DEV)",
        " (PR, DEV)",
        "  (PR,DEV)",
        ".(PR, DEV)",
        " (#N, @dev)",
        " (#N)",
        " (PR, DEV",
        " by @dev in PR",
        " ([#N] (URL), DEV)",
    ];
    let tags = vec![
        "",
        "",
        " [SIG Node]",
        "[SIG node, apps]",
        " [SIG Apps, Node, and CLI]",
        " [sig Netwrok]",
        " []",
    ];
    (select(groups), select(tags), 1..6_u8).prop_map(|(group, tag, number)| {
        let group = group
            .replace("PR", "[#N](URL)")
            .replace("URL", "https://github.com/acme/demo/pull/N");
        group
            .replace('N', &number.to_string())
            .replace("DEV", "[@dev](https://github.com/dev)")
            + tag
    })
}

fn markdown_entry() -> impl Strategy<Value = String> {
    let bullets = vec![
        ("- ", 2),
        ("- ", 2),
        ("* ", 2),
        ("+ ", 2),
        ("*   ", 4),
        (" - ", 3),
        ("-\t", 4),
    ];
    let more = vec![
        "",
        "",
        "",
        "\n>S",
        "\nS",
        "\n\n>S",
        "\n>- S",
        "\n>  * S\n>    - S",
        "\n>```sh\n>a  b \n>\n>```",
        "\n\n>    code",
        "  \n>S",
        "\n>1. S\n>2. S",
    ];
    (
        select(bullets),
        sentence(),
        trailer(),
        select(more),
        sentence(),
        any::<bool>(),
        select(vec!["\n", "\n", " \n", "\n\n"]),
    )
        .prop_map(
            |((bullet, width), said, trailer, more, other, trails, end)| {
                let more = more.replace('>', &" ".repeat(width)).replace('S', &other);
                let is_last = trails && !more.ends_with(['`', 'e']);
                if is_last {
                    format!("{bullet}{said}{more}{trailer}{end}")
                } else {
                    format!("{bullet}{said}{trailer}{more}{end}")
                }
            },
        )
}

fn markdown() -> impl Strategy<Value = String> {
    let others = vec![
        "\n## [1.2.0] - 2024-03-04\n\n",
        "\n# v1.1.0\n\n",
        "\n1.0.0 / 2023-02-30\n==========\n\n",
        "\n## Changes by Kind\n\n",
        "\n### Added\n\n",
        "\n### Fixed\n",
        "\nSome prose.  \nMore of it. \n\n",
        "\n```\n- not an entry \n```\n\n",
        "\n| a | b |\n|---|---|\n| - | x |\n\n",
        "\n<!-- a comment -->\n",
        "\n[1.2.0]: https://github.com/acme/demo/compare/v1.1.0...v1.2.0\n\n",
    ];
    prop::collection::vec(
        prop_oneof![3 => markdown_entry(), 1 => select(others).prop_map(str::to_owned)],
        0..12,
    )
    .prop_map(|parts| parts.concat())
}

fn package() -> impl Strategy<Value = String> {
    let shapes = vec![
        (
            "Name: demo  \n%changelog\n",
            "* Mon Mar 0D 2024 Dev <dev@example.org> - 1.D-1\n",
            "- ",
            "\n",
        ),
        ("", "* Mon Mar 0D 2024 devAATTexample.org", "- ", "\n"),
        (
            "",
            "--------------------\nMon Mar  D 10:00:00 UTC 2024 - dev@example.org\n\n",
            "- ",
            "\n",
        ),
        (
            "",
            "demo (1.D-1) unstable; urgency=low\n\n",
            "  * ",
            "\n -- Dev <dev@example.org> Mon, 0D Mar 2024 10:00:00 +0000\n\n",
        ),
    ];
    let entry = (
        sentence(),
        select(vec!["\n", " \n", "\n    and more\n", "\n    + a part\n"]),
    );
    let stanza = (1..9_u8, prop::collection::vec(entry, 1..4));
    (select(shapes), prop::collection::vec(stanza, 1..4)).prop_map(
        |((start, header, bullet, footer), stanzas)| {
            let stanzas = stanzas.into_iter().map(|(day, entries)| {
                let dated = |line: &str| line.replace("Dev", "dev").replace('D', &day.to_string());
                dated(header)
                    + &entries
                        .iter()
                        .map(|(said, end)| format!("{bullet}{said}{end}"))
                        .collect::<String>()
                    + &dated(footer)
            });
            start.to_owned() + &stanzas.collect::<String>()
        },
    )
}

fn changelog() -> impl Strategy<Value = String> {
    prop_oneof![3 => markdown(), 1 => package()]
}

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn spans_are_whole_and_nested_wherever_a_file_is_cut(text in changelog(), cut in any::<prop::sample::Index>()) {
        invariants::parsing(&text);
        let at = text.floor_char_boundary(cut.index(text.len() + 1));
        invariants::parsing(&text[..at]);
        invariants::parsing(&text[at..]);
    }

    #[test]
    fn formatting_is_idempotent_and_keeps_every_word(text in changelog()) {
        prop_assert!(invariants::formatting(&text), "refused");
    }

    #[test]
    fn fixing_settles(text in changelog()) {
        prop_assert!(invariants::fixing(&text), "refused");
    }

    #[test]
    fn a_safe_fix_removes_its_finding_and_leaves_other_entries_alone(text in changelog()) {
        let source = Source::new(text);
        let before = read(&source, &Settings::default()).unwrap();
        let found = with_engine(|engine| engine.check(&source)).unwrap();
        for one in found.iter().filter(|one| one.finding.fix.as_ref().is_some_and(|fix| fix.safety == Safety::Safe)).take(4) {
            let edits = &one.finding.fix.as_ref().unwrap().edits;
            let fixed = edit::apply(&source, edits).unwrap();
            let is_alike = |other: &&Diagnostic| other.rule == one.rule && other.finding.message == one.finding.message;
            let remaining = with_engine(|engine| engine.check(&fixed)).unwrap();
            // The next entry may move up into the place of one that was removed.
            let is_gone = !remaining.iter().filter(is_alike).any(|other| other.finding.span == one.finding.span);
            prop_assert!(is_gone || remaining.iter().filter(is_alike).count() < found.iter().filter(is_alike).count(), "{}", one.rule);
            let is_edited = |span: Span| edits.iter().any(|edit| edit.span.start() <= span.end() && span.start() <= edit.span.end());
            for entry in before.entries().filter(|entry| !is_edited(entry.span)) {
                prop_assert!(fixed.text().contains(&source.text()[entry.span]));
            }
        }
    }

    #[test]
    fn lf_and_crlf_agree(text in changelog()) {
        let outcome = |text: String| with_engine(|engine| {
            let source = Source::new(text);
            let places: Vec<_> = engine.check(&source).unwrap().iter().map(|one| (one.rule.clone(), source.position(one.finding.span.start()))).collect();
            let rewritten = [engine.format(&source).ok(), engine.fix(&source, Safety::Safe).ok().map(|fixed| fixed.0)];
            (places, rewritten.map(|done| done.and_then(|done| done.source).map(|new| new.saved().to_owned())))
        });
        let (lf, crlf) = (outcome(text.clone()), outcome(text.replace('\n', "\r\n")));
        prop_assert_eq!(lf.0, crlf.0);
        prop_assert_eq!(lf.1.map(|new| new.map(|new| new.replace('\n', "\r\n"))), crlf.1);
    }
}

/// Why the engine refuses to put `new` in the place of `old`.
fn refusal(text: &str, work: Work, old: &str, new: &str) -> String {
    let at = text.find(old).unwrap();
    let mut edits = vec![vec![Edit::replace(Span::new(at, at + old.len()), new)]];
    let result = with_engine(|engine| {
        engine.rewrite(&Source::new(text.to_owned()), work, &mut |_| {
            std::mem::take(&mut edits)
        })
    });
    result.err().expect("the edit was let through").reason
}

#[test]
fn the_verifier_refuses_harmful_formatting() {
    let text = "## 1.0.0\n\n- Fixed a [leak](https://example.org/a) in `a b`. (#52, @dev) [SIG Node]\n- Added a proxy.\n";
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
    let mut forever = |_: &File| vec![vec![Edit::insert(2, "a")]];
    let result = with_engine(|engine| {
        engine.rewrite(&Source::new("- a\n".to_owned()), Work::Fixing, &mut forever)
    });
    assert!(result.err().unwrap().reason.contains("never settled"));
}
