//! The change under review: its base, and the paths that it touches.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::repository::{PathChange, Repository, Revision};
use super::{ci, discover, disk};
use crate::model::{Error, Location};
use crate::text::Source;

/// Which change is under review.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The working tree against its merge base with a ref, or with the CI system's for `auto`.
    Since(String),
    /// The index against HEAD.
    Staged,
    /// The working tree against the start of pre-commit's range, or else against HEAD.
    PreCommit,
}

pub(crate) struct Comparison {
    pub repository: Arc<dyn Repository>,
    pub scope: Scope,
    /// `None` before the first commit.
    commit: Option<String>,
    changes: Vec<PathChange>,
}

impl Comparison {
    pub fn new(repository: Arc<dyn Repository>, scope: Scope) -> Result<Self, Error> {
        let names = match &scope {
            Scope::Since(since) if since == "auto" => Some(ci::base()?),
            Scope::Since(since) => Some(vec![since.clone()]),
            Scope::PreCommit => ci::pre_commit_range_start().map(|start| vec![start]),
            Scope::Staged => None,
        };
        let commit = match names {
            Some(names) => Some(repository.merge_base(&names)?),
            None => repository.head(),
        };
        let changes = repository.changes(commit.as_deref(), scope == Scope::Staged)?;
        Ok(Self {
            repository,
            scope,
            commit,
            changes,
        })
    }

    /// The file at the base, under whatever name it had. One that did not exist is empty.
    pub fn base(&self, location: &Location) -> Result<Source, Error> {
        let Some(commit) = &self.commit else {
            return Ok(Source::new(String::new()));
        };
        let path = self.repository.path_of(location)?;
        let own_change = self
            .changes
            .iter()
            .find(|change| change.to.as_ref() == Some(&path));
        let earlier_name = own_change.and_then(|change| change.from.as_deref());
        // git sees no rename if the new name is untracked, or if much of the text changed too.
        let deleted = self.deleted().find(|old| discover::is_changelog(old));
        for name in [earlier_name.unwrap_or(&path)].into_iter().chain(deleted) {
            if let Some(source) = self.read(location, Revision::Commit(commit), name)? {
                return Ok(source);
            }
        }
        Ok(Source::new(String::new()))
    }

    /// The file as the index has it.
    pub fn staged(&self, location: &Location) -> Result<Option<Source>, Error> {
        self.read(
            location,
            Revision::Index,
            &self.repository.path_of(location)?,
        )
    }

    fn read(
        &self,
        location: &Location,
        revision: Revision,
        name: &Path,
    ) -> Result<Option<Source>, Error> {
        let shown = PathBuf::from(format!("{} (in git)", location.path.display()));
        let bytes = self.repository.file(revision, name)?;
        bytes.map(|bytes| disk::decode(&shown, bytes)).transpose()
    }

    fn deleted(&self) -> impl Iterator<Item = &Path> {
        let deletions = self.changes.iter().filter(|change| change.to.is_none());
        deletions.filter_map(|change| change.from.as_deref())
    }

    /// Every path that the change touches, from the root of the file system.
    pub fn touched(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self
            .changes
            .iter()
            .flat_map(|change| [&change.from, &change.to]);
        paths
            .flatten()
            .map(|path| self.repository.root().join(path))
    }

    /// Staged changelogs under `folder` that a search of the working tree would miss.
    pub fn only_in_index(&self, folder: &Path) -> Vec<PathBuf> {
        if self.scope != Scope::Staged {
            return Vec::new();
        }
        let (folder, here) = (disk::real_path(folder), disk::real_path(Path::new(".")));
        let staged = self.changes.iter().filter_map(|change| change.to.as_ref());
        staged
            .map(|path| self.repository.root().join(path))
            .filter(|path| path.starts_with(&folder) && discover::is_changelog(path))
            .filter(|path| !path.exists())
            .map(|path| disk::relative(&path, &here).into())
            .collect()
    }
}
