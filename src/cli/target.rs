//! The files of a run: which they are, how each is loaded, and where its new text goes.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::args::Inputs;
use super::git::Comparison;
use super::project::{Project, Projects};
use super::terminal::{self, Failure};
use super::{Status, discover, disk};
use crate::text::Source;

pub(super) struct Target {
    /// As the user named it.
    pub path: PathBuf,
    pub absolute: PathBuf,
    pub project: Arc<Project>,
    /// Standard input, which can be read only once.
    piped: Option<String>,
    is_named: bool,
}

pub(super) struct Targets {
    pub files: Vec<Target>,
    pub comparison: Option<Comparison>,
    /// `Failed` if a folder could not be searched.
    pub status: Status,
}

pub(super) struct Loaded {
    pub source: Source,
    pub base: Option<Source>,
}

impl Targets {
    pub fn of(inputs: &Inputs, projects: &mut Projects) -> Result<Self, Failure> {
        let here = [PathBuf::from(".")];
        let paths = if inputs.paths.is_empty() && inputs.stdin_filename.is_none() {
            &here
        } else {
            &inputs.paths[..]
        };
        let is_piped = paths.is_empty() || paths.iter().any(|path| path == Path::new("-"));
        if is_piped && (paths.len() > 1 || inputs.staged) {
            return Err(Failure::new(
                "standard input cannot be read together with other files or with --staged",
            ));
        }
        let first = if is_piped {
            inputs.stdin_filename.as_ref()
        } else {
            paths.first()
        };
        let comparison = Comparison::of(inputs, first.map_or(Path::new("."), PathBuf::as_path))?;
        if is_piped {
            let file = Target::piped(inputs.stdin_filename.clone(), projects)?;
            return Ok(Self {
                files: vec![file],
                comparison,
                status: Status::Clean,
            });
        }

        let mut targets = Self {
            files: Vec::new(),
            comparison,
            status: Status::Clean,
        };
        for path in paths {
            if path.is_dir() {
                targets.search(path, projects)?;
            } else if inputs.pre_commit {
                // pre-commit chose the file by its name alone, as a search does.
                targets.add_found(path, projects)?;
            } else {
                targets.files.push(Target::named(path, projects)?);
            }
        }
        // A file that is named twice, or reached through a link, is still one file to rewrite.
        let mut seen = FxHashSet::default();
        targets.files.retain(|file| seen.insert(file.real_path()));
        if targets.files.is_empty() && !inputs.pre_commit {
            terminal::note(
                "warning: no changelog was found; name one to read it whatever it is called\n",
            );
        }
        Ok(targets)
    }

    fn search(&mut self, folder: &Path, projects: &mut Projects) -> Result<(), Failure> {
        let staged: Vec<PathBuf> = self
            .comparison
            .iter()
            .flat_map(|comparison| comparison.only_in_index(folder))
            .collect();
        for found in discover::under(folder)
            .into_iter()
            .chain(staged.into_iter().map(Ok))
        {
            match found {
                Ok(path) => self.add_found(&path, projects)?,
                Err(failure) => self.status = failure.report(),
            }
        }
        Ok(())
    }

    fn add_found(&mut self, path: &Path, projects: &mut Projects) -> Result<(), Failure> {
        let file = Target {
            is_named: false,
            ..Target::named(path, projects)?
        };
        let is_excluded = file
            .project
            .settings
            .exclude
            .iter()
            .any(|glob| glob.matches(file.project.relative(&file.absolute)));
        self.files.extend((!is_excluded).then_some(file));
        Ok(())
    }

    /// Loads each file and does `work` on it, in parallel. Failures are reported, in the files' order.
    pub fn each<T: Send>(
        &self,
        work: impl Fn(&Target, Loaded) -> Result<T, Failure> + Sync,
    ) -> (Vec<T>, Status) {
        let one = |file: &Target| {
            file.load(self.comparison.as_ref())?
                .map(|loaded| work(file, loaded))
                .transpose()
        };
        // Starting threads takes longer than checking one small file.
        let results: Vec<_> = match &self.files[..] {
            [only] => vec![one(only)],
            files => {
                // The largest go first, so that no thread is left alone with one at the end.
                let mut queue: Vec<_> = files.iter().enumerate().collect();
                queue.sort_by_cached_key(|(_, file)| {
                    Reverse(file.path.metadata().map_or(0, |found| found.len()))
                });
                let mut results: Vec<_> = queue
                    .into_iter()
                    .par_bridge()
                    .map(|(at, file)| (at, one(file)))
                    .collect();
                results.sort_by_key(|&(at, _)| at);
                results.into_iter().map(|(_, result)| result).collect()
            }
        };
        let mut status = self.status;
        let done = results
            .into_iter()
            .filter_map(|result| {
                result
                    .map_err(|failure| status = failure.report())
                    .ok()
                    .flatten()
            })
            .collect();
        (done, status)
    }
}

