//! Keeps findings and edits to what a change brought.

use rustc_hash::FxHashMap;

use crate::analysis::change::{Change, Origin};
use crate::lint::File;
use crate::model::Diagnostic;
use crate::model::Edit;
use crate::model::Entry;
use crate::text::Span;

/// Takes out of `found` what the base already had, given the base's own findings.
pub(super) fn keep_new(
    file: &File,
    change: &Change,
    before: &[Diagnostic],
    found: &mut Vec<Diagnostic>,
) {
    // A finding is known by its rule, its entry in the base if it has one, and its words.
    let key = |diagnostic: &Diagnostic, entry: Option<&Entry>| {
        let words = if entry.is_some() {
            &diagnostic.finding.message
        } else {
            &diagnostic.subject
        };
        (
            diagnostic.rule.clone(),
            entry.map(|entry| entry.span),
            words.clone(),
        )
    };
    let mut known: FxHashMap<_, usize> = FxHashMap::default();
    for diagnostic in before {
        *known
            .entry(key(
                diagnostic,
                change.base.changelog.entry_at(diagnostic.finding.span),
            ))
            .or_default() += 1;
    }
    found.retain(|diagnostic| {
        let old = match file
            .changelog
            .entry_at(diagnostic.finding.span)
            .map(|entry| (entry, change.origin(entry)))
        {
            Some((entry, _)) if is_untouched(file, change, entry) => return false,
            Some((_, Origin::New)) => return true,
            Some((_, Origin::Kept(old) | Origin::Reworded(old))) => Some(old.entry),
            None => None,
        };
        known
            .get_mut(&key(diagnostic, old))
            .filter(|count| **count > 0)
            .map(|count| *count -= 1)
            .is_none()
    });

    let untouched: Vec<Span> = file
        .entries()
        .filter(|entry| is_untouched(file, change, entry))
        .map(|entry| entry.span)
        .collect();
    let reaches_old = |edit: &Edit| {
        let next =
            untouched.get(untouched.partition_point(|entry| entry.end() <= edit.span.start()));
        next.is_some_and(|entry| entry.start() < edit.span.end())
    };
    for diagnostic in found {
        diagnostic
            .finding
            .fix
            .take_if(|fix| fix.edits.iter().any(reaches_old));
    }
}

pub(super) fn may_format(file: &File, edit: &Edit) -> bool {
    let Some(change) = file
        .change
        .as_ref()
        .filter(|change| !change.base.text.is_empty())
    else {
        return true;
    };
    let (before, after) = file.text.split_at(edit.span.start());
    // An entry's span leaves out the blanks before its bullet and after its last word.
    let near = [
        file.text.len() - after.trim_start_matches([' ', '\t']).len(),
        before.len(),
    ];
    near.into_iter()
        .find_map(|at| file.changelog.entry_at(Span::at(at)))
        .is_some_and(|entry| !is_untouched(file, change, entry))
}

fn is_untouched(file: &File, change: &Change, entry: &Entry) -> bool {
    let Origin::Kept(old) = change.origin(entry) else {
        return false;
    };
    let lines = |text: &str, entry: &Entry| {
        Span::of(
            text[entry.span.whole_lines(text)].trim_end_matches('\n'),
            text,
        )
    };
    change.base.text[lines(change.base.text, old.entry)] == file.text[lines(file.text, entry)]
}
