//! Which differences between list markers `fmt` takes for slips, and which it keeps.

use crate::sandbox::*;

#[track_caller]
fn assert_kept(text: &str) {
    assert_rewrites("fmt", text, text);
}

#[track_caller]
fn assert_pluses_go(text: &str) {
    assert_rewrites("fmt", text, &text.replace("\n+ ", "\n- "));
}

/// `notes` above older releases, `strays` of which have a `+` among their cited entries.
fn above_strays(notes: &str, strays: usize) -> String {
    let mut text = format!("## 2.0.0\n\n{notes}");
    for age in 0..10 {
        text += &format!("\n## 1.{}.0\n\n", 9 - age);
        for step in 1..=9 {
            let marker = if step == 2 && age < strays { '+' } else { '-' };
            text += &format!("{marker} Tuned step {step}. (#{step}{age})\n");
        }
    }
    text
}

/// The strays go, and `notes` stay as they are.
#[track_caller]
fn assert_kept_among(strays: usize, notes: &str) {
    assert_rewrites("fmt", &above_strays(notes, strays), &above_strays(notes, 0));
}

#[test]
fn a_plus_beside_a_blank_line_goes_where_a_few_others_stray() {
    for notes in [
        "- Fixed a leak.\n+ Fixed a crash.\n\n- Tidied the manual.\n",
        "- Fixed a leak.\n- Fixed a crash.\n\n+ Tidied the manual.\n- Tidied the help.\n",
        "- Fixed a leak.\n- Fixed a crash.\n\n+ Tidied the manual.\n",
    ] {
        assert_pluses_go(&above_strays(notes, 3));
        assert_kept_among(2, notes);
    }
}

#[test]
fn a_list_that_is_set_apart_stays_so_among_strays() {
    for apart in [
        "+ Tidied the manual.\n+ Tidied the help.",
        "* Tidied the manual.",
        "* Bumped a parser.\n* Bumped a logger.\n\n+ Tidied the manual.",
    ] {
        assert_kept_among(
            10,
            &format!("- Fixed a leak.\n- Fixed a crash.\n\n{apart}\n"),
        );
    }
}

#[test]
fn a_list_that_is_set_apart_shields_no_other_in_its_section() {
    let section = |marker| {
        format!(
            "## 1.0.0\n\n- Fixed a leak.\n- Fixed a crash.\n\n* Tidied the manual.\n\n\
             In the server:\n\n- Fixed a hang.\n{marker} Fixed a race.\n"
        )
    };
    assert_rewrites("fmt", &section('*'), &section('-'));
}

#[test]
fn a_plus_among_introduced_sentences_goes_only_where_many_others_stray() {
    let notes =
        "We asked:\n\n- Who reads the log each day\n+ Whether the log is too long to read\n";
    assert_pluses_go(&above_strays(notes, 10));
    assert_kept_among(9, notes);
}

#[test]
fn points_and_diffs_are_kept_even_where_pluses_stray() {
    for notes in [
        "The new cache:\n\n+ faster\n- more memory\n",
        "The cache:\n\n+ Uses half the memory on large files.\n\
         + Starts twice as fast on small files.\n- Needs a restart.\n",
        "Change the script:\n\n- make all\n+ just build the server and the client\n",
        "Change the image:\n\n- FROM base AS build with old flags\n\
         + FROM slim AS build with new flags\n",
        "The cache:\n\n+ Uses half the memory on large files.\n\
         - Needs a restart after each change of settings.\n",
        "Migrate so:\n\n- DROP TABLE IF EXISTS old_users CASCADE;\n\
         + ALTER TABLE users RENAME TO old_users;\n",
        "The message:\n\n- Invalid input.\n+ The file could not be read as UTF-8.\n",
    ] {
        assert_kept_among(10, notes);
    }
}

#[test]
fn one_other_marker_does_not_end_a_habit_of_pluses() {
    for (start, indent) in [("", ""), ("* Tuning\n", "  ")] {
        let history = |stray| {
            let mut text = format!("## 2.0.0\n\n{start}{indent}{stray} Fixed a leak. (#9)\n");
            for minor in (1..=5).rev() {
                text += &format!("\n## 1.{minor}.0\n\n{start}{indent}+ Tuned it. (#{minor})\n");
            }
            text
        };
        assert_rewrites("fmt", &history('*'), &history('+'));
        // It may mark a removal, so only a setting makes it a plus.
        assert_kept(&history('-'));
        let sandbox = Sandbox::with(&history('-'));
        let key = if start.is_empty() {
            "bullet"
        } else {
            "nested-bullet"
        };
        sandbox.write("changelint.toml", &format!("[format]\n{key} = \"+\"\n"));
        sandbox.run("fmt");
        assert_eq!(sandbox.read("CHANGELOG.md"), history('+'));
    }
}

