//! Decides the text and the parent of each piece, from what the two sides did to it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::outline::{Id, Kind, Outline, Piece, is_open, recency};
use super::{BASE, Merged, OURS, Sides, THEIRS, by_line};
use crate::model::Release;

/// A piece of the result.
pub(super) struct Resolved<'a> {
    pub text: Cow<'a, str>,
    pub parent: Id,
    pub is_conflict: bool,
    /// Its index among the pieces of each text that has it.
    pub at: Sides<Option<usize>>,
    /// One side deleted this heading, so it stays only if something has to go under it.
    pub is_only_if_needed: bool,
}

pub(super) fn all<'a>(
    outlines: &Sides<Outline<'a>>,
    marker_size: usize,
) -> FxHashMap<Id, Resolved<'a>> {
    let mut indexes: FxHashMap<Id, Sides<Option<usize>>> = FxHashMap::default();
    for (side, outline) in outlines.iter().enumerate() {
        for (at, piece) in outline.pieces.iter().enumerate() {
            indexes.entry(piece.id).or_default()[side] = Some(at);
        }
    }
    let resolved = indexes.into_iter().filter_map(|(id, at)| {
        Some((
            id,
            Versions {
                outlines,
                at,
                marker_size,
            }
            .resolve()?,
        ))
    });
    resolved.collect()
}

/// What the side that changed it has, or `None` if both changed it in different ways.
pub(super) fn three_way<T: PartialEq>([base, ours, theirs]: Sides<T>) -> Option<T> {
    if ours == base {
        Some(theirs)
    } else {
        (theirs == base || theirs == ours).then_some(ours)
    }
}

/// One piece, as each of the three texts has it.
struct Versions<'o, 'a> {
    outlines: &'o Sides<Outline<'a>>,
    at: Sides<Option<usize>>,
    marker_size: usize,
}

impl<'o, 'a> Versions<'o, 'a> {
    fn piece(&self, side: usize) -> Option<&'o Piece<'a>> {
        Some(&self.outlines[side].pieces[self.at[side]?])
    }

    fn texts(&self) -> Sides<Option<&'a str>> {
        [BASE, OURS, THEIRS].map(|side| Some(self.outlines[side].text(self.piece(side)?)))
    }

    /// The release that the piece is in, on one side.
    fn release(&self, side: usize) -> Option<&'a Release> {
        let releases = &self.outlines[side].parsed.changelog.releases;
        self.piece(side)?
            .span
            .enclosing(releases, |release| release.span)
    }

    fn is_open(&self, side: usize) -> bool {
        self.release(side)
            .is_some_and(|release| is_open(self.outlines[side].parsed, release))
    }

    /// `None` if it is deleted.
    fn resolve(self) -> Option<Resolved<'a>> {
        let kind = self.piece(OURS).or(self.piece(THEIRS))?.kind;
        let texts = self.texts();
        let is_deleted_by_one = texts[BASE].is_some() && texts.contains(&None);
        let (text, is_conflict) = match three_way(texts) {
            _ if kind.is_container() && is_deleted_by_one => {
                (texts[OURS].or(texts[THEIRS])?.into(), false)
            }
            Some(text) => (text?.into(), false),
            None => {
                let merged = self.settle(kind)?;
                (merged.text.into(), merged.has_conflicts)
            }
        };
        let is_only_if_needed = kind.is_container() && is_deleted_by_one;
        Some(Resolved {
            text,
            parent: self.parent()?,
            is_conflict,
            at: self.at,
            is_only_if_needed,
        })
    }

    fn parent(&self) -> Option<Id> {
        let parents = [BASE, OURS, THEIRS].map(|side| Some(self.piece(side)?.parent));
        let (Some(ours), Some(theirs)) = (parents[OURS], parents[THEIRS]) else {
            return parents[OURS].or(parents[THEIRS]);
        };
        // Where both moved it, it belongs to the release that first shipped it.
        let shipped_first = || if self.is_newer(OURS) { theirs } else { ours };
        Some(three_way(parents).flatten().unwrap_or_else(shipped_first))
    }

    /// The piece's release on `side` is newer than its release on the other side.
    fn is_newer(&self, side: usize) -> bool {
        let age = |side: usize| Some(recency(self.outlines[side].parsed, self.release(side)?));
        age(side)
            .zip(age(OURS + THEIRS - side))
            .is_some_and(|(own, other)| own < other)
    }

    /// Both sides changed it, and not in the same way.
    fn settle(&self, kind: Kind) -> Option<Merged> {
        let texts = self.texts();
        let [base, ours, theirs] = texts;
        let are_both_new = base.is_none();
        match kind {
            // Two spellings of one heading or one new entry, or two signatures of one stanza.
            Kind::Section(_) => ours.map(Merged::clean),
            Kind::Entry(_) if are_both_new => ours.map(Merged::clean),
            Kind::Release(_) if self.is_open(OURS) => ours.map(Merged::clean),
            Kind::Footer => if self.is_newer(THEIRS) {
                theirs
            } else {
                ours.or(theirs)
            }
            .map(Merged::clean),
            Kind::Text if ours.is_some() && theirs.is_some() => {
                let lines =
                    texts.map(|text| text.map_or(String::new(), |text| format!("{text}\n")));
                let mut merged = by_line(lines.each_ref().map(String::as_str), self.marker_size);
                merged.text.pop();
                Some(merged)
            }
            _ => Some(self.conflict(ours, theirs)),
        }
    }

    fn conflict(&self, ours: Option<&str>, theirs: Option<&str>) -> Merged {
        let marker = |sign: &str| sign.repeat(self.marker_size);
        let lines = |text: Option<&str>| text.map_or(String::new(), |text| format!("{text}\n"));
        let text = format!(
            "{} ours\n{}{}\n{}{} theirs",
            marker("<"),
            lines(ours),
            marker("="),
            lines(theirs),
            marker(">")
        );
        Merged {
            text,
            has_conflicts: true,
        }
    }
}
