//! An entry's text as a sentence: how it opens, and whether it says anything.

use std::sync::LazyLock;

use super::beside::Beside;
use crate::model::{Entry, Parsed};
use crate::text::{List, Span, plain};

static PLACEHOLDERS: List = List::new(include_str!("../../data/placeholders.txt"));
static VERBS: List = List::new(include_str!("../../data/verbs.txt"));
static TEMPLATE_LINES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lines = PLACEHOLDERS.pairs().filter(|&(_, kind)| kind == "template");
    lines.map(|(line, _)| line).collect()
});

/// A colon that comes later than this many bytes or words is part of the sentence.
const LONGEST_PREFIX: usize = 60;
const MOST_WORDS_IN_A_PREFIX: usize = 3;
/// No listed placeholder is longer, so most entries need not be looked up.
const LONGEST_PLACEHOLDER: usize = 30;
/// Every listed line of a template starts with this many bytes that have no punctuation.
const TEMPLATE_GLANCE: usize = 7;
const LONGEST_TEMPLATE_LINE: usize = 100;

/// The first word of an entry, after any `component:` prefix.
pub(crate) struct Opening {
    /// A whole word of letters, which is neither code nor part of a name.
    pub word: Span,
    pub after_prefix: bool,
}

pub(crate) fn opening(text: &str, entry: &Entry) -> Option<Opening> {
    let said = &text[entry.text];
    let prefix = prefix_length(said);
    let rest = said[prefix.unwrap_or(0)..].trim_start_matches(' ');
    let first = rest.split([' ', '\n']).next()?;
    let word = first.trim_end_matches([',', '.', ':']);
    let is_word = !word.is_empty()
        && word.chars().all(char::is_alphabetic)
        && !word.chars().skip(1).any(char::is_uppercase);
    is_word.then(|| Opening {
        word: Span::of(word, text),
        after_prefix: prefix.is_some(),
    })
}

/// The length of the `component: ` or `[component] ` that `said` opens with.
fn prefix_length(said: &str) -> Option<usize> {
    let start = &said[..said.floor_char_boundary(LONGEST_PREFIX)];
    let length = [": ", ":** ", ":* ", "] "]
        .iter()
        .filter_map(|end| Some(start.find(end)? + end.len()))
        .min()?;
    is_prefix(&said[..length]).then_some(length)
}

fn is_prefix(start: &str) -> bool {
    // The "Fix" of "Fix: a leak" is the verb, where "fix:" is the type of a conventional commit.
    if start.starts_with(char::is_uppercase) && verb(start.trim_end_matches([':', ' '])).is_some() {
        return false;
    }
    let words: Vec<&str> = start.split_whitespace().collect();
    if words.len() == 1 {
        return true;
    }
    let ends_in_code = !start.matches('`').count().is_multiple_of(2);
    words.len() <= MOST_WORDS_IN_A_PREFIX && verb(words[0]).is_none() && !ends_in_code
}

/// Whether `word` opens the entry and has a colon after it, as the name of a component does.
pub(crate) fn is_scope(text: &str, entry: &Entry, word: Span) -> bool {
    word.start() == entry.text.start() && Beside::of(text, word).precedes(":")
}

/// The imperative, present and past of the verb that `word` is a form of.
pub(crate) fn verb(word: &str) -> Option<[&'static str; 3]> {
    let initial = word.chars().next()?.to_ascii_lowercase();
    for (imperative, others) in VERBS.pairs() {
        if imperative.starts_with(initial)
            && let Some((present, past)) = others.split_once(' ')
        {
            let forms = [imperative, present, past];
            if forms.iter().any(|form| form.eq_ignore_ascii_case(word)) {
                return Some(forms);
            }
        }
    }
    None
}

/// It is empty, or has only what is typed in the place of a note.
pub(crate) fn is_placeholder(text: &str, entry: &Entry) -> bool {
    if entry.text.len() > LONGEST_PLACEHOLDER || !entry.rest.is_empty() {
        return false;
    }
    let written = &text[entry.text];
    let says_nothing = |c: char| c.is_whitespace() || ".-…?`\"'".contains(c);
    if written.chars().all(says_nothing) {
        return true;
    }
    let is_name = written.starts_with('`') && !written.contains("NONE");
    if is_name {
        return false;
    }
    let said = plain(written);
    // A note block that was filled in twice gives `NoneNone`.
    let is_doubled = said
        .split_at_checked(said.len() / 2)
        .is_some_and(|(first, second)| first == second && PLACEHOLDERS.has_bare(first));
    PLACEHOLDERS.has_bare(&said) || is_doubled
}

/// It opens with a line of a pull request template.
pub(crate) fn is_template_residue(text: &str, entry: &Entry) -> bool {
    let said = text[entry.text].trim_start_matches(['*', '#', ' ', '<', '!', '-', '\n']);
    let Some(glance) = said.get(..TEMPLATE_GLANCE) else {
        return false;
    };
    let start = &said[..said.floor_char_boundary(LONGEST_TEMPLATE_LINE)];
    TEMPLATE_LINES.iter().any(|line| {
        glance.eq_ignore_ascii_case(&line[..TEMPLATE_GLANCE]) && plain(start).starts_with(line)
    })
}

/// What stands between blanks in an entry's prose, without the punctuation around it.
///
/// A piece that touches code or a link, or is in a link's label, is left out.
pub(crate) fn pieces(Parsed { text, changelog }: Parsed, entry: &Entry) -> Vec<Span> {
    let mut pieces = Vec::new();
    for prose in changelog.prose_in(entry.span) {
        for piece in text[prose].split_whitespace() {
            let span = Span::of(piece, text);
            let label = span.enclosing(&changelog.link_labels, |label| *label);
            if label.is_some() || !Beside::of(text, span).is_between_blanks() {
                continue;
            }
            let bare = piece
                .trim_start_matches(['(', '"', '\''])
                .trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"', '\'']);
            if !bare.is_empty() && !bare.contains('`') {
                pieces.push(Span::of(bare, text));
            }
        }
    }
    pieces
}
