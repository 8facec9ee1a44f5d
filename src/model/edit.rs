//! Edits to byte ranges, fixes made of them, and their application.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::text::{Source, Span};

/// New text for one span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Edit {
    /// Puts `text` in the place of `span`.
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    /// Puts `text` before the byte at `offset`.
    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    /// Takes `span` out.
    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }

    /// Takes out the lines of `span`, without leaving two blank lines together.
    pub(crate) fn delete_lines(text: &str, span: Span) -> Self {
        let lines = span.whole_lines(text);
        let is_set_apart = text[..lines.start()].ends_with("\n\n");
        match text[lines.end()..].chars().next() {
            Some('\n') if is_set_apart => Self::delete(lines.part(0, lines.len() + 1)),
            None if is_set_apart => Self::delete(Span::new(lines.start() - 1, lines.end())),
            _ => Self::delete(lines),
        }
    }
}

/// How far a fix can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// Cannot change the meaning, so `--fix` applies it.
    Safe,
    /// Probably right, so it waits for `--unsafe-fixes`.
    Unsafe,
}

impl Safety {
    pub(crate) fn safe_if(certain: bool) -> Self {
        if certain { Self::Safe } else { Self::Unsafe }
    }
}

/// Edits that are applied whole or not at all.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub safety: Safety,
    pub edits: Vec<Edit>,
}

/// Takes each set that collides with none before it. Gives their edits in source order, and their count.
pub(crate) fn compatible(sets: &[Vec<Edit>]) -> (Vec<Edit>, usize) {
    let mut taken: BTreeMap<Span, &Edit> = BTreeMap::new();
    let mut count = 0;
    // Two edits that start at one offset have no certain order.
    let collide = |a: Span, b: Span| a.overlaps(b) || a.start() == b.start();
    for set in sets {
        let is_free = |edit: &Edit| {
            let neighbours = [
                taken.range(..edit.span).next_back(),
                taken.range(edit.span..).next(),
            ];
            !neighbours
                .into_iter()
                .flatten()
                .any(|(&other, _)| collide(other, edit.span))
        };
        if set.iter().all(is_free) {
            taken.extend(set.iter().map(|edit| (edit.span, edit)));
            count += 1;
        }
    }
    (taken.into_values().cloned().collect(), count)
}

/// The file after `edits`, which are in source order. `None` if they overlap or split a character.
pub(crate) fn apply(source: &Source, edits: &[Edit]) -> Option<Source> {
    let (saved, mut copied) = (source.saved(), 0);
    let mut result = String::with_capacity(saved.len());
    for edit in edits {
        result.push_str(saved.get(copied..source.saved_offset(edit.span.start()))?);
        result.push_str(&source.with_own_newlines(&edit.text));
        copied = source.saved_offset(edit.span.end());
    }
    result.push_str(saved.get(copied..)?);
    Some(Source::new(result))
}
