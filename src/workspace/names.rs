//! The names in a project's paths, manifests and lock files that look like misspellings.
//!
//! `huricane` is a mistake in most changelogs, and a dependency in some.

use std::fs::{File, FileType};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::WalkBuilder;
use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Workspace, locked, repository_root};
use crate::model::Location;
use crate::text::List;

static MANIFESTS: List = List::new(include_str!("../../data/manifests.txt"));

// These bound the wait in a huge repository. What lies near its root is read first.
const MOST_PATHS: usize = 50_000;
const MOST_BYTES: u64 = 32 << 20;
/// A project's own manifests are at its root or just below, and are read whatever its size.
const NEAR_THE_ROOT: usize = 2;

/// The text of a project's paths and manifests. A file asks for few words, so each is searched for.
#[derive(Default)]
pub(super) struct Names {
    /// In lower case.
    text: Vec<u8>,
    answers: FxHashMap<String, bool>,
    read: FxHashSet<PathBuf>,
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
        names.has(lower)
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
        self.text.extend(name.bytes().chain([b'\n']));
        if kind.is_some_and(|kind| kind.is_file()) && is_manifest(&name) {
            self.add_manifest(path);
        }
    }

    fn add_manifest(&mut self, path: &Path) {
        if !self.read.insert(path.to_owned()) {
            return;
        }
        let start = self.text.len();
        let allowed = MOST_BYTES.saturating_sub(start as u64);
        _ = File::open(path).and_then(|file| file.take(allowed).read_to_end(&mut self.text));
        self.text[start..].make_ascii_lowercase();
        // A spec ends in its changelog, whose typos must not vouch for themselves.
        if let Some(at) = memmem::find(&self.text[start..], b"%changelog") {
            self.text.truncate(start + at);
        }
        self.text.push(b'\n');
    }

    fn has(&mut self, lower: &str) -> bool {
        let text = &self.text;
        let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
        let is_whole =
            |at: usize| !is_letter(text[..at].last()) && !is_letter(text.get(at + lower.len()));
        let answer = self.answers.entry(lower.to_owned());
        *answer.or_insert_with(|| memmem::find_iter(text, lower).any(is_whole))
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
