//! Tells a file's syntax from its content and reads it. Parsing never fails.

mod blanks;
mod citation;
mod classify;
mod date;
mod debian;
mod directive;
mod draft;
mod markdown;
mod opensuse;
mod rpm;
mod scan;
mod stanza;
pub(crate) mod trailer;

use memchr::memmem;
use regex::Regex;

pub(crate) use draft::Draft;
pub(crate) use markdown::rendered_text;
pub(crate) use stanza::syntax;

use crate::model::{Bullet, Changelog, Edit, Flaw, FlawKind, Syntax};
use crate::text::Span;

/// The deepest nesting of lists and quotes that a changelog may have.
pub(crate) const MAX_DEPTH: usize = 64;

/// Reads `text`. `trackers` match a project's own kinds of reference.
pub(crate) fn parse(text: &str, trackers: &[&Regex]) -> Changelog {
    let mut changelog = match syntax(text) {
        Syntax::Markdown => markdown::read(text, trackers),
        syntax => stanza::read(text, syntax, trackers),
    };
    classify::entries(text, &mut changelog);
    changelog.directives = directive::all(text, &changelog);
    let markers = conflict_markers(text, &changelog);
    changelog.flaws.extend(markers);
    changelog
}

/// Sets of edits toward the canonical form. Where two collide, the earlier goes first.
pub(crate) fn format(draft: &Draft) -> Vec<Vec<Edit>> {
    match draft.changelog.syntax {
        Syntax::Markdown => markdown::layout::edits(draft),
        _ => stanza::layout::edits(draft),
    }
}

/// `=======` is left out: alone it underlines a heading, and git never writes it without the others.
fn conflict_markers(text: &str, changelog: &Changelog) -> Vec<Flaw> {
    let is_example = |line: Span| {
        let block = line.enclosing(&changelog.verbatim, |block| *block);
        block.is_some_and(|&block| {
            text[block].starts_with("```") && text[block].trim_end().ends_with("```")
        })
    };
    ["<<<<<<<", "|||||||", ">>>>>>>"]
        .into_iter()
        .flat_map(|marker| memmem::find_iter(text.as_bytes(), marker))
        .filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n')
        .filter(|&at| matches!(text.as_bytes().get(at + 7), None | Some(b' ' | b'\n')))
        .map(|at| Span::at(at).whole_lines(text).trim(text))
        .filter(|&line| !is_example(line))
        .map(|line| Flaw::new(FlawKind::ConflictMarker, line))
        .collect()
}

/// The column and the offset that the blanks from `offset` reach, with a tab stop every four.
fn skip_blanks(text: &str, mut offset: usize, mut column: u16) -> (u16, usize) {
    loop {
        column = match text.as_bytes().get(offset) {
            Some(b' ') => column.saturating_add(1),
            Some(b'\t') => (column - column % 4).saturating_add(4),
            _ => return (column, offset),
        };
        offset += 1;
    }
}

/// The list marker that `line` starts with.
fn bullet(text: &str, line: Span) -> Option<Bullet> {
    let (indent, start) = skip_blanks(text, line.start(), 0);
    let rest = &text.as_bytes()[start..line.end()];
    let digits = rest
        .iter()
        .take(9)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let markers: &[u8] = if digits == 0 { b"-*+" } else { b".)" };
    if !markers.contains(rest.get(digits)?) {
        return None;
    }
    let marker = Span::new(start, start + digits + 1);
    let after = indent.saturating_add(marker.len() as u16);
    let content = match skip_blanks(text, marker.end(), after) {
        (_, end) if end == line.end() => after.saturating_add(1),
        (content, _) if content > after => content,
        // A no-break space is what some keyboards and web pages leave after a bullet.
        _ if text[marker.end()..].starts_with('\u{a0}') => after.saturating_add(1),
        _ => return None,
    };
    Some(Bullet {
        marker,
        indent,
        content,
    })
}
