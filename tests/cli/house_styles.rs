//! What a project writes on purpose is neither an error nor rewritten.

use crate::sandbox::*;

#[track_caller]
fn assert_kept(arguments: &str, text: &str) {
    assert_rewrites(arguments, text, text);
}

/// The level of each finding of `rule`.
fn levels(rule: &str, text: &str) -> Vec<String> {
    let report = Sandbox::with(text).run("check --output-format json").json();
    let all = report["diagnostics"].as_array().unwrap().iter();
    let of_rule = all.filter(|found| found["rule"] == rule);
    of_rule
        .map(|found| found["level"].as_str().unwrap().to_owned())
        .collect()
}

fn link(number: u32) -> String {
    format!("[#{number}](https://github.com/acme/demo/pull/{number})")
}

#[test]
fn numbers_keep_their_separators() {
    let [a, b, c, d] = [1, 2, 3, 4].map(link);
    let above = format!("## 1.0.0\n\n- Fixed a leak. ({a} {b})\n");
    assert_rewrites(
        "fmt",
        &format!("{above}- Fixed a crash. (#3 #4)\n"),
        &format!("{above}- Fixed a crash. ({c} {d})\n"),
    );
}

#[test]
fn a_mended_trailer_keeps_its_separators() {
    let [a, b] = [1, 2].map(link);
    let broken = b.replace("](", "] (");
    for (before, after) in [
        (format!("({a} {b}"), format!("({a} {b})")),
        (format!("({a} {b}))"), format!("({a} {b})")),
        (format!("({a} {broken})"), format!("({a} {b})")),
        (format!("({a}, {b} @ann"), format!("({a}, {b} @ann)")),
        (format!("({a}) ({b}"), format!("({a}) ({b})")),
        (format!("({a}), {b})"), format!("({a}, {b})")),
        (format!("({a}\n  {b}"), format!("({a}\n  {b})")),
        (format!("({broken}) @ann"), format!("({b}) @ann")),
    ] {
        let entry = |trailer| format!("## 1.0.0\n\n- Fixed a leak. {trailer}\n");
        assert_rewrites("check --fix", &entry(before), &entry(after));
    }
}

#[test]
fn no_inline_link_is_put_among_links_that_have_definitions() {
    let mut text = String::from("## 1.0.0\n\n- Fixed a hang. (#3)\n");
    text += "- Fixed a crash. ([#4])\n- Fixed a leak. ([#2])\n";
    text += &format!("- Added a cache. ({})\n\n", link(1));
    for number in [2, 4] {
        text += &format!("[#{number}]: https://github.com/acme/demo/pull/{number}\n");
    }
    assert_eq!(levels("unlinked-reference", &text), ["error"]);
    assert_kept("fmt", &text);
    assert_kept("check --fix", &text);
}

#[test]
fn a_number_keeps_the_label_that_the_links_of_sub_bullets_have() {
    let history = |others: &str| {
        let mut text = String::from("## 1.0.0\n\n");
        for number in 1..=9 {
            text += &format!("- Tuned step {number}. ({})\n", link(number));
        }
        text += "- Languages\n";
        for number in 10..20 {
            let label = link(number).replace('#', others);
            text += &format!("  - Language {label} and its plurals\n");
        }
        text + &format!("  - Welsh {}\n", link(20).replace('#', ""))
    };
    assert_eq!(levels("broken-trailer", &history("#")), ["error"]);
    assert!(levels("broken-trailer", &history("")).is_empty());
}

#[test]
fn one_space_precedes_a_trailer_whatever_the_text_ends_in() {
    let entry = |text: &str, gap| format!("## 1.0.0\n\n- {text}{gap}({})\n", link(1));
    for text in ["Support kernels 5.1+", "Made it **fast**", "Accept C--"] {
        assert_rewrites("fmt", &entry(text, "  "), &entry(text, " "));
        assert_kept("fmt", &entry(text, ""));
    }
    assert_kept("fmt", &format!("## 1.0.0\n\n1.  ({})\n", link(1)));
}

#[test]
fn an_author_gets_no_comma() {
    assert_kept(
        "fmt",
        "## 1.0.0\n\n- Fixed a leak (#1 @ann)\n- Fixed a crash (#2 #3, @bob)\n",
    );
}

#[test]
fn authors_stay_outside_the_parentheses() {
    let text = "## 1.0.0\n\n- Fixed a leak (#1) @ann\n- Fixed a crash (#2) @ann) @bob\n";
    assert_eq!(levels("broken-trailer", text), ["error"]);
    assert_kept("check --fix", text);
}