impl Target {
    pub fn named(path: &Path, projects: &mut Projects) -> Result<Self, Failure> {
        let absolute = disk::absolute(path);
        Ok(Self {
            path: path.to_owned(),
            project: projects.of(&absolute)?,
            absolute,
            piped: None,
            is_named: true,
        })
    }

    pub fn piped(name: Option<PathBuf>, projects: &mut Projects) -> Result<Self, Failure> {
        let path = name.unwrap_or_else(|| "-".into());
        let source = disk::read_from(&path, io::stdin().lock(), 0)?;
        Ok(Self {
            piped: Some(source.saved().to_owned()),
            ..Self::named(&path, projects)?
        })
    }

    /// The one changelog that a command is about: the one named, or the nearest.
    pub fn single(path: Option<&Path>, projects: &mut Projects) -> Result<Self, Failure> {
        match path {
            Some(path) if path == Path::new("-") => Self::piped(None, projects),
            Some(path) if !path.is_dir() => Self::named(path, projects),
            _ => {
                let folder = path.unwrap_or(Path::new("."));
                let found: Vec<PathBuf> = discover::under(folder).into_iter().flatten().collect();
                let depth = found.first().map(|path| path.components().count());
                let nearest: Vec<&PathBuf> = found
                    .iter()
                    .filter(|path| Some(path.components().count()) == depth)
                    .collect();
                let is_usual = |path: &&&PathBuf| {
                    path.file_name()
                        .is_some_and(|name| name.eq_ignore_ascii_case("changelog.md"))
                };
                match (
                    &nearest[..],
                    &nearest.iter().filter(is_usual).collect::<Vec<_>>()[..],
                ) {
                    ([], _) => {
                        Err(Failure::in_file(folder, "no changelog was found").help("name one"))
                    }
                    ([only], _) | (_, &[only]) => Self::named(only, projects),
                    ([first, second, ..], _) => Err(Failure::new(format!(
                        "both {} and {} are changelogs",
                        first.display(),
                        second.display()
                    ))
                    .help("name one")),
                }
            }
        }
    }

    pub fn is_piped(&self) -> bool {
        self.piped.is_some()
    }

    pub fn real_path(&self) -> PathBuf {
        self.absolute
            .canonicalize()
            .unwrap_or_else(|_| self.absolute.clone())
    }

    pub fn read(&self) -> Result<Source, Failure> {
        self.piped
            .clone()
            .map_or_else(|| disk::read(&self.path), |text| Ok(Source::new(text)))
    }

    /// `None` for a file that turns out to be no business of this run.
    pub fn load(&self, comparison: Option<&Comparison>) -> Result<Option<Loaded>, Failure> {
        let source = match comparison.filter(|comparison| comparison.is_staged) {
            None => self.read()?,
            Some(comparison) => match comparison.staged(self)? {
                Some(source) => source,
                None if self.is_named => {
                    return Err(
                        Failure::in_file(&self.path, "not in the index").help("`git add` it")
                    );
                }
                None => return Ok(None),
            },
        };
        if !self.is_named && discover::is_namesake(&self.path, source.text()) {
            return Ok(None);
        }
        let mut base = comparison
            .map(|comparison| comparison.base(self))
            .transpose()?;
        base.take_if(|base| {
            comparison.is_some_and(|comparison| comparison.checks_unchanged)
                && base.text() == source.text()
        });
        Ok(Some(Loaded { source, base }))
    }

    /// Replaces the file, which held `before`. Text from the index goes to the working tree.
    pub fn write(&self, before: &Source, after: &Source, is_staged: bool) -> Result<(), Failure> {
        if !is_staged {
            return disk::replace(&self.path, Some(before.saved()), after.saved());
        }
        let working = self.read()?;
        if working.text() != before.text() {
            return Err(Failure::in_file(
                &self.path,
                "not written: it has changes that are not staged",
            )
            .help("stage them, or use `--since HEAD`"));
        }
        // git may have converted the line endings on the way into the index.
        let text = if working.saved() == before.saved() {
            after.saved().to_owned()
        } else {
            working.with_own_newlines(after.saved())
        };
        disk::replace(&self.path, Some(working.saved()), &text)
    }
}
