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
    for age in 0..4 {
        text += &format!("\n## 1.{}.0\n\n", 9 - age);
        for step in 1..=9 {
            let marker = if step == 2 && age < strays { '+' } else { '-' };
            text += &format!("{marker} Tuned step {step}. (#{step}{age})\n");
        }
    }
    text
}

#[test]
fn a_plus_that_shares_its_run_parts_no_lists() {
    for notes in [
        "- Fixed a leak.\n+ Fixed a crash.\n\n- Tidied the manual.\n",
        "- Fixed a leak.\n- Fixed a crash.\n\n+ Tidied the manual.\n- Tidied the help.\n",
    ] {
        assert_pluses_go(&above_strays(notes, 0));
    }
}

#[test]
fn a_list_that_is_set_apart_stays_so_among_strays() {
    for apart in ["+ Tidied the manual.\n+ Tidied the help.", "* Tidied it."] {
        let notes = format!("- Fixed a leak.\n- Fixed a crash.\n\n{apart}\n");
        assert_rewrites("fmt", &above_strays(&notes, 3), &above_strays(&notes, 0));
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
fn a_doubtful_plus_goes_only_where_pluses_stray() {
    for notes in [
        "- Fixed a leak.\n- Fixed a crash.\n\n+ Tidied the manual.\n",
        "We asked:\n\n- Who reads the log each day\n+ Whether the log is too long to read\n",
    ] {
        assert_pluses_go(&above_strays(notes, 3));
        assert_rewrites("fmt", &above_strays(notes, 2), &above_strays(notes, 0));
    }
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
    ] {
        assert_rewrites("fmt", &above_strays(notes, 3), &above_strays(notes, 0));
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
        assert_rewrites("fmt", &history('-'), &history('+'));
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
    let history = |change: &str, removal: char| {
        format!(
            "## 1.1.0\n\n+ A dark theme for the editor\n+ Export to a spreadsheet from any window\n\
             {removal} The import wizard and its page of help\n\n\
             ## 1.0.0\n\n+ A portable build\n{change}Sharper icons\n{change}A shorter log\n\
             {change}Faster menus\n"
        )
    };
    assert_kept(&history("~ ", '-'));
    assert_kept(&history("! ", '-'));
    assert_rewrites("fmt", &history("+ ", '-'), &history("+ ", '+'));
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
