//! Which files are a folder's fragments, and which were meant to be.

use std::path::Path;
use std::sync::Arc;

use super::is_yaml;
use super::tools::USUAL_FOLDERS;
use crate::model::fragments::{Folder, Tool, extension, file_name};
use crate::workspace::{discover, disk};

/// The endings that people give to a file of text.
const TEXT: [&str; 6] = ["md", "markdown", "mdx", "rst", "txt", ""];
const OTHER_NAMES: [&str; 4] = ["changeset", ".changesets", "changesets", "chloggen"];

/// `folder`, if its tool reads `directory`.
pub(super) fn at(folder: &Arc<Folder>, directory: &Path) -> Option<Arc<Folder>> {
    if folder.path == directory {
        return Some(folder.clone());
    }
    // `towncrier --dir PACKAGE` reads a folder of the same name in each package.
    let relative = folder.path.strip_prefix(&folder.root).ok()?;
    let is_of_package = folder.tool == Tool::Towncrier
        && relative.iter().count() > 0
        && directory.starts_with(&folder.root)
        && directory.ends_with(relative);
    let root = directory.ancestors().nth(relative.iter().count())?;
    let changelog = folder.changelog.as_ref()?.strip_prefix(&folder.root).ok()?;
    let changelog = Some(root.join(changelog)).filter(|it| is_of_package && it.is_file())?;
    Some(Arc::new(Folder {
        root: root.to_owned(),
        path: directory.to_owned(),
        changelog: Some(changelog),
        ..Folder::clone(folder)
    }))
}

/// The file in `folder` is a fragment, or is one but for its name.
pub(super) fn is_member(folder: &Folder, path: &Path) -> bool {
    let name = file_name(path);
    let lower = name.to_lowercase();
    let stem = lower.split('.').next().unwrap_or_default();
    let is_ignored = folder.ignored.iter().any(|glob| glob.is_match(&lower));
    if is_ignored || name.starts_with('.') || stem == "readme" {
        return false;
    }
    let has_ending = folder.extensions().contains(&extension(path));
    let is_for_the_tool = lower.contains("template") || discover::is_changelog(path);
    let is_text = TEXT.contains(&extension(path).to_lowercase().as_str());
    match folder.tool {
        Tool::Towncrier if folder.read_name(name).is_some() => !is_left_by_an_editor(name),
        Tool::Towncrier => {
            let has_issue = name.starts_with(|c: char| c.is_ascii_digit() || c == '+');
            let is_attempt = has_issue || (is_text && !is_in_capitals(name));
            is_attempt && !is_for_the_tool && !is_left_by_an_editor(name)
        }
        Tool::Plain => {
            let is_template = stem.trim_matches('_') == "template";
            has_ending && !is_template && !is_in_capitals(name) && !discover::is_changelog(path)
        }
        Tool::Scriv | Tool::Changesets => {
            has_ending || (is_text && !is_for_the_tool && !is_in_capitals(name))
        }
        Tool::Changie | Tool::Chloggen | Tool::Maps => is_yaml(path),
    }
}

/// Such as `CONTRIBUTING.md`, which is about the folder.
fn is_in_capitals(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.chars().all(|c| c.is_ascii_uppercase() || c == '_')
}

fn is_left_by_an_editor(name: &str) -> bool {
    name.ends_with(['~', '#'])
}

/// A fragment for `folder` may be put in `directory` by mistake.
pub(super) fn is_near(folder: &Folder, directory: &Path) -> bool {
    let name = file_name(directory);
    let has_likely_name = USUAL_FOLDERS.contains(&name) || OTHER_NAMES.contains(&name);
    let is_alternative = has_likely_name && directory.parent() == Some(&folder.root);
    // In a pre-release, changesets keeps the fragments that it has used in `pre`.
    let is_archive = folder.tool == Tool::Changesets && name == "pre";
    let is_inside = directory.parent() == Some(&folder.path) && !is_archive;
    let is_around = directory == folder.root || folder.path.parent() == Some(directory);
    is_alternative || is_inside || is_around
}

/// The file is outside `folder`, and has a name or a content that only its fragments have.
pub(super) fn is_stray(folder: &Folder, path: &Path) -> bool {
    if !is_member(folder, path) {
        return false;
    }
    let has_keys = |keys: &[&str]| {
        let has = |text: &str, key| text.lines().any(|line| line.starts_with(key));
        disk::read(path).is_ok_and(|file| keys.iter().all(|&key| has(file.text(), key)))
    };
    match folder.tool {
        Tool::Towncrier => {
            let is_number = |issue: &str| issue.parse::<u64>().is_ok();
            let name = folder.read_name(file_name(path));
            name.is_some_and(|name| name.issue.is_none_or(is_number))
        }
        Tool::Scriv => has_scriv_name(path),
        Tool::Changesets => disk::read(path).is_ok_and(|file| has_bumps(folder, file.text())),
        Tool::Changie => has_keys(&["body:", "time:"]),
        Tool::Chloggen => has_keys(&["change_type:", "note:"]),
        Tool::Plain | Tool::Maps => false,
    }
}

/// scriv starts a name with the day and the time.
pub(super) fn has_scriv_name(path: &Path) -> bool {
    regex::regex!(r"^[0-9]{8}_[0-9]{6}[_.]").is_match(file_name(path))
}

fn has_bumps(folder: &Folder, text: &str) -> bool {
    let mut lines = text.trim_start().lines();
    let is_fenced = lines.next() == Some("---");
    let bump = lines.next().and_then(|line| line.rsplit_once(": "));
    is_fenced && bump.is_some_and(|(_, bump)| bump != "none" && folder.kind(bump).is_some())
}
