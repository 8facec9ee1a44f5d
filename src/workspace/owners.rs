//! Which changelog belongs to which package.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Input, Workspace, discover};
use crate::model::fragments::file_name;

impl Workspace {
    /// The folder whose changes go in `changelog`: its own, or the one around `docs` or `debian`.
    pub fn package_of(&self, changelog: &Path) -> PathBuf {
        let own = changelog.parent().unwrap_or(changelog);
        let root = super::repository_root(changelog).unwrap_or(Path::new(""));
        let is_aside = |folder: &&Path| {
            let name = file_name(folder);
            name == "debian" || name.starts_with('.') || discover::is_for_documents(name)
        };
        let below_root = own.ancestors().take_while(|folder| *folder != root);
        // A translation of the documents may be one folder further down, as in `doc/en`.
        let aside = below_root.take(2).filter(is_aside).last();
        aside.and_then(Path::parent).unwrap_or(own).to_owned()
    }

    /// The first changelog among the inputs for each package, by the package's folder.
    pub fn changelogs_by_package(&self) -> BTreeMap<PathBuf, PathBuf> {
        let mut changelogs = BTreeMap::new();
        for input in &self.inputs {
            let path = &input.location.absolute;
            if input.location.part.folder().is_none() && matches!(self.load(input), Ok(Some(_))) {
                let package = self.package_of(path);
                changelogs.entry(package).or_insert_with(|| path.clone());
            }
        }
        changelogs
    }

    /// The fragments that the change adds or edits, whether or not the command was given them.
    pub fn fragments_in_change(&self) -> Vec<Input> {
        let touched = self.review.comparison.iter().flat_map(|it| it.touched());
        let inputs = touched.filter_map(|path| self.found(&path).ok()?);
        inputs
            .filter(|input| input.location.part.folder().is_some())
            .collect()
    }
}
