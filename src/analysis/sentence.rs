//! An entry's text as a sentence: how it opens, and whether it says anything.

use crate::model::Entry;
use crate::model::Parsed;
use crate::text::Span;
use crate::text::{List, plain};

static PLACEHOLDERS: List = List::new(include_str!("../../data/placeholders.txt"));
static VERBS: List = List::new(include_str!("../../data/verbs.txt"));

/// The first word of an entry, after any `component:` prefix.
pub(crate) struct Opening {
    /// A whole word of letters, which is neither code nor part of a name.
    pub word: Span,
    pub after_prefix: bool,
}

pub(crate) fn opening(text: &str, entry: &Entry) -> Option<Opening> {
    let said = &text[entry.text];
    let start = &said[..said.floor_char_boundary(60)];
    let prefix = [": ", ":** ", ":* ", "] "]
        .iter()
        .filter_map(|end| Some(start.find(end)? + end.len()))
        .min();
    let is_prefix = |&end: &usize| {
        let words: Vec<&str> = said[..end].split_whitespace().collect();
        words.len() == 1
            || words.len() <= 3
                && verb(words[0]).is_none()
                && said[..end].matches('`').count().is_multiple_of(2)
    };
    // The "Fix" of "Fix: a leak" is the verb, where "fix:" is the type of a conventional commit.
    let is_verb = |&end: &usize| {
        said.starts_with(char::is_uppercase)
            && verb(said[..end].trim_end_matches([':', ' '])).is_some()
    };
    let prefix = prefix.filter(|end| is_prefix(end) && !is_verb(end));
    let rest = said[prefix.unwrap_or(0)..].trim_start_matches(' ');
    let word = rest
        .split([' ', '\n'])
        .next()?
        .trim_end_matches([',', '.', ':']);
    let is_word = !word.is_empty()
        && word.chars().all(char::is_alphabetic)
        && !word.chars().skip(1).any(char::is_uppercase);
    is_word.then(|| Opening {
        word: Span::of(word, text),
        after_prefix: prefix.is_some(),
    })
}

/// The imperative, present and past of the verb that `word` is a form of.
pub(crate) fn verb(word: &str) -> Option<[&'static str; 3]> {
    VERBS
        .pairs()
        .filter(|(imperative, _)| {
            word.starts_with(|c: char| imperative.starts_with(c.to_ascii_lowercase()))
        })
        .find_map(|(imperative, others)| {
            let (present, past) = others.split_once(' ')?;
            Some([imperative, present, past])
                .filter(|forms| forms.iter().any(|form| form.eq_ignore_ascii_case(word)))
        })
}

/// It is empty, or has only what is typed in the place of a note.
pub(crate) fn is_placeholder(text: &str, entry: &Entry) -> bool {
    if entry.text.len() > 30 || !entry.rest.is_empty() {
        return false;
    }
    let written = &text[entry.text];
    let said = plain(written);
    let is_listed = |said: &str| PLACEHOLDERS.get(said) == Some("");
    // A note block that was filled in twice gives `NoneNone`.
    let is_doubled = said
        .split_at_checked(said.len() / 2)
        .is_some_and(|(first, second)| first == second && is_listed(first));
    let is_name = written.starts_with('`') && !written.contains("NONE");
    written
        .chars()
        .all(|c| c.is_whitespace() || ".-…?`\"'".contains(c))
        || !is_name && (is_listed(&said) || is_doubled)
}

/// It opens with a line of a pull request template.
pub(crate) fn is_template_residue(text: &str, entry: &Entry) -> bool {
    let said = text[entry.text].trim_start_matches(['*', '#', ' ', '<', '!', '-', '\n']);
    static OPENINGS: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
        PLACEHOLDERS
            .pairs()
            .filter(|&(_, kind)| kind == "template")
            .map(|(line, _)| line)
            .collect()
    });
    let starts_like = |line: &&&str| {
        said.get(..7)
            .is_some_and(|start| start.eq_ignore_ascii_case(&line[..7]))
    };
    OPENINGS
        .iter()
        .filter(starts_like)
        .any(|line| plain(&said[..said.floor_char_boundary(100)]).starts_with(line))
}

/// The blank-separated pieces of an entry's prose, without the punctuation around them. A piece that
/// touches code or a link, or is in a link's label, is left out.
pub(crate) fn tokens(file: Parsed, entry: &Entry) -> Vec<Span> {
    let text = file.text;
    let pieces = file
        .changelog
        .prose_in(entry.span)
        .flat_map(|prose| text[prose].split_whitespace())
        .map(|piece| Span::of(piece, text));
    let is_apart = |piece: &Span| {
        let is_blank = |c: Option<char>| c.is_none_or(char::is_whitespace);
        let is_in_label = piece
            .enclosing(&file.changelog.link_labels, |label| *label)
            .is_some();
        is_blank(text[..piece.start()].chars().next_back())
            && is_blank(text[piece.end()..].chars().next())
            && !is_in_label
    };
    let trimmed = pieces.filter(is_apart).map(|piece| {
        text[piece]
            .trim_start_matches(['(', '"', '\''])
            .trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"', '\''])
    });
    trimmed
        .filter(|token| !token.is_empty() && !token.contains('`'))
        .map(|token| Span::of(token, text))
        .collect()
}
