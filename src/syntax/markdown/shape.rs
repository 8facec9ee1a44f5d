//! What one line or paragraph is by its shape alone.

use super::markup::{Block, BlockKind};
use crate::model::{Bullet, Edit, Flaw, FlawKind, Line, LineKind, Role};
use crate::syntax::classify;
use crate::text::Span;

/// A label is a few words. A longer paragraph in bold is a sentence.
const LONGEST_LABEL: usize = 60;

/// A heading without its `#` signs or its underline.
pub(super) fn heading_title(written: &str) -> &str {
    if let Some((underlined, _)) = written.rsplit_once('\n') {
        return underlined;
    }
    let title = written.trim_start_matches('#');
    let unclosed = title.trim_end_matches('#');
    if unclosed.ends_with(' ') {
        unclosed
    } else {
        title
    }
}

/// The title in a paragraph that serves as a heading: `BUG FIXES:` or `**Fixed bugs:**`.
pub(super) fn label(text: &str, paragraph: Span) -> Option<Span> {
    let written = text[paragraph].trim();
    let title = written.trim_matches(['*', '_', ':']);
    let is_marked = title.len() < written.len();
    let is_short = title.len() < LONGEST_LABEL && !title.contains('\n');
    (is_marked && is_short && classify::role(title) != Role::Unknown).then(|| Span::of(title, text))
}

/// A line such as `-Fix`, where the entry's next sibling would start.
pub(super) fn unspaced_bullet(text: &str, above: Bullet, line: Line) -> Option<Flaw> {
    if line.kind != LineKind::Text || line.indent != above.indent {
        return None;
    }
    let written = line.span.trim(text);
    let rest = text[written].strip_prefix(&text[above.marker])?;
    let may_be_emphasis = rest.contains('*');
    if may_be_emphasis {
        return None;
    }
    let word = Span::of(rest.split(' ').next()?, text);
    let flaw = Flaw::new(FlawKind::UnspacedBullet, written.to(word));
    Some(flaw.mended_by(Edit::insert(word.start(), " ")))
}

/// An entry that starts with `# `. Deeper headings are how some projects title their entries.
pub(super) fn heading_in_entry(text: &str, first: Block) -> Option<Flaw> {
    let is_title = first.kind == BlockKind::Heading(1) && text[first.span].starts_with('#');
    is_title.then(|| Flaw::new(FlawKind::HeadingInEntry, first.span.part(0, 1)))
}
