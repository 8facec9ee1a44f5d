//! What `fmt` does to Markdown.

use super::list;
use crate::model::{Effect, Fix};
use crate::syntax::Draft;
use crate::syntax::blanks::{self, Trailing};
use crate::syntax::trailer::print;
use crate::text::Span;

pub(crate) fn edits(draft: &Draft) -> Vec<Fix> {
    let mut fixes = Vec::from_iter(blanks::final_newline(draft, false));
    fixes.extend(list::edits(draft));
    if draft.settings.format.trailers != Some(false) {
        for trailer in draft.changelog.entries().flat_map(|entry| &entry.trailers) {
            fixes.extend(
                print::edit(draft, trailer).map(|edit| Fix::safe(Effect::Trailer, vec![edit])),
            );
        }
    }
    fixes.extend(blanks::trim(draft, |trailing| {
        is_in_code(draft, trailing.blanks) || is_hard_break(draft, trailing)
    }));
    fixes
}

fn is_in_code(draft: &Draft, blanks: Span) -> bool {
    let code_span = blanks.enclosing(&draft.changelog.code, |code| *code);
    code_span.is_some_and(|code| code.contains(blanks)) || draft.changelog.is_verbatim(blanks)
}

fn is_hard_break(draft: &Draft, Trailing { line, blanks }: Trailing) -> bool {
    let is_text = line != blanks && !draft.text(line).starts_with('#');
    is_text && draft.text(blanks).ends_with("  ") && paragraph_goes_on(draft, line)
}

fn paragraph_goes_on(draft: &Draft, line: Span) -> bool {
    let Some(next) = Span::new(line.end() + 1, draft.text.len())
        .lines(draft.text)
        .next()
    else {
        return false;
    };
    let content = next.trim(draft.text);
    let starts_block = ["- ", "* ", "+ ", "# ", "##"]
        .iter()
        .any(|start| draft.text(content).starts_with(start));
    !content.is_empty() && !starts_block && !draft.changelog.is_verbatim(content)
}
