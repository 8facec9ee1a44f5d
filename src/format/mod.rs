//! Edits toward the canonical form.

pub(crate) mod cite;
mod list;
mod stanza;
pub(crate) mod trailer;

use crate::ast::Syntax;
use crate::edit::Edit;
use crate::file::File;
use crate::source::Span;

/// Sets of edits, each to be applied whole. Where two collide, the earlier goes first.
pub(crate) fn edits(file: &File) -> Vec<Vec<Edit>> {
    let layout = &file.settings.format;
    let mut sets = Vec::new();
    if layout.final_newline != Some(false) {
        sets.extend(final_newline(file).map(|edit| vec![edit]));
    }
    if file.syntax() == Syntax::Markdown {
        sets.extend(list::edits(file));
        if layout.trailers != Some(false) {
            sets.extend(
                file.entries()
                    .flat_map(|entry| &entry.trailers)
                    .filter_map(|found| trailer::edit(file, found))
                    .map(|edit| vec![edit]),
            );
        }
    } else {
        sets.extend(stanza::edits(file));
    }
    if layout.trim_blanks != Some(false) {
        let blanks = file.changelog.extent.lines(file.text).filter_map(|line| trailing_blanks(file, line));
        sets.extend(blanks.map(|span| vec![Edit::delete(span)]));
    }
    sets
}

fn final_newline(file: &File) -> Option<Edit> {
    let extent = file.changelog.extent;
    let content = file.text(extent).trim_end_matches([' ', '\t', '\n']);
    let end = extent.start() + content.len();
    if extent.end() < file.text.len() || content.is_empty() {
        return None;
    }
    // The blanks of the last line are another edit's business.
    let ending = Span::new(file.text[end..].find('\n').map_or(file.text.len(), |at| end + at), file.text.len());
    // Tools that write a `.changes` file end every stanza with a blank line.
    let has_blank_line = file.syntax() == Syntax::Opensuse && file.text(ending).starts_with("\n\n");
    let wanted = if has_blank_line { "\n\n" } else { "\n" };
    (file.text(ending) != wanted).then(|| Edit::replace(ending, wanted))
}

fn trailing_blanks(file: &File, line: Span) -> Option<Span> {
    let content = file.text(line).trim_end_matches([' ', '\t']);
    let blanks = Some(line.part(content.len(), line.len())).filter(|blanks| !blanks.is_empty())?;
    // Without its blanks, a backslash would break the line, or in a spec join it to the next.
    if content.ends_with('\\') {
        return None;
    }
    if file.syntax() != Syntax::Markdown {
        return Some(blanks);
    }
    let in_code = blanks.enclosing(&file.changelog.code, |code| *code).is_some_and(|code| code.contains(blanks));
    let is_hard_break = file.text(blanks).ends_with("  ")
        && !content.is_empty()
        && !content.starts_with('#')
        && paragraph_goes_on(file, line);
    (!in_code && !is_hard_break && !file.changelog.is_verbatim(blanks)).then_some(blanks)
}

fn paragraph_goes_on(file: &File, line: Span) -> bool {
    let Some(next) = Span::new(line.end() + 1, file.text.len()).lines(file.text).next() else { return false };
    let content = next.trim(file.text);
    let starts_block = ["- ", "* ", "+ ", "# ", "##"].iter().any(|start| file.text(content).starts_with(start));
    !content.is_empty() && !starts_block && !file.changelog.is_verbatim(content)
}
