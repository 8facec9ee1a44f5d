//! Merges two changelogs by entry.
//!
//! Each of the three texts is cut into releases, sections and items. An item is followed from the
//! base into both sides, and its text and its place are each merged on their own. So an entry
//! goes into the release that one side cut, and an entry that the other side added does not.

mod identity;
mod order;
mod outline;
mod print;
mod resolve;

use diffy::{ConflictStyle, MergeOptions};

use self::outline::Outline;
use crate::document::Document;
use crate::text::Source;

/// The base, our side and their side, in that order.
type Sides<T> = [T; 3];
const BASE: usize = 0;
const OURS: usize = 1;
const THEIRS: usize = 2;

pub(crate) struct Merged {
    pub text: String,
    pub has_conflicts: bool,
}

impl Merged {
    fn clean(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            has_conflicts: false,
        }
    }
}

/// `parse` gives `None` for a text that cannot be read as a changelog, which is merged by line.
pub(crate) fn merge(
    sources: Sides<&Source>,
    marker_size: usize,
    parse: impl Fn(&Source) -> Option<Document>,
) -> Merged {
    let [base, ours, theirs] = sources.map(Source::saved);
    if ours == base {
        return Merged::clean(theirs);
    }
    if theirs == base || theirs == ours {
        return Merged::clean(ours);
    }
    let merged = match sources.map(&parse) {
        [Some(base), Some(ours), Some(theirs)] => by_entry([&base, &ours, &theirs], marker_size),
        _ => None,
    };
    let merged = merged.unwrap_or_else(|| by_line(sources.map(Source::text), marker_size));
    let own = sources[OURS];
    let bom = &own.saved()[..own.saved_offset(0)];
    Merged {
        text: bom.to_owned() + &own.with_own_newlines(&merged.text),
        ..merged
    }
}

fn by_entry(documents: Sides<&Document>, marker_size: usize) -> Option<Merged> {
    let ours = documents[OURS];
    if documents
        .iter()
        .any(|document| document.conflict().is_some())
        || ours.syntax() != documents[THEIRS].syntax()
    {
        return None;
    }
    let [base, our_outline, their_outline] =
        documents.map(|document| Outline::of(document.parsed()));
    let mut outlines = [base?, our_outline?, their_outline?];
    identity::assign(&mut outlines);
    let resolved = resolve::all(&outlines, marker_size);
    let (merged, entries) = print::all(&outlines, &resolved, &ours.draft());
    // The pieces have to read as the same entries in their new order.
    let is_sound = || {
        ours.with_source(Source::new(merged.text.clone()))
            .entries()
            .count()
            == entries
    };
    (merged.has_conflicts || is_sound()).then_some(merged)
}

fn by_line([base, ours, theirs]: Sides<&str>, marker_size: usize) -> Merged {
    let mut options = MergeOptions::new();
    options
        .set_conflict_marker_length(marker_size)
        .set_conflict_style(ConflictStyle::Merge);
    match options.merge(base, ours, theirs) {
        Ok(text) => Merged {
            text,
            has_conflicts: false,
        },
        Err(text) => Merged {
            text,
            has_conflicts: true,
        },
    }
}
