//! The one way in which a document changes: edits are applied, verified, and asked for again.

#[cfg(test)]
mod tests;
mod verify;

use crate::document::Document;
use crate::model::{Edit, Error, edit};
use crate::text::Span;

/// Edits that still make work for each other after this many rounds will never stop.
const MAX_ROUNDS: usize = 16;
/// A text that has grown this many times, and by this many bytes more, is being fed to itself.
const MAX_GROWTH: (usize, usize) = (4, 1 << 16);

/// The end of a rewrite.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Rewritten {
    /// The new document, or `None` if there was nothing to change.
    pub document: Option<Document>,
    /// How many fixes or changes of layout were made.
    pub applied: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Formatting,
    Fixing,
}

pub(crate) fn until_settled(
    original: &Document,
    work: Work,
    edits_for: &mut dyn FnMut(&Document) -> Vec<Vec<Edit>>,
) -> Result<Rewritten, Error> {
    let longest = MAX_GROWTH.0 * original.contents().len() + MAX_GROWTH.1;
    let mut done = Rewritten::default();
    for _ in 0..MAX_ROUNDS {
        let current = done.document.as_ref().unwrap_or(original);
        if current.contents().len() > longest {
            break;
        }
        let (edits, count) = edit::compatible(&edits_for(current));
        if edits.is_empty() {
            return Ok(done);
        }
        done.document = Some(apply(current, work, &edits)?);
        done.applied += count;
    }
    Err(original.error("left unchanged, because the edits to it never settled"))
}

fn apply(before: &Document, work: Work, edits: &[Edit]) -> Result<Document, Error> {
    let doing = match work {
        Work::Formatting => "formatting",
        Work::Fixing => "a fix",
    };
    let harmful = |offset: usize, what: &str| {
        let cause = format!("left unchanged, because {doing} would have {what}");
        before.error_at(Span::at(offset), cause)
    };
    let source = edit::apply(&before.source, edits)
        .ok_or_else(|| harmful(0, "split a character or overlapped another"))?;
    let after = before.with_source(source).within_limits()?;
    let verdict = match work {
        Work::Formatting => verify::formatting(before.parsed(), after.parsed()),
        Work::Fixing => verify::fixing(&before.source, before.parsed(), after.parsed(), edits),
    };
    verdict.map_err(|harm| harmful(harm.offset, harm.what))?;
    Ok(after)
}

impl Document {
    /// The document after `edits`, which are applied together or not at all.
    ///
    /// ```
    /// use changelint::{Document, Edit};
    ///
    /// let document = Document::parse("CHANGELOG.md", "- Fixed a leak.\n- Added a proxy.\n")?;
    /// let first = document.entries().next().map(|entry| entry.text).unwrap_or_default();
    ///
    /// let edited = document.apply([Edit::replace(first, "Fixed two leaks.")])?;
    /// assert_eq!(edited.contents(), "- Fixed two leaks.\n- Added a proxy.\n");
    ///
    /// // An open fence would swallow the next entry.
    /// assert!(document.apply([Edit::insert(first.end(), "\n```")]).is_err());
    /// # Ok::<(), changelint::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the edits overlap, or would change an entry or a block that they do not touch.
    pub fn apply(&self, edits: impl IntoIterator<Item = Edit>) -> Result<Self, Error> {
        let mut edits: Vec<Edit> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span);
        apply(self, Work::Fixing, &edits)
    }
}
