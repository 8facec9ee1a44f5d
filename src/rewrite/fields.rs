//! Fixes to the fields of a fragment or a map, which are no part of its text.

use super::Rewritten;
use super::batch::Gathering;
use crate::document::Document;
use crate::model::{Edit, Fix};

/// Applies them all if that passes, or else the first that passes alone.
pub(super) fn apply(before: &Document, fixes: &[&Fix]) -> Rewritten {
    let mut done = Rewritten::default();
    let alone = fixes.iter().map(std::slice::from_ref);
    for group in std::iter::once(fixes).chain(alone) {
        let mut gathering = Gathering::default();
        let taken = (group.iter().enumerate()).filter(|&(at, fix)| gathering.take(at, fix));
        let applied = taken.count();
        let batch = gathering.finish();
        let edits: Vec<Edit> = batch.edits.iter().map(|one| one.edit.clone()).collect();
        let in_file = before.edits_in_file(&edits).unwrap_or_default();
        match (before.with_fields_edited(&in_file), edits.first()) {
            (Ok(after), Some(_)) => {
                return Rewritten {
                    document: Some(after),
                    applied,
                    dropped: Vec::new(),
                };
            }
            (Err(what), Some(first)) => {
                let cause = format!("an edit here was left out, because it would have {what}");
                done.dropped.push(before.error_at(first.span, cause));
            }
            _ => {}
        }
    }
    done.dropped.dedup_by_key(|error| error.details().line);
    done
}
