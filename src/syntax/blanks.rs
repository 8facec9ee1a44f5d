//! What `fmt` does in every syntax: blanks at the end of a line, and the end of the file.

use super::Draft;
use crate::model::{Edit, Effect, Fix};
use crate::text::Span;

/// Makes the file end in one line break, or in a blank line where it has one that `may_end_blank`.
pub(super) fn final_newline(draft: &Draft, may_end_blank: bool) -> Option<Fix> {
    let extent = draft.changelog.extent;
    let content = draft.text(extent).trim_end_matches([' ', '\t', '\n']);
    let is_off = draft.settings.format.final_newline == Some(false);
    if is_off || extent.end() < draft.text.len() || content.is_empty() {
        return None;
    }
    // The blanks of the last line are another edit's business.
    let end = extent.start() + content.len();
    let last_break = draft.text[end..]
        .find('\n')
        .map_or(draft.text.len(), |at| end + at);
    let ending = Span::new(last_break, draft.text.len());
    let keeps_blank_line = may_end_blank && draft.text(ending).starts_with("\n\n");
    let wanted = if keeps_blank_line { "\n\n" } else { "\n" };
    (draft.text(ending) != wanted)
        .then(|| Fix::safe(Effect::Layout, vec![Edit::replace(ending, wanted)]))
}

/// The blanks at the end of one line.
#[derive(Clone, Copy)]
pub(super) struct Trailing {
    pub line: Span,
    pub blanks: Span,
}

/// Removes the blanks at the end of each line, except those that `have_meaning`.
pub(super) fn trim(draft: &Draft, have_meaning: impl Fn(Trailing) -> bool) -> Vec<Fix> {
    if draft.settings.format.trim_blanks == Some(false) {
        return Vec::new();
    }
    let mut fixes = Vec::new();
    for line in draft.changelog.extent.lines(draft.text) {
        let content = draft.text(line).trim_end_matches([' ', '\t']);
        let blanks = line.part(content.len(), line.len());
        // Without its blanks, a backslash would break the line, or in a spec join it to the next.
        if !blanks.is_empty()
            && !content.ends_with('\\')
            && !have_meaning(Trailing { line, blanks })
        {
            fixes.push(Fix::safe(Effect::Layout, vec![Edit::delete(blanks)]));
        }
    }
    fixes
}
