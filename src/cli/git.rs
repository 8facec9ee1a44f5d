//! What a file was before a change, from the `git` program. Nothing here writes or uses the network.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::args::Inputs;
use super::target::Target;
use super::terminal::Failure;
use super::{ci, discover, disk};
use crate::text::Source;

pub(super) struct Repository {
    pub root: PathBuf,
}

/// A base commit, and the paths that differ from it in the working tree or the index.
pub(super) struct Comparison {
    pub repository: Repository,
    pub is_staged: bool,
    /// pre-commit passes an unchanged file only under `--all-files`, which asks for all of it.
    pub checks_unchanged: bool,
    /// `None` before the first commit.
    commit: Option<String>,
    changes: Vec<PathChange>,
}

struct PathChange {
    from: Option<String>,
    to: Option<String>,
}

impl Repository {
    pub fn around(path: &Path) -> Result<Self, Failure> {
        let absolute = disk::absolute(path);
        let folder = absolute
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(Path::new("."));
        // In a hook, git names the repository relative to the current folder, so that must not change.
        let folder = if std::env::var_os("GIT_DIR").is_some() {
            Path::new(".")
        } else {
            folder
        };
        let found = Self {
            root: folder.to_owned(),
        }
        .run(&["rev-parse", "--show-toplevel"])?;
        let root = found.map_err(|reason| {
            Failure::in_file(path, reason).help("run `git init`, or leave out --since and --staged")
        })?;
        let root = PathBuf::from(String::from_utf8_lossy(&root).trim_end_matches('\n'));
        Ok(Self {
            root: root.canonicalize().unwrap_or(root),
        })
    }

    /// The outer error is that git could not be run, and the inner one is what it said.
    fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Result<Vec<u8>, String>, Failure> {
        let mut git = Command::new("git");
        git.current_dir(&self.root)
            .arg("--literal-pathspecs")
            .args(arguments)
            .env("GIT_OPTIONAL_LOCKS", "0")
            .stdin(Stdio::null());
        let output = git.output().map_err(|error| match error.kind() {
            ErrorKind::NotFound => Failure::new("`git` was not found")
                .help("install git, or leave out --since and --staged"),
            _ => Failure::new(format!("cannot run `git`: {error}")),
        })?;
        let said = || {
            String::from_utf8_lossy(&output.stderr)
                .trim()
                .trim_start_matches("fatal: ")
                .to_owned()
        };
        Ok(if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(said())
        })
    }

    fn bytes(&self, arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        self.run(arguments)?
            .map_err(|reason| Failure::new(format!("`git {}` failed: {reason}", arguments[0])))
    }

    /// What a command prints, if it succeeds.
    pub fn ask(&self, arguments: &[&str]) -> Option<String> {
        Some(
            String::from_utf8_lossy(&self.bytes(arguments).ok()?)
                .trim_end()
                .to_owned(),
        )
    }

    fn commit(&self, name: &str) -> Option<String> {
        self.ask(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{name}^{{commit}}"),
        ])
    }

    fn merge_base(&self, since: &str) -> Result<String, Failure> {
        let names = if since == "auto" {
            ci::base()?
        } else {
            vec![since.to_owned()]
        };
        let is_shallow = || {
            self.ask(&["rev-parse", "--is-shallow-repository"])
                .as_deref()
                == Some("true")
        };
        let deepen = "run `git fetch --unshallow`, or check out with `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)";
        let Some(commit) = names.iter().find_map(|name| self.commit(name)) else {
            let branch = names[0]
                .strip_prefix("origin/")
                .filter(|branch| !branch.starts_with('-'));
            let fetch = branch.map_or("git fetch origin".to_owned(), |branch| {
                format!("git fetch origin {branch}:refs/remotes/origin/{branch}")
            });
            let failure = Failure::new(format!("unknown git ref `{}`", names[0]))
                .help(format!("check its spelling, or run `{fetch}`"));
            return Err(if is_shallow() {
                failure.help(format!("the history is also shallow: {deepen}"))
            } else {
                failure
            });
        };
        self.ask(&["merge-base", &commit, "HEAD"])
            .ok_or_else(|| match is_shallow() {
                true => Failure::new(format!(
                    "the history is too shallow to find the merge base with `{}`",
                    names[0]
                ))
                .help(deepen),
                false => Failure::new(format!("HEAD shares no history with `{}`", names[0]))
                    .help("`git branch --all` lists other bases"),
            })
    }

    /// The path as git knows it.
    pub fn path_of(&self, file: &Target) -> Result<String, Failure> {
        let real = file.real_path();
        if !real.starts_with(&self.root) {
            return Err(Failure::in_file(
                &file.path,
                format!("outside the repository at {}", self.root.display()),
            ));
        }
        Ok(disk::relative(&real, &self.root))
    }

    /// The file that `listing` names, if it names one. `field` says where its object's hash is.
    fn blob(
        &self,
        file: &Target,
        listing: &[&str],
        field: usize,
    ) -> Result<Option<Source>, Failure> {
        let listed = self.bytes(listing)?;
        let listed = String::from_utf8_lossy(&listed);
        if listed.matches('\0').count() > 1 {
            return Err(
                Failure::in_file(&file.path, "has an unresolved merge conflict")
                    .help("resolve it and `git add` the file"),
            );
        }
        let Some(hash) = listed.split([' ', '\t']).nth(field) else {
            return Ok(None);
        };
        let shown = PathBuf::from(format!("{} (in git)", file.path.display()));
        disk::decode(&shown, self.bytes(&["cat-file", "blob", hash])?).map(Some)
    }
}