#[test]
fn markers_that_tell_the_kind_of_each_change_are_kept() {
    let text = "1.3.0\n-----\n\n- The import wizard and its page of help\n\n\
        1.2.0\n-----\n\n+ Export to a spreadsheet from the main window\n\
        * The toolbar is drawn in the system's colours\n* Menus open without a delay\n\n\
        1.1.0\n-----\n\n+ A dark theme for the editor and the preview\n\
        * Large projects open about twice as fast\n* Recent files are sorted by use\n\n\
        1.0.0\n-----\n\n+ A portable build that needs no installer\n\
        * Icons are sharp on dense screens\n* The log is shorter\n";
    for name in ["CHANGELOG.md", "CHANGES.rst"] {
        for settings in ["", "[format]\nbullet = \"*\"\n"] {
            let sandbox = Sandbox::new();
            sandbox.write("changelint.toml", settings).write(name, text);
            assert_eq!(sandbox.run("fmt").code, 0);
            assert_eq!(sandbox.read(name), text, "{name}");
        }
    }
}

#[test]
fn signs_that_are_no_bullets_show_that_the_markers_are_signs_too() {
    let history = |change: &str, other: char| {
        format!(
            "## 1.1.0\n\n+ A dark theme for the editor\n+ Export to a spreadsheet from any window\n\
             {other} The toolbar has the system's colours\n\n\
             ## 1.0.0\n\n+ A portable build\n{change}Sharper icons\n{change}A shorter log\n\
             {change}Faster menus\n"
        )
    };
    assert_kept(&history("~ ", '*'));
    assert_kept(&history("! ", '*'));
    assert_rewrites("fmt", &history("+ ", '*'), &history("+ ", '+'));
}

#[test]
fn what_was_added_and_what_was_removed_are_no_copies() {
    let entry = |sign| format!("{sign} Support for the old project file format\n");
    let history = |second: &str| {
        let first = entry('+');
        format!("## 1.0.0\n\n{first}{second}+ A theme\n~ Icons\n~ Menus\n~ Logs\n")
    };
    assert_rewrites("check --fix", &history(&entry('-')), &history(&entry('-')));
    assert_rewrites("check --fix", &history(&entry('+')), &history(""));
}

/// A file whose markers are signs, with `entries` last among the unreleased ones.
fn with_signs(entries: &str) -> String {
    format!(
        "## Unreleased\n\n- The import wizard\n{entries}\n\
         ## 1.0.0 - 2024-01-02\n\n+ A portable build\n- The splash screen\n~ Icons\n~ Menus\n~ Logs\n"
    )
}

#[test]
fn a_new_entry_has_the_sign_that_was_typed_or_a_neutral_one() {
    for (typed, written) in [
        ("+ Tabs", "+ Tabs"),
        ("- Tabs", "- Tabs"),
        ("Tabs", "* Tabs"),
    ] {
        let sandbox = Sandbox::with(&with_signs(""));
        let done = finish(sandbox.changelint("add --").arg(typed), "");
        assert_eq!(done.code, 0, "{}", done.err);
        assert_eq!(
            sandbox.read("CHANGELOG.md"),
            with_signs(&format!("{written}\n"))
        );
    }
}

#[test]
fn a_merge_keeps_the_same_words_under_two_signs() {
    for (theirs, merged) in [("- Tabs\n", "+ Tabs\n- Tabs\n"), ("+ Tabs\n", "+ Tabs\n")] {
        let sandbox = Sandbox::new();
        sandbox
            .write("base", &with_signs(""))
            .write("ours", &with_signs("+ Tabs\n"))
            .write("theirs", &with_signs(theirs));
        assert_eq!(sandbox.run("merge base ours theirs CHANGELOG.md").code, 0);
        assert_eq!(sandbox.read("ours"), with_signs(merged));
    }
}
