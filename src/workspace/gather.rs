//! Gathers the changelogs that a command works on, from its paths and the change under review.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::discover::{self, Search};
use super::{Comparison, Input, Scope, Workspace, disk};
use crate::model::{Error, Location};
use crate::threads::side_by_side;

#[derive(Default)]
struct Gathered {
    inputs: Vec<Input>,
    real_paths: FxHashSet<PathBuf>,
    unsearched: Vec<Error>,
}

impl Gathered {
    /// A file that is named twice, or reached through a link, is still one file to rewrite.
    fn add(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            if self
                .real_paths
                .insert(disk::real_path(&input.location.absolute))
            {
                self.inputs.push(input);
            }
        }
    }

    /// It takes a whole search to say that there is no changelog, or that none links to a
    /// document which the change touches.
    fn needs_whole_search(&self, comparison: &Comparison) -> bool {
        let mut documents = comparison
            .touched()
            .filter(|it| discover::may_be_linked_to(it));
        self.inputs.is_empty() || documents.any(|path| !self.real_paths.contains(&path))
    }
}

impl Workspace {
    /// Takes the files of `paths`, and the changelogs in its folders, as the inputs.
    /// Gives the errors of the folders that could not be searched, which stop nothing else.
    pub fn gather(&mut self, paths: &[PathBuf], scope: Option<Scope>) -> Result<Vec<Error>, Error> {
        // What is staged is in a folder with a change, so most folders need not be searched.
        let is_narrowed = scope == Some(Scope::Staged) && !self.review.needs_every_changelog;
        let search_all = |is_narrowed: bool| -> Vec<Option<Search>> {
            let search = if is_narrowed {
                discover::near_top
            } else {
                discover::under
            };
            paths
                .iter()
                .map(|path| path.is_dir().then(|| search(path)))
                .collect()
        };
        // The folders are searched while git says what has changed.
        let (searches, compared) = match scope.zip(paths.first()) {
            Some((scope, first)) => {
                side_by_side(|| search_all(is_narrowed), || self.compare(scope, first))
            }
            None => (search_all(false), Ok(())),
        };
        compared?;
        let comparison = self.review.comparison.as_ref();
        let mut gathered = match comparison.filter(|_| is_narrowed) {
            Some(comparison) => {
                let widened = searches.into_iter().zip(paths).map(|(search, path)| {
                    Some(search?.widened(path, comparison.touched_folders(path)))
                });
                let near = self.gathered(paths, widened.collect())?;
                match near.needs_whole_search(comparison) {
                    true => self.gathered(paths, search_all(false))?,
                    false => near,
                }
            }
            None => self.gathered(paths, searches)?,
        };
        if let Some(comparison) = comparison {
            let deleted = self.deleted(comparison, paths, &gathered.inputs)?;
            gathered.inputs.extend(deleted);
        }
        self.inputs = gathered.inputs;
        Ok(gathered.unsearched)
    }

    /// Each of `paths` that is a folder has its place in `searches` filled.
    fn gathered(
        &self,
        paths: &[PathBuf],
        searches: Vec<Option<Search>>,
    ) -> Result<Gathered, Error> {
        let comparison = self.review.comparison.as_ref();
        // pre-commit chooses a file by its name alone, as a search does.
        let is_chosen_by_name = comparison.is_some_and(|known| known.scope == Scope::PreCommit);
        let mut gathered = Gathered::default();
        for (path, search) in paths.iter().zip(searches) {
            if let Some(mut search) = search {
                let only_in_git = comparison
                    .iter()
                    .flat_map(|it| it.not_in_working_tree(path));
                for found in search.paths.into_iter().chain(only_in_git) {
                    gathered.add(self.found(&found)?);
                }
                gathered.add(self.fragments_under(path, &search.folders)?);
                gathered.unsearched.append(&mut search.errors);
            } else if is_chosen_by_name {
                gathered.add(self.for_a_hook(path)?);
            } else {
                gathered.add(self.with_companions(self.named(path)?)?);
            }
        }
        Ok(gathered)
    }

    /// The changelogs in the folders of `paths` that the change deletes, and does not rename.
    fn deleted(
        &self,
        comparison: &Comparison,
        paths: &[PathBuf],
        others: &[Input],
    ) -> Result<Vec<Input>, Error> {
        let others: Vec<&Location> = others.iter().map(|input| &input.location).collect();
        let folders = paths.iter().filter(|path| path.is_dir());
        let mut deleted = Vec::new();
        for path in folders.flat_map(|folder| comparison.deleted_under(folder)) {
            let input = self
                .found(&path)?
                .filter(|input| input.location.part.is_changelog())
                .filter(|input| !comparison.is_continued(&input.location, &others));
            deleted.extend(input.map(Input::into_deleted));
        }
        Ok(deleted)
    }
}