impl Comparison {
    /// The comparison that `inputs` ask for, in the repository around `path`.
    pub fn of(inputs: &Inputs, path: &Path) -> Result<Option<Self>, Failure> {
        if inputs.since.is_none() && !inputs.staged && !inputs.pre_commit {
            return Ok(None);
        }
        let repository = Repository::around(path)?;
        let range_start = std::env::var("PRE_COMMIT_FROM_REF")
            .ok()
            .filter(|_| inputs.pre_commit);
        let commit = match inputs.since.as_ref().or(range_start.as_ref()) {
            Some(since) => Some(repository.merge_base(since)?),
            None => repository.commit("HEAD"),
        };
        let mut diff = vec![
            "diff",
            "--name-status",
            "-z",
            "--find-renames",
            "--no-ext-diff",
            "--no-relative",
        ];
        diff.extend(
            inputs
                .staged
                .then_some("--cached")
                .into_iter()
                .chain(commit.as_deref())
                .chain(["--"]),
        );
        let listed = repository.bytes(&diff)?;
        let mut fields = listed
            .split(|&byte| byte == 0)
            .map(|field| String::from_utf8_lossy(field).into_owned());
        let mut changes = Vec::new();
        while let (Some(status), Some(path)) = (fields.next(), fields.next()) {
            changes.push(match status.chars().next() {
                Some('R' | 'C') => PathChange {
                    from: Some(path),
                    to: fields.next(),
                },
                Some('A') => PathChange {
                    from: None,
                    to: Some(path),
                },
                Some('D') => PathChange {
                    from: Some(path),
                    to: None,
                },
                _ => PathChange {
                    from: Some(path.clone()),
                    to: Some(path),
                },
            });
        }
        Ok(Some(Self {
            repository,
            is_staged: inputs.staged,
            checks_unchanged: inputs.pre_commit,
            commit,
            changes,
        }))
    }

    /// The file at the base, under whatever name it had. One that did not exist is empty.
    pub fn base(&self, file: &Target) -> Result<Source, Failure> {
        let Some(commit) = &self.commit else {
            return Ok(Source::new(String::new()));
        };
        let path = self.repository.path_of(file)?;
        let renamed = self
            .changes
            .iter()
            .find(|change| change.to.as_ref() == Some(&path))
            .and_then(|change| change.from.as_ref());
        // git sees no rename if the new name is untracked, or if much of the text changed too.
        let deleted = self
            .changes
            .iter()
            .filter(|change| change.to.is_none())
            .filter_map(|change| change.from.as_ref());
        let deleted = deleted.filter(|old| discover::is_changelog(Path::new(old)));
        for name in [renamed.unwrap_or(&path)]
            .into_iter()
            .chain(deleted.take(1))
        {
            if let Some(source) =
                self.repository
                    .blob(file, &["ls-tree", "-z", commit, "--", name], 2)?
            {
                return Ok(source);
            }
        }
        Ok(Source::new(String::new()))
    }

    pub fn staged(&self, file: &Target) -> Result<Option<Source>, Failure> {
        self.repository.blob(
            file,
            &[
                "ls-files",
                "--stage",
                "-z",
                "--",
                &self.repository.path_of(file)?,
            ],
            1,
        )
    }

    /// Every path that the change touches, from the root of the file system.
    pub fn touched(&self) -> impl Iterator<Item = PathBuf> {
        self.changes
            .iter()
            .flat_map(|change| [&change.from, &change.to])
            .flatten()
            .map(|path| self.repository.root.join(path))
    }

    /// Staged changelogs under `folder` that a search of the working tree would miss.
    pub fn only_in_index(&self, folder: &Path) -> Vec<PathBuf> {
        let (folder, here) = (
            folder.canonicalize().unwrap_or_default(),
            Path::new(".").canonicalize().unwrap_or_default(),
        );
        let paths = self
            .changes
            .iter()
            .filter(|_| self.is_staged)
            .filter_map(|change| Some(self.repository.root.join(change.to.as_ref()?)));
        let missing = paths.filter(|path| {
            path.starts_with(&folder) && discover::is_changelog(path) && !path.exists()
        });
        missing
            .map(|path| disk::relative(&path, &here).into())
            .collect()
    }
}
