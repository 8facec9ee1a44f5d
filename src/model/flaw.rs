//! What a parser had to read past. Whether to report it is a lint's business.

use crate::text::Span;

#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub span: Span,
    pub kind: FlawKind,
    /// What is wrong with a header or a footer, in words for the user.
    pub detail: &'static str,
    /// The right text for the span, where that is certain.
    pub repair: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlawKind {
    ConflictMarker,
    TooDeep,
    UnclosedFence,
    /// Text after what was meant as a closing fence.
    TextOnFence,
    StrayBacktick,
    UndefinedLink,
    /// `#XXXX`, typed before the number was known.
    StandIn,
    /// A line of an entry that Markdown renders outside it.
    Stranded,
    Header,
    Footer,
    /// A line that rpm drops as a comment.
    Comment,
    /// A line at which dpkg stops reading, though stanzas follow.
    HiddenStanzas,
    /// A header or entry with the next entry on the same line.
    Glued,
}

impl Flaw {
    pub fn new(kind: FlawKind, span: Span) -> Self {
        Self::described(kind, span, "")
    }

    pub fn described(kind: FlawKind, span: Span, detail: &'static str) -> Self {
        Self {
            span,
            kind,
            detail,
            repair: None,
        }
    }

    pub fn repaired(self, repair: impl Into<String>) -> Self {
        Self {
            repair: Some(repair.into()),
            ..self
        }
    }
}
