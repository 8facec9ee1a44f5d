//! The changelogs that a command works on: which they are, and how each is loaded and saved.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::{Comparison, Scope, Workspace, discover, disk};
use crate::document::Document;
use crate::model::{Error, Location};
use crate::text::Source;

pub(crate) struct Input {
    pub location: Location,
    /// Standard input, which can be read only once.
    piped: Option<String>,
    /// The user asked for this very file. Otherwise only its name suggests a changelog.
    is_named: bool,
    kept: OnceLock<Result<Option<Loaded>, Error>>,
}

/// A changelog, and what it was before the change under review.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub document: Arc<Document>,
    pub base: Option<Arc<Document>>,
}

impl Workspace {
    pub fn named(&self, path: &Path) -> Result<Input, Error> {
        Ok(Input {
            location: self.locate(path)?,
            piped: None,
            is_named: true,
            kept: OnceLock::new(),
        })
    }

    pub fn piped(&self, name: Option<&Path>) -> Result<Input, Error> {
        let path = name.unwrap_or(Path::new("-"));
        let source = disk::read_from(path, io::stdin().lock(), 0)?;
        Ok(Input {
            piped: Some(source.saved().to_owned()),
            ..self.named(path)?
        })
    }

    /// The one changelog that a command is about: the one named, or the nearest.
    pub fn single(&self, path: Option<&Path>) -> Result<Input, Error> {
        match path {
            Some(path) if path == Path::new("-") => self.piped(None),
            Some(path) if !path.is_dir() => self.named(path),
            folder => self.named(&discover::nearest(folder.unwrap_or(Path::new(".")))?),
        }
    }

    /// Takes the files of `paths`, and the changelogs in its folders, as the inputs.
    /// Gives the errors of the folders that could not be searched, which stop nothing else.
    pub fn gather(&mut self, paths: &[PathBuf]) -> Result<Vec<Error>, Error> {
        let comparison = self.review.comparison.as_ref();
        // pre-commit chooses a file by its name alone, as a search does.
        let is_chosen_by_name = comparison.is_some_and(|known| known.scope == Scope::PreCommit);
        let (mut inputs, mut unsearched) = (Vec::new(), Vec::new());
        for path in paths {
            if path.is_dir() {
                let mut search = discover::under(path);
                search.paths.extend(
                    comparison
                        .iter()
                        .flat_map(|known| known.only_in_index(path)),
                );
                for found in &search.paths {
                    inputs.extend(self.found(found)?);
                }
                unsearched.append(&mut search.errors);
            } else if is_chosen_by_name {
                inputs.extend(self.found(path)?);
            } else {
                inputs.push(self.named(path)?);
            }
        }
        // A file that is named twice, or reached through a link, is still one file to rewrite.
        let mut seen = FxHashSet::default();
        inputs.retain(|input| seen.insert(disk::real_path(&input.location.absolute)));
        self.inputs = inputs;
        Ok(unsearched)
    }

    /// `None` for a file that the settings exclude.
    fn found(&self, path: &Path) -> Result<Option<Input>, Error> {
        let input = Input {
            is_named: false,
            ..self.named(path)?
        };
        let globs = &input.location.settings().exclude;
        let is_excluded = globs
            .iter()
            .any(|glob| glob.matches(input.location.in_project()));
        Ok((!is_excluded).then_some(input))
    }

    /// `None` for a file that turns out to be no business of this run.
    pub fn load(&self, input: &Input) -> Result<Option<Loaded>, Error> {
        let load = || input.load(self.review.comparison.as_ref());
        // Whether a change has an entry is a question about every file, so then they are kept.
        if self.review.requires_entry {
            return input.kept.get_or_init(load).clone();
        }
        load()
    }

    /// Replaces the file, which held `before`. Text from the index goes to the working tree.
    pub fn save(&self, before: &Document, after: &Document) -> Result<(), Error> {
        let path = before.path();
        let comparison = self.review.comparison.as_ref();
        if comparison.is_none_or(|comparison| comparison.scope != Scope::Staged) {
            return disk::replace(path, Some(before.contents()), after.contents());
        }
        let working = disk::read(path)?;
        if working.text() != before.source.text() {
            return Err(before
                .error("not written: it has changes that are not staged")
                .help("stage them, or use `--since HEAD`"));
        }
        // git may have converted the line endings on the way into the index.
        let text = if working.saved() == before.contents() {
            after.contents().to_owned()
        } else {
            working.with_own_newlines(after.contents())
        };
        disk::replace(path, Some(working.saved()), &text)
    }
}

impl Input {
    pub fn is_piped(&self) -> bool {
        self.piped.is_some()
    }

    /// The changelog as it is now, with no comparison.
    pub fn open(&self) -> Result<Document, Error> {
        Document::new(self.location.clone(), self.read()?)
    }

    fn read(&self) -> Result<Source, Error> {
        match &self.piped {
            Some(text) => Ok(Source::new(text.clone())),
            None => disk::read(&self.location.path),
        }
    }

    fn load(&self, comparison: Option<&Comparison>) -> Result<Option<Loaded>, Error> {
        let source = match comparison {
            Some(comparison) if comparison.scope == Scope::Staged => {
                self.read_staged(comparison)?
            }
            _ => Some(self.read()?),
        };
        let is_namesake = |source: &Source| {
            !self.is_named && discover::is_namesake(&self.location.path, source.text())
        };
        let Some(source) = source.filter(|source| !is_namesake(source)) else {
            return Ok(None);
        };
        let document = Arc::new(Document::new(self.location.clone(), source)?);
        let Some(comparison) = comparison else {
            return Ok(Some(Loaded {
                document,
                base: None,
            }));
        };
        let base = comparison.base(&self.location)?;
        crate::document::check_length(&self.location.path, &base)?;
        // pre-commit passes an unchanged file only under `--all-files`, which asks for all of it.
        let is_wanted_whole =
            comparison.scope == Scope::PreCommit && base.text() == document.source.text();
        let base = (!is_wanted_whole).then(|| Arc::new(document.with_source(base)));
        Ok(Some(Loaded { document, base }))
    }

    fn read_staged(&self, comparison: &Comparison) -> Result<Option<Source>, Error> {
        let source = comparison.staged(&self.location)?;
        if source.is_none() && self.is_named {
            return Err(
                Error::in_file(&self.location.path, "not in the index").help("`git add` it")
            );
        }
        Ok(source)
    }
}
