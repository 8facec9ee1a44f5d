//! `changelint init --merge-driver`: has git merge the changelogs with `changelint merge`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::document::Document;
use crate::engine::Linter;
use crate::model::Error;
use crate::report::defuse;
use crate::workspace::{self, Input, discover, disk};

const ATTRIBUTE: &str = "merge=changelint";
const SETTINGS: [(&str, &str); 2] = [
    ("merge.changelint.name", "changelint: merge by entry"),
    (
        "merge.changelint.driver",
        "changelint merge --marker-size %L -- %O %A %B %P",
    ),
];

/// Says what it changed.
pub(super) fn set_up(path: Option<PathBuf>, mut linter: Linter) -> Result<String, Error> {
    let path = path.unwrap_or_else(|| ".".into());
    let here = disk::absolute(&if path.is_dir() {
        path.join("changelog")
    } else {
        path.clone()
    });
    let root = workspace::repository_root(&here).ok_or_else(|| {
        Error::in_file(&path, "not in a git repository").help("run `git init` first")
    })?;
    linter.workspace.gather(std::slice::from_ref(&path), None)?;
    let inputs = linter.workspace.inputs.iter();
    let changelogs = inputs.filter(|input| is_changelog(input));
    let names: Vec<String> = changelogs
        .map(|input| disk::relative(&input.location.absolute, root))
        .collect();
    if names.is_empty() {
        return Err(Error::in_file(&path, "no changelog was found").help("name one"));
    }

    let mut report = add_attributes(&root.join(".gitattributes"), &names)?;
    for (key, value) in SETTINGS {
        let git = Command::new("git")
            .current_dir(root)
            .args(["config", "--local", key, value])
            .status();
        if !git.is_ok_and(|status| status.success()) {
            return Err(Error::new(format!("`git config` could not set {key}")));
        }
        report += &format!("Set {key} to `{value}` in this clone.\n");
    }
    report += "Commit .gitattributes. git shares no settings, so run this once in each clone.\n";
    Ok(defuse::text(&report))
}

/// A page that only includes the changelog has no entries to merge.
fn is_changelog(input: &Input) -> bool {
    let is_real =
        |document: Document| !discover::is_namesake(&input.location.path, document.contents());
    input.location.part.is_changelog() && input.open().is_ok_and(is_real)
}

fn add_attributes(file: &Path, names: &[String]) -> Result<String, Error> {
    let old = file.exists().then(|| disk::read(file)).transpose()?;
    let old_text = old.as_ref().map_or("", |old| old.text());
    let lines = names
        .iter()
        .map(|name| format!("{} {ATTRIBUTE}", pattern(name)));
    let missing: Vec<String> = lines
        .filter(|line| !old_text.lines().any(|other| other.trim() == line))
        .collect();
    if missing.is_empty() {
        return Ok(".gitattributes already names every changelog.\n".to_owned());
    }
    // A later line outranks an earlier one, such as `merge=union`.
    let line_break = if old_text.is_empty() || old_text.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    let added = format!("{line_break}{}\n", missing.join("\n"));
    let saved = old.as_ref().map(|old| old.saved());
    let added = old
        .as_ref()
        .map_or(added.clone(), |old| old.with_own_newlines(&added));
    disk::replace(
        file,
        saved,
        &(saved.unwrap_or_default().to_owned() + &added),
    )?;
    Ok(missing
        .iter()
        .map(|line| format!("Added `{line}` to .gitattributes.\n"))
        .collect())
}

/// The pattern for exactly this path. A blank would end the pattern, so it is matched by `?`.
fn pattern(name: &str) -> String {
    let escaped = name.chars().map(|c| match c {
        '*' | '?' | '[' | '\\' => format!("\\{c}"),
        _ if c.is_whitespace() => "?".to_owned(),
        _ => c.to_string(),
    });
    format!("/{}", escaped.collect::<String>())
}
