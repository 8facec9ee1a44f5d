//! Cuts the two texts into pieces that can be rendered alone, and keeps those that were edited.

use super::Outcome;
use crate::model::Parsed;
use crate::rewrite::batch::Placed;
use crate::text::Span;

pub(super) struct Piece<'a> {
    pub old: Span,
    pub new: Span,
    pub edits: &'a [Placed<'a>],
}

pub(super) fn edited<'a>(outcome: &Outcome<'a>) -> Vec<Piece<'a>> {
    let (old, new) = (outcome.before.parsed(), outcome.after.parsed());
    let (old_cuts, new_cuts) = (cuts(old), cuts(new));
    // A cut has to be one in both texts, with no edit across it.
    let mapped = |cut: usize| {
        let at = outcome.batch.before_insertions(cut);
        let spans_it = |one: &Placed| one.edit.span.start() < cut && cut < one.edit.span.end();
        let is_cut = !outcome.batch.touching(Span::at(cut)).iter().any(spans_it)
            && new_cuts.binary_search(&at).is_ok();
        is_cut.then_some((cut, at))
    };
    let (whole_old, whole_new) = (old.changelog.extent, new.changelog.extent);

    let mut pieces = Vec::new();
    let mut rest = &outcome.batch.edits[..];
    while let Some(first) = rest.first() {
        let (above, below) =
            old_cuts.split_at(old_cuts.partition_point(|&cut| cut <= first.edit.span.start()));
        let start = above.iter().rev().copied().find_map(mapped);
        let end = below.iter().copied().find_map(mapped);
        let count =
            rest.partition_point(|one| end.is_none_or(|(cut, _)| one.edit.span.start() < cut));
        let start = start.unwrap_or((whole_old.start(), whole_new.start()));
        let end = end.unwrap_or((whole_old.end(), whole_new.end()));
        pieces.push(Piece {
            old: Span::new(start.0, end.0),
            new: Span::new(start.1, end.1),
            edits: &rest[..count],
        });
        rest = &rest[count..];
    }
    pieces
}

/// An entry or a heading in column 1 closes every block before it, so the text can be cut there.
fn cuts(Parsed { text, changelog }: Parsed) -> Vec<usize> {
    let entries = changelog.entries().map(|entry| entry.span);
    let headings = changelog.headings.iter().map(|heading| heading.span);
    let starts = entries.chain(headings).map(Span::start);
    let mut cuts: Vec<usize> = starts
        .filter(|&at| at == 0 || text[..at].ends_with('\n'))
        .collect();
    cuts.sort();
    cuts
}
