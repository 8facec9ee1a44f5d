//! The proof that edits did what they declared, and nothing else.
//!
//! Each fix's claim is first held against its own edits. Then the edits are applied, and the two
//! documents are compared twice: by our own tree, and by how each edited piece is rendered.

mod claim;
mod entries;
mod links;
mod pieces;
mod rendering;

use super::batch::Batch;
use crate::document::Document;
use crate::model::{FlawKind, Stage};
use crate::text::Span;

/// What a batch did that it should not have.
pub(super) struct Harm {
    /// It completes "it would have …".
    pub what: &'static str,
    /// The fixes that edited the text where it shows.
    pub suspects: Vec<usize>,
}

pub(super) struct Verifier<'a> {
    before: &'a Document,
    stage: Stage,
    targets: links::Targets<'a>,
}

/// A document before and after a batch.
struct Outcome<'a> {
    before: &'a Document,
    after: &'a Document,
    batch: &'a Batch<'a>,
    stage: Stage,
}

impl<'a> Verifier<'a> {
    pub fn new(before: &'a Document, stage: Stage) -> Self {
        Self {
            before,
            stage,
            targets: links::Targets::of(before),
        }
    }

    pub fn harms(&self, after: &Document, batch: &Batch) -> Vec<Harm> {
        let outcome = Outcome {
            before: self.before,
            after,
            batch,
            stage: self.stage,
        };
        if let Err(what) = outcome.check_whole_file() {
            return vec![Harm {
                what,
                suspects: Vec::new(),
            }];
        }
        // A piece is a smaller place to look than a list, and its harm is the likelier cause.
        let harms = rendering::harms(&outcome);
        if !harms.is_empty() {
            return harms;
        }
        entries::harms(&outcome)
    }
}

impl Outcome<'_> {
    fn check_whole_file(&self) -> Result<(), &'static str> {
        let (old, new) = (self.before.parsed(), self.after.parsed());
        let (old_extent, new_extent) = (old.changelog.extent, new.changelog.extent);
        let is_same_outside = old.changelog.syntax == new.changelog.syntax
            && old.text[..old_extent.start()] == new.text[..new_extent.start()]
            && old.text[old_extent.end()..] == new.text[new_extent.end()..];
        if !is_same_outside {
            return Err("changed text outside the changelog");
        }
        if new.changelog.flaws(FlawKind::TooDeep).next().is_some() {
            return Err("nested lists or quotes too deep");
        }
        if self.stage == Stage::Rendering
            && old.changelog.releases.len() != new.changelog.releases.len()
        {
            return Err("split or joined releases");
        }
        Ok(())
    }

    /// A harm that shows in `span` of the old text.
    fn harm(&self, span: Span, what: &'static str) -> Harm {
        Harm {
            what,
            suspects: self
                .batch
                .touching(span)
                .iter()
                .map(|one| one.fix)
                .collect(),
        }
    }
}
