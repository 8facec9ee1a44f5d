//! The names in a project's paths, manifests and lock files that look like misspellings.
//!
//! `mosquitto` is a mistake in most changelogs, and a dependency in some.

use std::fs::{File, FileType};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::WalkBuilder;
use rustc_hash::FxHashSet;

use super::{Workspace, locked, repository_root};
use crate::analysis::spelling::dictionary;
use crate::model::Location;
use crate::text::List;

static MANIFESTS: List = List::new(include_str!("../../data/manifests.txt"));

// These bound the wait in a huge repository. What lies near its root is read first.
const MOST_PATHS: usize = 50_000;
const MOST_BYTES: u64 = 32 << 20;
/// A project's own manifests are at its root or just below, and are read whatever its size.
const NEAR_THE_ROOT: usize = 2;

/// The words of a project that the list of misspellings has, in lower case.
#[derive(Default)]
pub(super) struct Names {
    words: FxHashSet<String>,
    read: FxHashSet<PathBuf>,
    bytes_read: u64,
}

impl Workspace {
    /// Whether the project around a file has `lower`, a known misspelling, as a name.
    ///
    /// The first call reads the project, so it is for a fix that is otherwise known to be safe.
    pub fn has_name(&self, location: &Location, lower: &str) -> bool {
        let Some(folder) = location.absolute.parent().filter(|it| it.is_absolute()) else {
            return false;
        };
        let settings_root = Some(&*location.project.root).filter(|root| root.is_absolute());
        let root = repository_root(&location.absolute).or(settings_root);
        let mut known = locked(&self.names);
        let names = known.entry(root.unwrap_or(folder).to_owned());
        let names = names.or_insert_with(|| match root {
            Some(root) => Names::in_project(root),
            // A folder that is no project may be a home folder, so it is not searched in depth.
            None => Names::in_folder(folder),
        });
        names.words.contains(lower)
    }
}

impl Names {
    fn in_project(root: &Path) -> Self {
        let mut names = Self::default();
        names.walk(root, Some(NEAR_THE_ROOT));
        names.walk(root, None);
        names
    }

    fn in_folder(folder: &Path) -> Self {
        let mut names = Self::default();
        let entries = folder.read_dir().into_iter().flatten().flatten();
        for entry in entries.take(MOST_PATHS) {
            names.add_path(&entry.path(), entry.file_type().ok());
        }
        names
    }

    /// What cannot be read is passed over, since it only ever makes a fix more careful.
    fn walk(&mut self, root: &Path, depth: Option<usize>) {
        let walk = WalkBuilder::new(root)
            .hidden(false)
            .require_git(false)
            .git_global(false)
            .filter_entry(|entry| entry.file_name() != ".git")
            .sort_by_file_name(Ord::cmp)
            .max_depth(depth)
            .build();
        for entry in walk.flatten().take(MOST_PATHS) {
            self.add_path(entry.path(), entry.file_type());
        }
    }

    fn add_path(&mut self, path: &Path, kind: Option<FileType>) {
        let name = path.file_name().unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        self.add_words(name.as_bytes());
        if kind.is_some_and(|kind| kind.is_file()) && is_manifest(&name) {
            self.add_manifest(path);
        }
    }

    fn add_manifest(&mut self, path: &Path) {
        if !self.read.insert(path.to_owned()) {
            return;
        }
        let mut bytes = Vec::new();
        let allowed = MOST_BYTES - self.bytes_read;
        _ = File::open(path).and_then(|file| file.take(allowed).read_to_end(&mut bytes));
        self.bytes_read += bytes.len() as u64;
        bytes.make_ascii_lowercase();
        // A spec ends in its changelog, whose typos must not vouch for themselves.
        let lines = bytes.split(|&byte| byte == b'\n');
        for line in lines.take_while(|line| !line.trim_ascii().ends_with(b"%changelog")) {
            self.add_words(line);
        }
    }

    fn add_words(&mut self, lower: &[u8]) {
        for run in lower.split(|byte| !byte.is_ascii_alphabetic()) {
            if let Ok(word) = str::from_utf8(run)
                && dictionary::corrections(word).is_some()
            {
                self.words.insert(word.to_owned());
            }
        }
    }
}

fn is_manifest(name: &str) -> bool {
    static ENDINGS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        MANIFESTS
            .keys()
            .filter_map(|key| key.strip_prefix('*'))
            .collect()
    });
    MANIFESTS.contains(name) || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