#[test]
fn a_tight_list_does_not_become_loose() {
    let text = "## 1.0.0\n\n* Fixed a leak.\n* Fixed a crash.\n\n+ Tidied the manual.\n";
    assert_kept("fmt", text);
}

#[test]
fn the_marker_of_the_latest_releases_is_not_turned_back_into_the_old_one() {
    let history = |markers: [char; 3]| {
        let mut text = String::new();
        for (minor, marker) in [3, 2, 1].into_iter().zip(markers) {
            text += &format!("1.{minor}.0\n-----\n\n{marker} Fixed leak {minor}.\n\n");
        }
        text + "1.0.0\n-----\n\n* Added a cache.\n* Added a log.\n* Added a flag.\n* Added a port.\n"
    };
    for name in ["CHANGELOG.md", "CHANGES.rst"] {
        for (before, after) in [
            (['-'; 3], ['-'; 3]),
            (['-', '*', '*'], ['*'; 3]),
            (['+'; 3], ['*'; 3]),
        ] {
            let sandbox = Sandbox::new();
            sandbox.write(name, &history(before)).run("fmt");
            assert_eq!(sandbox.read(name), history(after), "{name}");
        }
    }
}

#[test]
fn the_spacing_of_the_latest_releases_is_not_turned_back_either() {
    for (new, old) in [
        ("- Fixed\n  leak", "-   Added\n    flag"),
        ("  - Fixed leak", "- Added flag"),
        ("- Fixed:\n  * leak", "- Added:\n  - flag"),
        ("- Fixed:\n   - leak", "- Added:\n  - flag"),
    ] {
        let mut text = String::new();
        for minor in [3, 2, 1] {
            text += &format!("## 1.{minor}.0\n\n{new} {minor}.\n\n");
        }
        text += "## 1.0.0\n\n";
        for number in 0..20 {
            text += &format!("{old} {number}.\n");
        }
        assert_kept("fmt", &text);
    }
}

#[test]
fn a_stray_marker_becomes_that_of_its_own_time() {
    let history = |new: char, old: char| {
        format!(
            "## Unreleased\n\n{new} Fixed a typo.\n\n## 1.3.0\n\n- Fixed a leak.\n\n\
             ## 1.2.0\n\n- Fixed a hang.\n\n## 1.1.0\n\n- Fixed a crash.\n\n## 1.0.0\n\n\
             * Added a cache.\n* Added a log.\n* Added a flag.\n* Added a port.\n\
             * Added a lock.\n{old} Added a queue.\n"
        )
    };
    assert_rewrites("fmt", &history('*', '-'), &history('-', '*'));
}

#[test]
fn long_lists_do_not_outvote_a_release_that_has_the_old_habit() {
    let list = |start: &str, count| -> String {
        (0..count)
            .map(|n| format!("{start}Tuned step {n}.\n"))
            .collect()
    };
    for pasted in ["* ", "-   ", "  - "] {
        let (own, pasted, old) = (list("- ", 1), list(pasted, 4), list("- ", 10));
        let text = format!(
            "## 1.3.0\n\n{own}\n## 1.2.0\n\n{pasted}\n## 1.1.0\n\n{pasted}\n## 1.0.0\n\n{old}"
        );
        assert_kept("fmt", &text);
    }
}

#[test]
fn a_section_that_always_has_its_own_marker_keeps_it() {
    let history = |markers: &str| {
        let mut text = String::new();
        for (age, marker) in markers.chars().enumerate() {
            text += &format!(
                "## 1.{}.0\n\n### Fixed\n\n- Fixed a leak.\n- Fixed a hang.\n\n\
                 ### Commits\n\n{marker} Merge the work.\n\n",
                9 - age
            );
        }
        text + "## 1.0.0\n\n- Added a proxy.\n"
    };
    for (before, after) in [
        ("***", "***"),
        ("**-**", "*****"),
        ("**", "--"),
        ("*-*", "---"),
        ("+++", "---"),
    ] {
        assert_rewrites("fmt", &history(before), &history(after));
    }
    let sandbox = Sandbox::with(&history("***"));
    sandbox.write("changelint.toml", "[format]\nbullet = \"-\"\n");
    sandbox.run("fmt");
    assert_eq!(sandbox.read("CHANGELOG.md"), history("---"));
}

