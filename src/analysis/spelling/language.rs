//! Whether the text around a word is English, which is all that the dictionaries know.

use super::{Context, Survey, dictionary};
use crate::text::{List, WordClass};

static FOREIGN: List = List::new(include_str!("../../../data/foreign-words.txt"));
static COMMON_ENGLISH: WordClass = WordClass::named("common english");

/// English with a name and a typo or two has fewer unknown words than this.
const UNKNOWN_WORDS_IN_FOREIGN_TEXT: usize = 3;
/// At least this many of them are not even misspelt English.
const STRANGE_WORDS_IN_FOREIGN_TEXT: usize = 2;
/// The languages of Europe share many words, so the unknown ones need not be the majority.
const UNKNOWN_PERCENT_IN_FOREIGN_TEXT: usize = 40;
/// A shorter word is one in any language.
const SHORTEST_TELLING_WORD: usize = 3;

impl Context<'_> {
    /// The entry has no common English word, and has a foreign one or many unknown ones.
    pub fn is_foreign(&self, survey: &Survey) -> bool {
        let mut sentence = self.sentence();
        if sentence.any(|word| COMMON_ENGLISH.has_in_any_case(word)) {
            return false;
        }
        let is_foreign = |word| FOREIGN.contains(word) && self.has_between_spaces(word);
        self.sentence().any(is_foreign) || self.is_largely_unknown(survey)
    }

    /// The other words of the entry, up to its first link.
    fn sentence(&self) -> impl Iterator<Item = &str> {
        self.other_words()
            .take_while(|word| !word.starts_with("http"))
    }

    fn is_largely_unknown(&self, survey: &Survey) -> bool {
        let suspects = self.around.select(&survey.suspects, |suspect| suspect.span);
        let mut unknown: Vec<&str> = suspects.iter().map(|word| word.lower.as_str()).collect();
        unknown.sort_unstable();
        unknown.dedup();
        if unknown.len() < UNKNOWN_WORDS_IN_FOREIGN_TEXT {
            return false;
        }
        let is_misspelt = |word: &&&str| dictionary::corrections(word).is_some();
        let misspelt = unknown.iter().filter(is_misspelt).count();
        let accented = self.sentence().filter(|word| !word.is_ascii()).count();
        let not_english = unknown.len() + accented;
        let is_telling = |word: &&str| word.len() >= SHORTEST_TELLING_WORD;
        let all = self.sentence().filter(is_telling).count();
        not_english - misspelt >= STRANGE_WORDS_IN_FOREIGN_TEXT
            && not_english * 100 > all * UNKNOWN_PERCENT_IN_FOREIGN_TEXT
    }
}
