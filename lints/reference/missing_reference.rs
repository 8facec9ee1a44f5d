//! An entry that cites no pull request, where the entries around it do.

use crate::analysis::citing::{Note, Notes};
use crate::lint::prelude::*;
use crate::syntax::trailer::cite;

pub struct MissingReference;

impl Lint for MissingReference {
    fn meta(&self) -> Meta {
        Meta::new(
            "missing-reference",
            Group::Reference,
            Level::Error,
            include_str!("missing_reference.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_required = file.settings.require_reference;
        // Packagers cite a bug only where there is one.
        if !is_required.unwrap_or(!file.syntax().is_package()) {
            return;
        }
        let notes = Notes::of(file.parsed(), file.change.as_ref());
        for (note, neighbours) in notes.uncited() {
            if is_required.is_none()
                && !neighbours.expect_reference(file.parsed(), file.conventions)
            {
                continue;
            }
            let finding = report.at(note.entry.span, "this entry cites no pull request");
            let Some((number, safety)) = number_for(file, note) else {
                finding.help("add one, or run with `--fix --pr N`");
                continue;
            };
            let model = neighbours.nearest(|entry| file.references(entry).any(cite::is_model));
            let edits = cite::edits(&file.draft(), note.entry, number, model);
            finding.help(format!("cite #{number}")).fix(safety, edits);
        }
    }
}

fn number_for(file: &File, note: &Note) -> Option<(u64, Safety)> {
    let is_new = file.change.as_ref().map(|change| change.is_new(note.entry));
    match (file.workspace.review.pull_request, is_new) {
        (Some(number), Some(true)) => Some((number, Safety::Safe)),
        // With nothing to compare, the entry may have come with another pull request.
        (Some(number), None) if !file.parsed().has_shipped(note.release) => {
            Some((number, Safety::Unsafe))
        }
        _ => {
            let first_line = file.text(note.entry.span).lines().next()?;
            let number = file.workspace.pull_request_of(file.document, first_line)?;
            Some((number, Safety::Unsafe))
        }
    }
}
