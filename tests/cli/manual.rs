//! The manual's `console` blocks are run, and have to print what they show.
//!
//! Each page has a repository of its own. `cat` of a file that is not there yet creates it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::*;

/// Monday 3 June 2024, so that the dates shown stay true.
const NOW: &str = "1717408800";

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(in_repository("docs")).unwrap();
    docs.map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

/// Each command with the output that is shown for it.
fn transcript(page: &str) -> Vec<(&str, String)> {
    let mut steps: Vec<(&str, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.split("\n```").next().unwrap().lines() {
            match line.strip_prefix("$ ") {
                Some(command) => steps.push((command, String::new())),
                None => steps.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    steps
}

fn follow(page: &Path, sandbox: &Sandbox) {
    sandbox.git("init -qb main");
    sandbox.git("config user.name Dev");
    sandbox.git("config user.email dev@example.org");
    for (command, shown) in transcript(&fs::read_to_string(page).unwrap()) {
        let new_file = command
            .strip_prefix("cat ")
            .filter(|name| !sandbox.path(name).exists());
        if let Some(name) = new_file {
            sandbox.write(name, &shown);
            continue;
        }
        let mut shell = sandbox.shell(&format!("exec 2>&1; {command}"));
        let printed = finish(shell.env("SOURCE_DATE_EPOCH", NOW), "").out;
        assert_eq!(
            printed.trim_end(),
            shown.trim_end(),
            "`{command}` in {}",
            page.display()
        );
    }
}

#[test]
fn every_command_in_the_manual_prints_what_is_shown() {
    for page in pages() {
        follow(&page, &Sandbox::new());
    }
}

#[test]
fn every_command_in_the_readme_prints_what_is_shown_under_our_own_settings() {
    let sandbox = Sandbox::new();
    let examples = fs::read_dir(in_repository("examples")).unwrap();
    let examples =
        examples.map(|entry| format!("examples/{}", entry.unwrap().file_name().display()));
    for name in examples.chain(["changelint.toml".to_owned()]) {
        sandbox.write(&name, &fs::read_to_string(in_repository(&name)).unwrap());
    }
    follow(&in_repository("README.md"), &sandbox);
}
