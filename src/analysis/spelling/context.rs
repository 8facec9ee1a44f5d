//! What surrounds a doubtful word, which often explains it.

use super::{Survey, dictionary};
use crate::model::FlawKind;
use crate::model::Parsed;
use crate::text::Span;
use crate::text::{List, words};

static FOREIGN: List = List::new(include_str!("../../../data/foreign-words.txt"));

pub(crate) struct Context<'a> {
    /// The entry or line before the word, and after it.
    before: &'a str,
    after: &'a str,
    word: &'a str,
    around: Span,
    line: Span,
}

/// How far around a word is read, so that a very long entry costs no more than a short one.
const REACH: usize = 300;

impl<'a> Context<'a> {
    pub fn of(parsed: Parsed<'a>, word: Span) -> Self {
        let text = parsed.text;
        let near = Span::new(
            text.floor_char_boundary(word.start().saturating_sub(REACH)),
            text.floor_char_boundary(word.end() + REACH),
        );
        let entry = parsed.changelog.entry_at(word);
        let (start, end) = match entry {
            Some(entry) => (
                entry.text.start().clamp(near.start(), word.start()),
                entry.span.end().clamp(word.end(), near.end()),
            ),
            None => (
                text[near.start()..word.start()]
                    .rfind('\n')
                    .map_or(near.start(), |at| near.start() + at + 1),
                text[word.end()..near.end()]
                    .find('\n')
                    .map_or(near.end(), |at| word.end() + at),
            ),
        };
        let (before, after) = (&text[start..word.start()], &text[word.end()..end]);
        let (left, right) = (
            before.rsplit('\n').next().unwrap_or_default(),
            after.split('\n').next().unwrap_or_default(),
        );
        let line = Span::new(word.start() - left.len(), word.end() + right.len());
        Self {
            line,
            before,
            after,
            word: &text[word],
            around: Span::new(start, end),
        }
    }

    /// The entry is about this very misspelling, as in "Fix typo: recieve" or "recieve -> receive".
    pub fn is_the_point(&self, corrections: &[String]) -> bool {
        let is_marker = |word: &str| {
            let word = word.to_ascii_lowercase();
            ["typo", "misspel", "mispel", "spell", "spelt", "mistyp"]
                .iter()
                .any(|start| word.starts_with(start))
        };
        let is_correction = |word: &str| {
            corrections
                .iter()
                .any(|right| right.eq_ignore_ascii_case(word))
        };
        let next: Vec<&str> = words(self.after).take(3).collect();
        let points_on = self
            .after
            .trim_start_matches(['"', '\'', ' ', '/'])
            .starts_with(['-', '=', '→', '>'])
            || self.after.starts_with('/');
        let is_renamed = match next[..] {
            ["to" | "with" | "into", right, ..] | ["should", "be", right] => is_correction(right),
            [right, ..] => points_on && is_correction(right),
            [] => false,
        };
        let names_both = corrections.iter().any(|right| self.also_says(right));
        let following: Vec<&str> = words(self.after).take(8).collect();
        let is_replaced = following.windows(3).any(|three| {
            matches!(three, ["use", right, "instead"] | ["favor" | "favour", "of", right] if is_correction(right))
        });
        is_renamed
            || is_replaced
            || words(self.before).any(is_marker)
            || words(self.after).any(is_marker) && (self.is_quoted() || names_both)
    }

    /// No word around is one that English can hardly do without, and many are unknown or one is foreign.
    pub fn is_foreign(&self, survey: &Survey) -> bool {
        let suspects = self.around.select(&survey.suspects, |suspect| suspect.span);
        let all = words(self.before)
            .chain(words(self.after))
            .take_while(|word| !word.starts_with("http"));
        let is_english = |word: &str| {
            ["the", "and", "of", "to", "with", "when", "that"]
                .iter()
                .any(|common| common.eq_ignore_ascii_case(word))
        };
        if all.clone().any(is_english) {
            return false;
        }
        if all
            .clone()
            .any(|word| FOREIGN.contains(word) && self.is_whole_word(word))
        {
            return true;
        }
        let mut suspects: Vec<&str> = suspects
            .iter()
            .map(|suspect| suspect.lower.as_str())
            .collect();
        suspects.sort_unstable();
        suspects.dedup();
        let unknown = suspects
            .iter()
            .filter(|word| dictionary::corrections(word).is_none())
            .count();
        let strange = unknown + all.clone().filter(|word| !word.is_ascii()).count();
        strange >= 2
            && (strange + suspects.len() - unknown) * 5
                > all.filter(|word| word.len() >= 3).count() * 2
            && suspects.len() >= 3
    }

