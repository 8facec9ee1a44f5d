//! Finds the changelogs under a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::model::Error;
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

#[derive(Default)]
pub(super) struct Search {
    /// Nearest first, then by name.
    pub paths: Vec<PathBuf>,
    pub errors: Vec<Error>,
}

/// `.gitignore` is honoured, and hidden folders are passed over.
pub(super) fn under(folder: &Path) -> Search {
    let walk = ignore::WalkBuilder::new(folder)
        .require_git(false)
        .filter_entry(|entry| entry.depth() == 0 || !is_foreign(Path::new(entry.file_name())))
        .build();
    let mut search = Search::default();
    for entry in walk {
        match entry.map(ignore::DirEntry::into_path) {
            Ok(path) if is_changelog(&path) && path.is_file() => {
                search
                    .paths
                    .push(path.strip_prefix(".").unwrap_or(&path).to_owned());
            }
            Ok(_) => {}
            Err(error) => search.errors.push(Error::new(error)),
        }
    }
    search
        .paths
        .sort_by(|a, b| (depth(a), a).cmp(&(depth(b), b)));
    search
}

/// The path leads through a folder of other people's code.
pub(super) fn is_foreign(path: &Path) -> bool {
    path.iter()
        .any(|part| FOREIGN.iter().any(|foreign| part == *foreign))
}

/// A folder that holds the project's own changelog, and is no package of its own.
pub(super) fn is_for_documents(folder: &str) -> bool {
    let folder = folder.to_lowercase();
    folder.starts_with("doc") || NAMES.contains(&folder.as_str())
}

/// The changelog that is the fewest folders below `folder`.
pub(super) fn nearest(folder: &Path) -> Result<PathBuf, Error> {
    let found = under(folder).paths;
    let Some(nearest) = found.chunk_by(|a, b| depth(a) == depth(b)).next() else {
        return Err(Error::in_file(folder, "no changelog was found").help("name one"));
    };
    let has_usual_name = |path: &&PathBuf| lower(path.file_name()) == "changelog.md";
    let usual: Vec<&PathBuf> = nearest.iter().filter(has_usual_name).collect();
    match (nearest, &usual[..]) {
        ([only], _) | (_, &[only]) => Ok(only.clone()),
        _ => {
            let (first, second) = (nearest[0].display(), nearest[1].display());
            Err(Error::new(format!("both {first} and {second} are changelogs")).help("name one"))
        }
    }
}

fn depth(path: &Path) -> usize {
    path.components().count()
}

pub(crate) fn is_changelog(path: &Path) -> bool {
    let stem = lower(path.file_stem());
    let folder = || lower(path.parent().and_then(Path::file_name));
    match lower(path.extension()).as_str() {
        "md" | "markdown" => has_changelog_name(&stem) || is_one_release(&stem, &folder()),
        "" | "txt" => stem == "changelog",
        "changelog" => folder() == "debian",
        _ => has_package_extension(path),
    }
}

/// `CHANGES`, `NEWS-1.2` or `CHANGELOG.fr`.
fn has_changelog_name(stem: &str) -> bool {
    if let Some(rest) = stem.strip_prefix("changelog") {
        let is_set_apart = !rest.starts_with(char::is_alphabetic) && !rest.contains("template");
        return is_set_apart || starts_with_version(rest);
    }
    let mut rests = NAMES.iter().filter_map(|name| stem.strip_prefix(name));
    rests.any(|rest| rest.is_empty() || starts_with_version(rest))
}

/// `releases/v1.2.0`.
fn is_one_release(stem: &str, folder: &str) -> bool {
    let is_folder = |name: &&str| folder.trim_end_matches('s') == name.trim_end_matches('s');
    starts_with_version(stem) && stem.contains('.') && NAMES.iter().any(is_folder)
}

fn starts_with_version(text: &str) -> bool {
    text.trim_start_matches(['-', '_', '.', 'v'])
        .starts_with(|c: char| c.is_ascii_digit())
}

/// It only has a changelog's name: a script called `changelog`, or another tool's `.spec`.
pub(super) fn is_namesake(path: &Path, text: &str) -> bool {
    match syntax::detect(path, text) {
        Ok(syntax) => has_package_extension(path) && !syntax.is_package(),
        Err(_) => true,
    }
}

fn has_package_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "spec" || extension == "changes")
}

fn lower(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}
