//! The text that divides a release's entries: paragraphs, titles and lead-ins.
//!
//! What [`divides`] is part of an entry's place, so nothing beyond it is reported as a repeat. What
//! only [`may_divide`] hides no finding, but makes a fix that reaches past it unsafe.

use crate::model::{Entry, Line, LineKind, Parsed};
use crate::text::{Span, WordClass, starts_with_version};

static LEAVES_A_PHRASE_OPEN: WordClass = WordClass::named("leaves a phrase open");

/// A line with no markup can be a title up to this length, as "Version 1.0 - 3 March 2020" is.
const WORDS_OF_A_BARE_TITLE: usize = 6;
/// An entry's verb is among its first words, after any prefix such as `fix(proxy):`.
const WORDS_TO_A_VERB: usize = 3;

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

/// The entry may introduce what follows it, as `- Server` and `- Update to 1.2` may, for it is not
/// plainly one change and no more.
pub(crate) fn may_divide(parsed: Parsed, entry: &Entry) -> bool {
    if is_a_revert(&parsed.text[entry.text]) {
        return true;
    }
    if entry.is_signed() {
        return false;
    }
    if !entry.lines.is_empty() {
        return may_hold_a_title(parsed.text, entry);
    }
    let said = &parsed.text[entry.text];
    let is_a_sentence = ends_a_sentence(said) && !is_one_latin_word(said);
    let is_cited = parsed.changelog.cited(entry).next().is_some();
    let mut pieces = said.split_whitespace();
    let is_a_change = is_a_sentence || is_cited;
    // A packager lists what is new in a version after the entry that names it.
    let names_a_version =
        parsed.changelog.syntax.is_package() && pieces.next_back().is_some_and(starts_with_version);
    !is_a_change || names_a_version
}

/// A change that comes on both sides of its revert was made twice.
fn is_a_revert(said: &str) -> bool {
    const VERB: &str = "revert";
    let opening = said.split_ascii_whitespace().take(WORDS_TO_A_VERB);
    opening
        .filter_map(|word| word.get(..VERB.len()))
        .any(|start| start.eq_ignore_ascii_case(VERB))
}

/// Scripts such as Chinese write a whole sentence with no space.
fn is_one_latin_word(said: &str) -> bool {
    said.is_ascii() && !said.contains(' ')
}

/// The words with which an entry introduces those after it, as in `- Client:` or `- **Server**`.
pub(crate) fn lead_in<'a>(text: &'a str, entry: &Entry) -> Option<&'a str> {
    if let Some(last) = entry.lines.last() {
        let is_own_line = matches!(last.kind, LineKind::Text | LineKind::BlockStart);
        // A last line in italics is more often a credit or an aside.
        return Some(text[last.span].trim()).filter(|said| is_own_line && is_strongly_marked(said));
    }
    if entry.trailers.is_empty() {
        return Some(&text[entry.text]).filter(|said| is_marked_as_a_title(said));
    }
    Some(&text[entry.span]).filter(|said| ends_in_colon(said))
}

/// A title that Markdown takes for the end of the entry above it, for want of a blank line.
pub(crate) fn run_on_title(text: &str, entry: &Entry) -> Option<Span> {
    let trailers_end = entry.trailers.last().map_or(0, |last| last.span.end());
    let is_own = |line: &Line| !is_at_the_margin(entry, line) || line.span.start() < trailers_end;
    let last_own = entry.lines.iter().rposition(is_own);
    entry.lines[last_own.map_or(0, |at| at + 1)..]
        .iter()
        .map(|line| line.span.trim(text))
        .find(|&line| is_marked_as_a_title(&text[line]) || is_bare_title(text, line))
}

/// One of its lines starts to the left of its text, and does not plainly go on with a sentence.
pub(crate) fn may_hold_a_title(text: &str, entry: &Entry) -> bool {
    let mut lines = entry
        .lines
        .iter()
        .filter(|line| is_at_the_margin(entry, line));
    !entry.is_signed() && lines.any(|line| !is_wrapped(text, line.span.trim(text)))
}

fn is_at_the_margin(entry: &Entry, line: &Line) -> bool {
    line.kind == LineKind::Text && line.indent < entry.bullet.content
}

fn is_marked_as_a_title(line: &str) -> bool {
    let is_an_italic_phrase = is_wholly_in(ITALIC, line) && !ends_a_sentence(line);
    is_an_italic_phrase || is_strongly_marked(line)
}

fn is_strongly_marked(line: &str) -> bool {
    let is_heading = line.starts_with("##") || line.starts_with("# ");
    let is_element = line.starts_with('<') && line.ends_with('>') && line[1..].contains("</");
    ends_in_colon(line) || is_wholly_in(BOLD, line) || is_heading || is_element
}

/// A few words that neither go on with a sentence nor end one.
fn is_bare_title(text: &str, line: Span) -> bool {
    let (above, said) = (above(text, line), &text[line]);
    if is_left_open(above) {
        return false;
    }
    let starts_anew = said.starts_with(char::is_uppercase) || starts_with_version(said);
    let is_short = said.split_whitespace().count() <= WORDS_OF_A_BARE_TITLE;
    let is_a_phrase = is_short && !ends_a_sentence(said) && !said.starts_with("http");
    is_a_phrase && (starts_anew || is_finished(above))
}

fn is_wrapped(text: &str, line: Span) -> bool {
    let (above, said) = (above(text, line), &text[line]);
    // One word in lower case may be the name of a package.
    let is_more_than_a_name = said.contains(' ') || ends_a_sentence(said);
    let is_in_lower_case = said.starts_with(char::is_lowercase) && !starts_with_version(said);
    let goes_on = is_in_lower_case && is_more_than_a_name && !is_finished(above);
    goes_on || is_left_open(above)
}

fn above(text: &str, line: Span) -> &str {
    text[..line.start()].trim_end()
}

fn is_finished(said: &str) -> bool {
    ends_a_sentence(said) || said.ends_with(')')
}

fn is_left_open(said: &str) -> bool {
    let last_word = said.split_whitespace().next_back();
    said.ends_with(',') || last_word.is_some_and(|word| LEAVES_A_PHRASE_OPEN.has(word))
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
        .ends_with(['.', '!', '?', '。', '！', '？'])
}
