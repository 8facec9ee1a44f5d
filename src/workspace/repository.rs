//! What changelint asks of a version control system.

use std::path::{Path, PathBuf};

use super::disk;
use crate::model::{Error, Location};

/// A repository, which is only ever read. Its paths are relative to its root.
pub(crate) trait Repository: Send + Sync {
    fn root(&self) -> &Path;

    /// The URL of the remote that pull requests go to.
    fn remote(&self) -> Option<String>;

    /// The commit that is checked out, or `None` before the first commit.
    fn head(&self) -> Option<String>;

    /// The commit at which HEAD parted from a branch, given the names that the branch may go by.
    fn merge_base(&self, names: &[String]) -> Result<String, Error>;

    /// The paths that differ between `commit` and the working tree, or the index if `is_staged`.
    fn changes(&self, commit: Option<&str>, is_staged: bool) -> Result<Vec<PathChange>, Error>;

    /// The bytes of a file, or `None` if the revision has no such file.
    fn file(&self, revision: Revision, path: &Path) -> Result<Option<Vec<u8>>, Error>;

    /// The pull request that brought `line` into the file, if history suggests one.
    fn pull_request_of(&self, path: &Path, line: &str) -> Option<u64>;

    /// The path of a file as the repository knows it.
    fn path_of(&self, location: &Location) -> Result<PathBuf, Error> {
        let real = disk::real_path(&location.absolute);
        let outside = |_| {
            let cause = format!("outside the repository at {}", self.root().display());
            Error::in_file(&location.path, cause)
        };
        Ok(real.strip_prefix(self.root()).map_err(outside)?.to_owned())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Revision<'a> {
    Index,
    Commit(&'a str),
}

/// A file that a change added (no `from`), deleted (no `to`), renamed or edited.
#[derive(Clone)]
pub(crate) struct PathChange {
    pub from: Option<PathBuf>,
    pub to: Option<PathBuf>,
}
