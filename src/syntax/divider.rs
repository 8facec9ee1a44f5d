//! The text that divides a release's entries: paragraphs, titles and lead-ins.

use crate::model::{Entry, Line, LineKind, Parsed};
use crate::text::Span;

/// A line with no markup can be a title up to this length, as "Version 1.0 - 3 March 2020" is.
const WORDS_OF_A_BARE_TITLE: usize = 6;
/// An entry of up to this many words may only name a component, such as "Web client".
const WORDS_OF_A_NAME: usize = 2;

const BOLD: [&str; 2] = ["**", "__"];
const ITALIC: [&str; 2] = ["*", "_"];

/// What comes after a paragraph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Entry,
    Heading,
}

/// The runs of lines in `gap` that say something.
pub(crate) fn paragraphs(parsed: Parsed, gap: Span) -> Vec<Span> {
    let mut paragraphs = Vec::new();
    let mut open: Option<Span> = None;
    for line in gap.lines(parsed.text).map(|line| line.trim(parsed.text)) {
        if says_nothing(parsed, line) {
            paragraphs.extend(open.take());
        } else {
            open = Some(open.unwrap_or(line).to(line));
        }
    }
    paragraphs.extend(open);
    paragraphs
}

/// Link definitions and our own comments show nothing, and say nothing about the entries.
fn says_nothing(parsed: Parsed, line: Span) -> bool {
    let changelog = parsed.changelog;
    // A definition that leads nowhere is an anchor, or a comment as in `[//]: # (Server)`.
    let defines_a_link = line
        .enclosing(&changelog.definitions, |one| one.span)
        .is_some_and(|one| !matches!(&parsed.text[one.url], "" | "#"));
    let is_directive = line
        .enclosing(&changelog.directives, |one| one.span)
        .is_some_and(|one| one.span == line);
    line.is_empty() || defines_a_link || is_directive
}

/// A sentence, code or a table belongs to its section. Anything else may be a heading of a kind.
pub(crate) fn stays_in_its_section(paragraph: &str, next: Next) -> bool {
    let has_bold_line = paragraph
        .lines()
        .any(|line| is_wholly_in(BOLD, line.trim()));
    if has_bold_line || paragraph.starts_with(['<', '#']) {
        return false;
    }
    let leads_into_list =
        ends_in_colon(paragraph) && next == Next::Entry && !paragraph.starts_with("**");
    let ends_as_a_block = paragraph.ends_with('|') || paragraph.ends_with("```");
    leads_into_list || ends_a_sentence(paragraph) || ends_as_a_block
}

/// The entry introduces what follows it, or ends in a line that does.
pub(crate) fn divides(text: &str, entry: &Entry) -> bool {
    lead_in(text, entry).is_some() || run_on_title(text, entry).is_some()
}

/// The words with which an entry introduces those after it, as in `- Client:` or `- **Server**`.
pub(crate) fn lead_in<'a>(text: &'a str, entry: &Entry) -> Option<&'a str> {
    let said = match entry.lines.last() {
        None if entry.trailers.is_empty() => entry.text,
        Some(last) if matches!(last.kind, LineKind::Text | LineKind::BlockStart) => last.span,
        _ => return None,
    };
    Some(text[said].trim()).filter(|said| is_marked_as_a_title(said))
}

/// A word or two with no reference and no full stop.
pub(crate) fn is_only_a_name(parsed: Parsed, entry: &Entry) -> bool {
    let said = &parsed.text[entry.text];
    let is_bare = entry.lines.is_empty() && parsed.changelog.cited(entry).next().is_none();
    is_bare && !ends_a_sentence(said) && has_at_most(WORDS_OF_A_NAME, said)
}

/// A title that Markdown takes for the end of the entry above it, for want of a blank line.
pub(crate) fn run_on_title(text: &str, entry: &Entry) -> Option<Span> {
    let trailers_end = entry.trailers.last().map_or(0, |last| last.span.end());
    let runs_on = |line: &&Line| {
        line.kind == LineKind::Text
            && line.indent < entry.bullet.content
            && line.span.start() >= trailers_end
    };
    let run_on = entry.lines.iter().rev().take_while(runs_on);
    run_on
        .map(|line| line.span.trim(text))
        .filter(|&line| is_marked_as_a_title(&text[line]) || is_bare_title(text, line))
        .last()
}

fn is_marked_as_a_title(line: &str) -> bool {
    let is_emphasised = is_wholly_in(BOLD, line) || is_wholly_in(ITALIC, line);
    let is_heading = line.starts_with("##") || line.starts_with("# ");
    let is_element = line.starts_with('<') && line.ends_with('>') && line[1..].contains("</");
    ends_in_colon(line) || is_emphasised || is_heading || is_element
}

/// A few words that neither go on with a sentence nor end one.
fn is_bare_title(text: &str, line: Span) -> bool {
    let (above, said) = (text[..line.start()].trim_end(), &text[line]);
    let has_ended_above = ends_a_sentence(above) || above.ends_with(')');
    let goes_on = said.starts_with(char::is_lowercase) && !has_ended_above;
    !goes_on && !ends_a_sentence(said) && has_at_most(WORDS_OF_A_BARE_TITLE, said)
}

fn has_at_most(words: usize, said: &str) -> bool {
    said.split_whitespace().nth(words).is_none()
}

fn is_wholly_in(marks: [&str; 2], line: &str) -> bool {
    marks.into_iter().any(|mark| {
        let inner = line.strip_prefix(mark).and_then(|it| it.strip_suffix(mark));
        inner.is_some_and(|inner| !inner.contains(mark))
    })
}

pub(crate) fn ends_in_colon(said: &str) -> bool {
    said.trim_end_matches(['*', '_']).ends_with([':', '：'])
}

fn ends_a_sentence(said: &str) -> bool {
    said.trim_end_matches(['*', '_', ')', '"'])
        .ends_with(['.', '!', '?'])
}
