//! A change that adds no entry to any changelog.

use std::path::Path;

use crate::analysis::change::Change;
use crate::lint::prelude::*;
use crate::workspace::{Input, Loaded, Workspace};

pub struct MissingEntry;

impl Lint for MissingEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "missing-entry",
            Group::Structure,
            Level::Error,
            include_str!("missing_entry.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let workspace = file.workspace;
        let Some(comparison) = &workspace.review.comparison else {
            return;
        };
        // The fault is the whole change's, so it is reported once, in the first changelog.
        let is_first = workspace
            .inputs
            .first()
            .is_some_and(|first| first.location.path == file.document.path());
        if !workspace.review.requires_entry || !is_first {
            return;
        }
        let needs_entry = comparison.touched().any(|path| !is_exempt(file, &path));
        if needs_entry
            && !workspace
                .inputs
                .iter()
                .any(|input| gains_entry(workspace, input))
        {
            let place = file.releases().iter().find_map(|release| release.heading);
            report
                .at(
                    place.unwrap_or_default(),
                    "this change adds no changelog entry",
                )
                .help("add one, or list its paths under `no-entry-needed` in the settings");
        }
    }
}

fn is_exempt(file: &File, path: &Path) -> bool {
    let in_project = file.document.location.project.relative(path);
    if file
        .settings
        .no_entry_needed
        .iter()
        .any(|glob| glob.matches(in_project))
    {
        return true;
    }
    file.workspace.is_only_changelog(path)
}

fn gains_entry(workspace: &Workspace, input: &Input) -> bool {
    // A file that cannot be read is reported when it is checked.
    let Ok(Some(Loaded {
        document,
        base: Some(base),
    })) = workspace.load(input)
    else {
        return false;
    };
    if document.changelog.is_generated_from_git {
        return true;
    }
    let gains_release = document.releases().len() > base.releases().len();
    gains_release
        || Change::between(base.parsed(), document.parsed()).adds_an_entry(document.parsed())
}
