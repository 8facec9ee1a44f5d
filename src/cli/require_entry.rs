//! `--require-entry`, which is about all the files of a run together.

use std::path::Path;

use super::discover;
use super::target::{Loaded, Target, Targets};
use super::terminal::Failure;
use crate::analysis::change::Change;
use crate::engine;
use crate::model::Parsed;

/// The first changelog, if the change needs an entry and adds none to any of them.
pub(super) fn lacks_entry(targets: &Targets) -> Result<Option<&Path>, Failure> {
    let (Some(comparison), Some(first)) = (&targets.comparison, targets.files.first()) else {
        return Err(Failure::new("`--require-entry` needs a changelog").help("name one"));
    };
    let is_exempt = |path: &Path| {
        let is_listed = first
            .project
            .settings
            .no_entry_needed
            .iter()
            .any(|glob| glob.matches(first.project.relative(path)));
        let is_changelog =
            discover::is_changelog(path) || targets.files.iter().any(|file| file.absolute == path);
        is_listed || is_changelog && path.extension().is_none_or(|extension| extension != "spec")
    };
    let adds_entry = |file: &Target| {
        // A file that cannot be read is reported when it is checked.
        let Loaded { source, base } = file.load(Some(comparison)).ok()??;
        let (base, settings) = (base?, &file.project.settings);
        let (before, after) = (
            engine::read(&base, settings).ok()?,
            engine::read(&source, settings).ok()?,
        );
        let new = Parsed {
            text: source.text(),
            changelog: &after,
        };
        let change = Change::between(
            Parsed {
                text: base.text(),
                changelog: &before,
            },
            new,
        );
        Some(change.adds_an_entry(new) || after.releases.len() > before.releases.len())
    };
    let is_lacking = !comparison.touched().all(|path| is_exempt(&path))
        && !targets
            .files
            .iter()
            .any(|file| adds_entry(file) == Some(true));
    Ok(is_lacking.then_some(&first.path))
}