    /// `word`, from the text around, has a space on both sides.
    fn is_whole_word(&self, word: &str) -> bool {
        let spaced = format!(" {word} ");
        self.before.contains(&spaced) || self.after.contains(&spaced)
    }

    /// The entry also has the right spelling, so the wrong one may be a name that it replaces.
    pub fn also_says(&self, right: &str) -> bool {
        words(self.before)
            .chain(words(self.after))
            .any(|word| word.eq_ignore_ascii_case(right))
    }

    /// Three more unknown words stand near it, so the entry is in a jargon that no dictionary has.
    pub fn is_jargon(&self, survey: &Survey) -> bool {
        self.line
            .select(&survey.suspects, |suspect| suspect.span)
            .len()
            > 3
    }

    /// It is part of a path, a flag, a file name or the like.
    pub fn is_in_identifier(&self) -> bool {
        let left = self
            .before
            .rsplit(char::is_whitespace)
            .next()
            .unwrap_or_default()
            .trim_start_matches(['(', '[', '"', '\'', '*']);
        let right = self
            .after
            .split(|c: char| c.is_whitespace() || matches!(c, ']' | '—' | '…'))
            .next()
            .unwrap_or_default();
        let right = right.trim_end_matches(['.', ',', ';', ':', '!', '?', '"', '\'', '*', ')']);
        // A lower-case word that opens an entry and has a colon after it is the name of a component.
        let is_scope = self.after.starts_with(':')
            && self.word.starts_with(char::is_lowercase)
            && self
                .before
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.split_whitespace().count() <= 2);
        is_scope
            || left.starts_with('-')
            || !left
                .chars()
                .chain(right.chars())
                .all(|c| c.is_alphabetic() || c == '-')
    }

    /// It is part of a module path, or of a URL that has lost its scheme.
    pub fn is_in_address(&self) -> bool {
        let left = self
            .before
            .rsplit(char::is_whitespace)
            .next()
            .unwrap_or_default();
        let right = self
            .after
            .split(char::is_whitespace)
            .next()
            .unwrap_or_default();
        left.contains('/') && left.contains('.')
            || right.starts_with('/') && right.trim_end_matches('.').contains('.')
    }

    /// It is joined to another word by a hyphen.
    pub fn is_hyphenated(&self) -> bool {
        self.before.ends_with('-') || self.after.starts_with('-')
    }

    pub fn is_quoted(&self) -> bool {
        self.before.matches(['"', '“', '”']).count() % 2 == 1
            || self.before.ends_with(['\'', '`', '‘'])
            || self.after.starts_with(['\'', '`'])
    }

    /// It has a capital that the start of a sentence does not explain, or is followed by another.
    pub fn may_be_a_name(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '*', '#', '-']);
        let opens_sentence = before.is_empty() || before.ends_with(['.', ':', '\n', '!', '?']);
        self.word.starts_with(char::is_uppercase)
            && (!opens_sentence || self.after.trim_start().starts_with(char::is_uppercase))
    }

    /// It follows "by" or "thanks to", or comes before an address or an initial.
    pub fn is_a_person(&self) -> bool {
        let is_capitalized = |word: &&str| word.starts_with(char::is_uppercase);
        let mut earlier = self
            .before
            .rsplit(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(5);
        let credit = earlier
            .clone()
            .take(4)
            .any(|word| word.eq_ignore_ascii_case("thanks") || word == "thx");
        let introduced = matches!(
            earlier.find(|word| !is_capitalized(word)),
            Some("by" | "from")
        );
        let is_lone_in_brackets =
            self.before.ends_with(['(', '[']) && self.after.starts_with([')', ']']);
        is_lone_in_brackets
            || self.after.strip_prefix(" <").is_some_and(|rest| {
                rest.split(['>', ' '])
                    .next()
                    .is_some_and(|address| address.contains('@'))
            })
            || credit
            || introduced && is_capitalized(&self.word)
    }

    /// Nothing suggests that the word is anything but an ordinary one in a sentence.
    pub fn is_plain_prose(&self, parsed: Parsed) -> bool {
        let has_stray_backtick = (self.before.contains('`') || self.after.contains('`'))
            && parsed
                .changelog
                .flaws(FlawKind::StrayBacktick)
                .take(1000)
                .any(|flaw| self.around.contains(flaw.span));
        !(self.is_in_identifier()
            || self.is_hyphenated()
            || self.is_quoted()
            || self.may_be_a_name()
            || has_stray_backtick)
    }
}

/// `word`, with a capital if `model` has one.
pub(crate) fn in_case_of(model: &str, word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if model.starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => word.to_owned(),
    }
}
