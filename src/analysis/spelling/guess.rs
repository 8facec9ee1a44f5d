//! The word that an unknown one was meant to be. Naively, most guesses are wrong, so each needs evidence.

use rustc_hash::FxHashMap;

use super::Survey;
use super::dictionary::{self, Standing};
use crate::model::Parsed;
use crate::text::{is_one_slip, is_swap};

/// A word that a file uses this often is part of its vocabulary.
pub(crate) const OFTEN: u32 = 3;

pub(crate) struct Guesser<'a> {
    parsed: Parsed<'a>,
    survey: &'a Survey,
    /// The project's words and the file's own, sorted.
    own: Vec<String>,
    verdicts: FxHashMap<&'a str, Option<String>>,
}

impl<'a> Guesser<'a> {
    pub fn new(parsed: Parsed<'a>, survey: &'a Survey) -> Self {
        let own = survey
            .own_words(OFTEN)
            .into_iter()
            .filter(|word| dictionary::corrections(word).is_none())
            .map(str::to_owned);
        let mut own: Vec<String> = own.chain(survey.project_words.iter().cloned()).collect();
        own.sort();
        Self {
            parsed,
            survey,
            own,
            verdicts: FxHashMap::default(),
        }
    }

    /// A known misspelling gets no guess, unless it is in a hump, where nothing else looks for it.
    pub fn correction(&mut self, word: &'a str, is_hump: bool) -> Option<&str> {
        if word.len() < if is_hump { 8 } else { 5 }
            || !is_hump && dictionary::corrections(word).is_some()
        {
            return None;
        }
        if !self.verdicts.contains_key(word) {
            self.verdicts.insert(word, self.guess(word));
        }
        self.verdicts[word].as_deref()
    }

    fn guess(&self, word: &str) -> Option<String> {
        let survey = self.survey;
        let is_known = |part: &str| {
            dictionary::standing(part) > Some(Standing::Rare)
                || survey.uses(part) >= OFTEN
                || survey.project_words.contains(part)
        };
        let uses = survey.uses(word);
        if uses > OFTEN || dictionary::is_derived(word, &is_known) {
            return None;
        }
        let is_frequent = |right: &str| survey.uses(right) >= OFTEN * uses * uses;
        // Programmers make names by putting a letter before or after a word, as in `vtable` and `networkd`.
        let (first, last) = (&word[..1], &word[word.len() - 1..]);
        let is_lettered = is_known(&word[1..])
            && !(word.len() >= 9 && word[1..].starts_with(first))
            || is_known(&word[..word.len() - 1]);
        let is_plausible = |(right, standing): &(String, Standing)| {
            let keeps_ends = right.starts_with(first) && right.ends_with(last);
            // The shorter a word, the more names are one slip from it.
            let is_likely = is_swap(word, right)
                || !is_lettered && (keeps_ends && right.len() > word.len() || word.len() >= 6);
            let least = if *standing == Standing::Common { 7 } else { 8 };
            survey.project_words.contains(right)
                || is_frequent(right)
                    && is_likely
                    && (*standing == Standing::Common || word.len() >= least)
                || keeps_ends
                    && word.len() >= least
                    && *standing > Standing::Rare
                    && uses < OFTEN
                    && (!is_lettered || word.len() >= 9 || right.len() > word.len())
        };
        let near = dictionary::one_slip_from(word)
            .into_iter()
            .chain(self.own_near(word));
        let best = near
            .filter(is_plausible)
            .max_by_key(|(right, standing)| (survey.uses(right), *standing, right.len()));

        // Two words run together are a coinage, unless the evidence for a slip is strong.
        let is_strong = best.as_ref().is_some_and(|(right, _)| {
            is_swap(word, right) || is_frequent(right) && word.len() >= 7
        });
        if !is_strong && dictionary::is_compound(word, &is_known) {
            return None;
        }
        let farther = || {
            Some(dictionary::two_slips_from(word))
                .filter(|found| found.len() == 1)?
                .pop()
        };
        let right = best
            .map(|(right, _)| right)
            .or_else(|| (word.len() >= 9 && uses < OFTEN).then(farther)?)?;
        (!survey.is_name(self.parsed, word)).then_some(right)
    }

    /// Words of the project or the file that are one slip away, the first letter included.
    fn own_near(&self, word: &str) -> impl Iterator<Item = (String, Standing)> {
        let from = self
            .own
            .partition_point(|other| other.as_bytes().first() < word.as_bytes().first());
        let alike = self.own[from..]
            .iter()
            .take(500)
            .take_while(|other| other.starts_with(&word[..1]));
        let near = alike.filter(|other| is_one_slip(word, other)).cloned();
        let rhymes = ('a'..='z')
            .filter(|_| word.len() >= 6)
            .map(|first| format!("{first}{}", &word[1..]))
            .filter(move |other| other != word && self.survey.uses(other) >= 3 * OFTEN);
        near.chain(rhymes).map(|other| {
            (
                other.clone(),
                dictionary::standing(&other).unwrap_or(Standing::Rare),
            )
        })
    }
}
