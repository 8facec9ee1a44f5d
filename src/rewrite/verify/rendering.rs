//! Compares what a reader sees of each edited piece, before and after.

use rustc_hash::FxHashMap;

use super::pieces::{self, Piece};
use super::{Harm, Outcome};
use crate::document::Document;
use crate::model::{Effect, Stage};
use crate::syntax::view::{Block, Kind, Parent};
use crate::text::Span;

type Verdict = Result<(), &'static str>;

const OTHER_TEXT: &str = "changed a word, a link or some code";
const OTHER_BLOCKS: &str = "changed how the text is divided or nested";

pub(super) fn harms(outcome: &Outcome) -> Vec<Harm> {
    let mut harms = Vec::new();
    for piece in pieces::edited(outcome) {
        let verdict = match outcome.stage {
            Stage::Rendering => renders_the_same(outcome, &piece),
            Stage::Structure | Stage::Undeclared => keeps_other_blocks(outcome, &piece),
        };
        if let Err(what) = verdict {
            harms.push(Harm {
                what,
                suspects: piece.edits.iter().map(|one| one.fix).collect(),
            });
        }
    }
    harms
}

fn view(document: &Document, text: &str) -> Vec<Block> {
    document.syntax().grammar().view(text)
}

fn renders_the_same(outcome: &Outcome, piece: &Piece) -> Verdict {
    let declares = |effect: Effect| piece.edits.iter().any(|one| one.effect == effect);
    // A piece is rendered without the file's definitions, so their uses are counted by the tree.
    let uses = |document: &Document, span: Span| {
        span.select(&document.changelog.definition_uses, |(used, _)| *used)
            .len()
    };
    if uses(outcome.after, piece.new) < uses(outcome.before, piece.old) {
        return Err("broken a link");
    }
    let old_trailers = reprinted_trailers(outcome, piece);
    let new_trailers: Vec<Span> = old_trailers
        .iter()
        .map(|&span| outcome.batch.map(span))
        .collect();
    let old = masked(outcome.before, piece.old, &old_trailers);
    let new = masked(outcome.after, piece.new, &new_trailers);
    if old == new {
        return Ok(());
    }
    let (old, new) = (view(outcome.before, &old), view(outcome.after, &new));
    let allowed = Allowed {
        words: declares(Effect::Word),
        links: declares(Effect::Link),
    };
    if declares(Effect::Mending) {
        return is_mended(&old, &new, allowed);
    }
    if !old
        .iter()
        .map(|block| &block.shape)
        .eq(new.iter().map(|block| &block.shape))
    {
        return Err(OTHER_BLOCKS);
    }
    let is_same = old
        .iter()
        .zip(&new)
        .all(|(old, new)| old.marks == new.marks && allowed.covers(old, new));
    if is_same { Ok(()) } else { Err(OTHER_TEXT) }
}

/// What may differ in a block.
#[derive(Clone, Copy)]
struct Allowed {
    words: bool,
    links: bool,
}

impl Allowed {
    fn covers(self, old: &Block, new: &Block) -> bool {
        let are_words_right = if self.words {
            old.quoted == new.quoted
        } else {
            old.text == new.text
        };
        are_words_right && old.literal == new.literal && (self.links || old.links == new.links)
    }
}

/// Mending regroups paragraphs, bullets and code. It moves no heading, alert or footnote.
fn is_mended(old: &[Block], new: &[Block], allowed: Allowed) -> Verdict {
    let is_anchored = |block: &&Block| {
        matches!(block.shape.kind, Kind::Heading(_) | Kind::Rule)
            || block.shape.parents.contains(&Parent::Aside)
    };
    let place = |block: &Block| (block.shape.kind, block.shape.parents.len());
    if !old
        .iter()
        .filter(is_anchored)
        .map(place)
        .eq(new.iter().filter(is_anchored).map(place))
    {
        return Err(OTHER_BLOCKS);
    }
    if allowed.covers(&joined(old), &joined(new)) {
        Ok(())
    } else {
        Err(OTHER_TEXT)
    }
}

/// All that some blocks show, as one block. A marker that was shown as text is left out.
fn joined(blocks: &[Block]) -> Block {
    let mut whole = Block::new(0..=0, Default::default());
    for block in blocks {
        let pieces = block.text.split_inclusive(' ');
        whole
            .text
            .extend(pieces.filter(|piece| !matches!(*piece, "- " | "* " | "+ ")));
        whole.quoted += &block.quoted;
        whole.literal += &block.literal;
        whole.links.extend_from_slice(&block.links);
    }
    whole
}

/// The trailers that are printed afresh, each with the blanks that were edited before it.
/// They are compared by what they cite, and not by how they look.
fn reprinted_trailers(outcome: &Outcome, piece: &Piece) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for one in piece
        .edits
        .iter()
        .filter(|one| one.effect == Effect::Trailer)
    {
        let edited = one.edit.span.trim(outcome.before.source.text());
        let entry = outcome.before.changelog.entry_at(edited);
        let trailer = entry.and_then(|entry| {
            entry
                .trailers
                .iter()
                .find(|trailer| trailer.span.contains(edited))
        });
        if let Some(trailer) = trailer.filter(|trailer| {
            spans
                .last()
                .is_none_or(|last| last.end() < trailer.span.end())
        }) {
            spans.push(Span::new(
                trailer.span.start().min(one.edit.span.start()),
                trailer.span.end(),
            ));
        }
    }
    spans
}

fn masked(document: &Document, piece: Span, trailers: &[Span]) -> String {
    let (mut text, mut copied) = (String::new(), piece.start());
    for trailer in trailers {
        text.extend([document.text(Span::new(copied, trailer.start())), " ()"]);
        copied = trailer.end();
    }
    text + document.text(Span::new(copied, piece.end()))
}

/// Every block that is on no edited line, and in no edited entry, is still there.
fn keeps_other_blocks(outcome: &Outcome, piece: &Piece) -> Verdict {
    let before = outcome.before;
    let first_line = before.source.line(piece.old.start());
    let line_of = |offset: usize| (before.source.line(offset) + 1).saturating_sub(first_line);
    let edited_lines: Vec<(usize, usize)> = piece
        .edits
        .iter()
        .map(|one| {
            let span = one.edit.span;
            let entry = before
                .changelog
                .entry_at(span)
                .map_or(span, |entry| entry.span);
            (line_of(entry.start()), line_of(entry.end().max(span.end())))
        })
        .collect();
    let is_edited = |block: &Block| {
        let next = edited_lines.partition_point(|&(_, last)| last < *block.lines.start());
        edited_lines
            .get(next)
            .is_some_and(|&(first, _)| first <= *block.lines.end())
    };

    // A fix may add the definition that makes a link of other text.
    let content = |block: Block| (block.text.replace(['[', ']', ' '], ""), block.literal);
    let mut remaining: FxHashMap<_, usize> = FxHashMap::default();
    for block in view(outcome.after, outcome.after.text(piece.new)) {
        *remaining.entry(content(block)).or_default() += 1;
    }
    for block in view(before, before.text(piece.old))
        .into_iter()
        .filter(|block| !is_edited(block))
    {
        match remaining.get_mut(&content(block)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => return Err("changed how other text is rendered"),
        }
    }
    Ok(())
}
