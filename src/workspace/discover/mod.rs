//! Finds the changelogs under a folder.

mod choose;
mod namesake;
mod pattern;

use std::path::{Path, PathBuf};

pub(crate) use self::choose::{main_one, nearest, of_package};
pub(crate) use self::namesake::is_namesake;
pub(crate) use self::pattern::{
    is_changelog, is_for_documents, is_foreign, is_only_beside_fragments,
};
use crate::model::Error;

#[derive(Default)]
pub(super) struct Search {
    /// Nearest first, then by name.
    pub paths: Vec<PathBuf>,
    /// Every folder that was passed through, from the one that was searched.
    pub folders: Vec<PathBuf>,
    pub errors: Vec<Error>,
}

impl Search {
    fn add(&mut self, entry: &ignore::DirEntry, top: &Path) {
        let path = entry.path();
        if entry.depth() == 0 || entry.file_type().is_some_and(|kind| kind.is_dir()) {
            self.folders
                .extend(path.strip_prefix(top).map(Path::to_owned));
        } else if is_changelog(path) && path.is_file() {
            self.paths
                .push(path.strip_prefix(".").unwrap_or(path).to_owned());
        }
    }
}

/// `.gitignore` is honoured, and hidden folders are passed over.
pub(super) fn under(folder: &Path) -> Search {
    let walk = ignore::WalkBuilder::new(folder)
        .require_git(false)
        .filter_entry(|entry| entry.depth() == 0 || !is_foreign(Path::new(entry.file_name())))
        .build();
    let mut search = Search::default();
    for entry in walk {
        match entry {
            Ok(entry) => search.add(&entry, folder),
            Err(error) => search.errors.push(Error::new(error)),
        }
    }
    search
        .paths
        .sort_by(|a, b| (depth(a), a).cmp(&(depth(b), b)));
    search
}

fn depth(path: &Path) -> usize {
    path.components().count()
}