#[test]
fn a_plus_before_an_imperative_weighs_nothing() {
    let list = |point| format!("## 1.0.0\n\nThe cache:\n\n- Needs a restart.\n{point}\n");
    assert_kept("fmt", &list("+ Uses half the memory on large files."));
    assert_rewrites(
        "fmt",
        &list("+ **disk:** Use half the memory on large files."),
        &list("- **disk:** Use half the memory on large files."),
    );
}

#[test]
fn notes_under_a_larger_heading_than_their_release_count_for_its_marker() {
    let text = "### 1.3.0\n\n## Thanks to the robot\n\n* Fixed a leak.\n\n\
        ### 1.2.0\n\n## Thanks to the robot\n\n* Fixed a hang.\n\n\
        ### 1.1.0\n\n## Thanks to the robot\n\n* Fixed a crash.\n\n\
        ### 1.0.0\n\n- Added a cache.\n- Added a log.\n- Added a flag.\n- Added a port.\n";
    assert_kept("fmt", text);
}

#[test]
fn a_joke_about_spelling_is_kept() {
    assert_kept(
        "check --fix",
        "## 1.0.0\n\n- Fixed some tpyos in the manual.\n",
    );
}

#[test]
fn a_log_of_pull_requests_may_repeat_the_notes() {
    let text = format!(
        "## 1.0.0\n\n### Fixed\n\n- Close the socket (#7)\n\n\
         ### Pull Requests\n\n- {}: Close the socket (@dev)\n",
        link(7)
    );
    assert_clean(&text);
}

#[test]
fn an_old_entry_with_no_reference_is_a_warning() {
    let entries = "- Fixed a leak (#1)\n- Fixed a crash (#2)\n- Added a flag (#3)\n\
                   - Dropped the old runtime\n";
    let under = |heading| levels("missing-reference", &format!("## {heading}\n\n{entries}"));
    assert_eq!(under("1.0.0 - 2020-01-02"), ["warning"]);
    assert_eq!(under("Unreleased"), ["error"]);
}

#[test]
fn a_heading_for_several_releases_is_in_order() {
    assert_clean("## 2.1.{4,5}\n\n- Fixed a leak.\n\n## 2.1.3\n\n- Fixed a crash.\n");
}

#[test]
fn a_release_that_says_nothing_changed_is_a_warning() {
    let text = "## 1.0.1 - 2020-02-03\n\n- None\n\n## 1.0.0 - 2020-01-02\n\n- Fixed a leak.\n";
    assert_eq!(levels("placeholder-entry", text), ["warning"]);
}

#[test]
fn a_correction_yields_to_a_word_that_the_file_prefers() {
    let text = "## 1.0.0\n\n- Added a Welsh locale.\n- Fixed the Danish locae.\n";
    assert_eq!(levels("misspelling", text), ["error"]);
    assert_kept("check --fix", text);
}

#[test]
fn the_name_of_a_program_is_kept() {
    assert_kept(
        "check --fix",
        "## 1.0.0\n\n- Wait for the searchd daemon to start.\n",
    );
}

#[test]
fn two_commits_may_share_a_short_subject() {
    let text = "## 1.0.0\n\n- Rebuild docs\n- Fixed a leak\n- Rebuild docs\n";
    assert_eq!(levels("duplicate-entry", text), ["warning"]);
    assert_kept("check --fix", text);
}

#[test]
fn a_misspelling_that_the_file_keeps_using_is_a_warning() {
    let line = |thing| format!("- The {thing} is now crypted on the disk.\n");
    let text = ["key", "name", "token", "list", "log"].map(line).concat();
    assert_eq!(levels("misspelling", &text), ["warning"; 5]);
}

#[test]
fn a_greeting_in_another_language_is_no_misspelling() {
    assert!(
        levels(
            "misspelling",
            "Tere tulemast\n\n- Fixed the leak in the proxy.\n"
        )
        .is_empty()
    );
}

#[test]
fn one_accent_does_not_hide_the_typos_around_it() {
    assert_eq!(
        levels("misspelling", "- It occured\n- é occured\n").len(),
        2
    );
}

#[test]
fn a_sub_bullet_that_fails_to_nest_keeps_its_marker() {
    let text = "## 1.0.0\n\n* A leak.\n* The parser\n - It reads tabs.\n* A flag.\n";
    assert_kept("fmt", text);
}

#[test]
fn the_empty_headings_of_a_template_are_kept() {
    let release = |minor| format!("## 1.{minor}.0\n\n### Removed\n\n### Fixed\n\n- A leak.\n\n");
    let text = [5, 4, 3, 2, 1].map(release).concat();
    assert_eq!(levels("empty-section", &text).len(), 5);
    assert_kept("check --fix", &text);
}
