//! A repository that is read through the `git` program.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::blame::Blame;
use super::repository::{PathChange, Repository, Revision};
use super::{disk, locked};
use crate::model::Error;

const DEEPEN: &str = "run `git fetch --unshallow`, or check out with `fetch-depth: 0` (GitHub) \
    or `GIT_DEPTH: 0` (GitLab)";

pub(super) struct Git {
    program: Program,
    remote: OnceLock<Option<String>>,
    blames: Mutex<FxHashMap<PathBuf, Option<Blame>>>,
}

/// The `git` program, as it is run in one folder.
pub(super) struct Program {
    folder: PathBuf,
}

impl Git {
    pub fn at(root: PathBuf) -> Self {
        Self {
            program: Program { folder: root },
            remote: OnceLock::new(),
            blames: Mutex::default(),
        }
    }

    pub fn around(path: &Path) -> Result<Self, Error> {
        let absolute = disk::absolute(path);
        // A hook is given its repository relative to the current folder, so that must not change.
        let is_in_hook = std::env::var_os("GIT_DIR").is_some();
        let nearest = absolute.ancestors().find(|folder| folder.is_dir());
        let folder = nearest.filter(|_| !is_in_hook).unwrap_or(Path::new("."));
        let program = Program {
            folder: folder.to_owned(),
        };
        let printed = program
            .run(&["rev-parse", "--show-toplevel"])?
            .map_err(|reason| {
                Error::in_file(path, reason)
                    .help("run `git init`, or leave out --since and --staged")
            })?;
        let root = PathBuf::from(String::from_utf8_lossy(&printed).trim_end_matches('\n'));
        Ok(Self::at(disk::real_path(&root)))
    }

    fn commit(&self, name: &str) -> Option<String> {
        let commit = format!("{name}^{{commit}}");
        self.program.ask(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &commit,
        ])
    }

    fn is_shallow(&self) -> bool {
        self.program
            .ask(&["rev-parse", "--is-shallow-repository"])
            .as_deref()
            == Some("true")
    }

    fn unknown_ref(&self, name: &str) -> Error {
        let branch = name
            .strip_prefix("origin/")
            .filter(|branch| !branch.starts_with('-'));
        let fetch = match branch {
            Some(branch) => format!("git fetch origin {branch}:refs/remotes/origin/{branch}"),
            None => "git fetch origin".to_owned(),
        };
        let error = Error::new(format!("unknown git ref `{name}`"))
            .help(format!("check its spelling, or run `{fetch}`"));
        if self.is_shallow() {
            return error.help(format!("the history is also shallow: {DEEPEN}"));
        }
        error
    }

    fn no_merge_base(&self, name: &str) -> Error {
        if self.is_shallow() {
            let cause = format!("the history is too shallow to find the merge base with `{name}`");
            return Error::new(cause).help(DEEPEN);
        }
        Error::new(format!("HEAD shares no history with `{name}`"))
            .help("`git branch --all` lists other bases")
    }
}

impl Repository for Git {
    fn root(&self) -> &Path {
        &self.program.folder
    }

    /// In a fork's clone, `origin` is the fork and `upstream` is the project.
    fn remote(&self) -> Option<String> {
        let url_of = |name: &str| {
            self.program
                .ask(&["config", "--get", &format!("remote.{name}.url")])
        };
        self.remote
            .get_or_init(|| url_of("upstream").or_else(|| url_of("origin")))
            .clone()
    }

    fn head(&self) -> Option<String> {
        self.commit("HEAD")
    }

    fn merge_base(&self, names: &[String]) -> Result<String, Error> {
        let likeliest = names.first().map_or("", String::as_str);
        let commit = names.iter().find_map(|name| self.commit(name));
        let commit = commit.ok_or_else(|| self.unknown_ref(likeliest))?;
        let base = self.program.ask(&["merge-base", &commit, "HEAD"]);
        base.ok_or_else(|| self.no_merge_base(likeliest))
    }

    fn changes(&self, commit: Option<&str>, is_staged: bool) -> Result<Vec<PathChange>, Error> {
        let mut diff = vec![
            "diff",
            "--name-status",
            "-z",
            "--find-renames",
            "--no-ext-diff",
            "--no-relative",
        ];
        diff.extend(is_staged.then_some("--cached"));
        diff.extend(commit);
        diff.push("--");
        let listed = self.program.bytes(&diff)?;
        let mut fields = listed.split(|&byte| byte == 0);
        let path_in = |field: &[u8]| PathBuf::from(&*String::from_utf8_lossy(field));
        let mut changes = Vec::new();
        while let (Some(status), Some(field)) = (fields.next(), fields.next()) {
            let path = Some(path_in(field));
            let (from, to) = match status.first() {
                Some(b'R' | b'C') => (path, fields.next().map(path_in)),
                Some(b'A') => (None, path),
                Some(b'D') => (path, None),
                _ => (path.clone(), path),
            };
            changes.push(PathChange { from, to });
        }
        Ok(changes)
    }

    fn file(&self, revision: Revision, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        let (listing, hash_field) = match revision {
            Revision::Index => (["ls-files", "--stage", "-z", "--"], 1),
            Revision::Commit(commit) => (["ls-tree", "-z", commit, "--"], 2),
        };
        let arguments = [&listing.map(OsStr::new)[..], &[path.as_os_str()]].concat();
        let listed = self.program.bytes(&arguments)?;
        let listed = String::from_utf8_lossy(&listed);
        if listed.matches('\0').count() > 1 {
            return Err(Error::in_file(path, "has an unresolved merge conflict")
                .help("resolve it and `git add` the file"));
        }
        let hash = listed.split([' ', '\t']).nth(hash_field);
        hash.map(|hash| self.program.bytes(&["cat-file", "blob", hash]))
            .transpose()
    }

    fn pull_request_of(&self, path: &Path, line: &str) -> Option<u64> {
        let mut blames = locked(&self.blames);
        let blame = blames
            .entry(path.to_owned())
            .or_insert_with(|| Blame::of(&self.program, path));
        blame.as_ref()?.pull_request(&self.program, line)
    }
}

impl Program {
    /// The outer error is that git could not be run, and the inner one is what it said.
    fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Result<Vec<u8>, String>, Error> {
        let output = Command::new("git")
            .current_dir(&self.folder)
            .arg("--literal-pathspecs")
            .args(arguments)
            .env("GIT_OPTIONAL_LOCKS", "0")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => Error::new("`git` was not found")
                    .help("install git, or leave out --since and --staged"),
                _ => Error::new(format!("cannot run `git`: {error}")),
            })?;
        if output.status.success() {
            return Ok(Ok(output.stdout));
        }
        let said = String::from_utf8_lossy(&output.stderr);
        Ok(Err(said.trim().trim_start_matches("fatal: ").to_owned()))
    }

    fn bytes(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, Error> {
        let command = arguments[0].as_ref().display();
        self.run(arguments)?
            .map_err(|reason| Error::new(format!("`git {command}` failed: {reason}")))
    }

    /// What a command prints, if it succeeds.
    pub fn ask(&self, arguments: &[impl AsRef<OsStr>]) -> Option<String> {
        Some(
            String::from_utf8_lossy(&self.bytes(arguments).ok()?)
                .trim_end()
                .to_owned(),
        )
    }
}
