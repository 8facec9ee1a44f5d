//! Finds the changelogs under a folder.

use std::path::{Path, PathBuf};

use super::terminal::Failure;
use crate::syntax;

const NAMES: [&str; 8] = [
    "changelog",
    "changes",
    "history",
    "news",
    "releases",
    "release-notes",
    "release_notes",
    "releasenotes",
];
/// Folders of other people's code, which is often committed.
const FOREIGN: [&str; 3] = ["node_modules", "vendor", "third_party"];

/// Nearest first, then by name. `.gitignore` is honoured, and hidden folders are passed over.
pub(super) fn under(folder: &Path) -> Vec<Result<PathBuf, Failure>> {
    let walk = ignore::WalkBuilder::new(folder)
        .require_git(false)
        .filter_entry(|entry| {
            entry.depth() == 0 || !FOREIGN.iter().any(|name| entry.file_name() == *name)
        })
        .build();
    let (mut paths, mut failures) = (Vec::new(), Vec::new());
    for entry in walk {
        match entry {
            Ok(entry) if is_changelog(entry.path()) && entry.path().is_file() => {
                paths.push(
                    entry
                        .path()
                        .strip_prefix(".")
                        .unwrap_or(entry.path())
                        .to_owned(),
                );
            }
            Ok(_) => {}
            Err(error) => failures.push(Err(Failure::new(error))),
        }
    }
    paths.sort_by(|a, b| (a.components().count(), a).cmp(&(b.components().count(), b)));
    paths.into_iter().map(Ok).chain(failures).collect()
}

pub(super) fn is_changelog(path: &Path) -> bool {
    let lower =
        |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, extension) = (lower(path.file_stem()), lower(path.extension()));
    let folder = || lower(path.parent().and_then(Path::file_name));
    let is_version = |rest: &str| {
        rest.trim_start_matches(['-', '_', '.', 'v'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    match extension.as_str() {
        "md" | "markdown" => {
            NAMES
                .iter()
                .filter_map(|name| stem.strip_prefix(name))
                .any(|rest| rest.is_empty() || is_version(rest))
                || stem.starts_with("changelog")
                    && !stem[9..].starts_with(char::is_alphabetic)
                    && !stem.contains("template")
                || is_version(&stem)
                    && stem.contains('.')
                    && NAMES
                        .iter()
                        .any(|name| folder().trim_end_matches('s') == name.trim_end_matches('s'))
        }
        "" | "txt" => stem == "changelog",
        "changelog" => folder() == "debian",
        _ => is_package_file(path),
    }
}

/// It only has a changelog's name: a script called `changelog`, or another tool's `.spec`.
pub(super) fn is_namesake(path: &Path, text: &str) -> bool {
    text.starts_with("#!/")
        || is_package_file(path) && !syntax::detect(Path::new(""), text).is_package()
}

fn is_package_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "spec" || extension == "changes")
}
