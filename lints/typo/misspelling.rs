//! A known misspelling.

use crate::analysis::spelling::dictionary::{self, Standing};
use crate::analysis::spelling::{Context, OFTEN, Survey, Suspect, UnknownWord, in_case_of};
use crate::lint::prelude::*;
use crate::text::{FUNCTION_WORDS, WordClass, is_swap, slips};

static MASS_NOUNS: WordClass = WordClass::named("mass noun");
static SHORT_AND_COMMON: WordClass = WordClass::named("short and common");

// The shorter a word, the more likely it is to be an abbreviation or a name.
const TINY: usize = 3;
const VERY_SHORT: usize = 4;
const SHORT: usize = 5;

/// A word that is farther from its correction is more likely a name that the list has mistaken.
const MOST_SLIPS: usize = 3;

/// These make a form of the same word, where any other suffix makes a new word.
const INFLECTIONS: [&str; 3] = ["s", "ed", "ing"];

const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

pub struct Misspelling;

impl Lint for Misspelling {
    fn meta(&self) -> Meta {
        Meta::new(
            "misspelling",
            Group::Typo,
            Level::Error,
            include_str!("misspelling.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let suspects = file.survey().suspects.iter();
        for suspect in suspects.filter(|it| !file.is_outside_review(it.span)) {
            let Some(listed) = Listed::of(file, suspect) else {
                continue;
            };
            if listed.is_too_doubtful() || listed.is_a_coinage() || listed.is_excused() {
                continue;
            }
            let written = file.text(suspect.span);
            let recased = listed.corrections.iter().map(|it| in_case_of(written, it));
            let corrections: Vec<String> = recased.collect();
            let finding = report.at(suspect.span, format!("`{written}` is misspelt"));
            finding.help(format!("did you mean `{}`?", corrections.join("` or `")));
            // A word that the file keeps using may be the project's jargon.
            if listed.is_habit() {
                finding.only_warn();
            }
            if let [only] = &corrections[..] {
                let is_certain = listed.is_certain()
                    && !file
                        .workspace
                        .has_name(&file.document.location, listed.word);
                finding
                    .replace_with(Safety::safe_if(is_certain), only)
                    .effect(Effect::Word);
            }
        }
    }
}

/// A use of a word that is on the list of misspellings.
struct Listed<'a> {
    parsed: Parsed<'a>,
    survey: &'a Survey,
    context: Context<'a>,
    word: &'a str,
    unknown: &'a UnknownWord,
    /// There is at least one, and the likeliest comes first.
    corrections: Vec<String>,
    /// The list says that it is sometimes right as it is.
    may_be_a_word: bool,
}

impl<'a> Listed<'a> {
    fn of(file: &'a File, suspect: &'a Suspect) -> Option<Self> {
        let mut corrections = suspect.word.corrections()?.to_vec();
        let may_be_a_word = corrections
            .pop_if(|last| *last == suspect.word.lower)
            .is_some();
        Some(Self {
            parsed: file.parsed(),
            survey: file.survey(),
            context: Context::of(file.parsed(), suspect.span),
            word: &suspect.word.lower,
            unknown: &suspect.word,
            corrections,
            may_be_a_word,
        })
    }

    fn right(&self) -> &str {
        &self.corrections[0]
    }

    /// It is as likely to be an abbreviation or a name as a mistake.
    fn is_too_doubtful(&self) -> bool {
        let context = &self.context;
        let is_alone = || context.is_a_whole_sentence() || context.has_no_known_word(self.survey);
        if self.word.len() <= SHORT && is_alone() {
            return true;
        }
        match self.word.len() {
            ..=TINY => {
                self.may_be_a_word
                    || !SHORT_AND_COMMON.has(self.right())
                    || !context.is_plain_prose()
            }
            VERY_SHORT => {
                let is_in_a_sentence = context.is_plain_prose() || context.is_hyphenated();
                self.may_be_a_word || !is_in_a_sentence || self.is_a_term_of_the_file()
            }
            SHORT => context.may_be_a_name() || context.is_quoted() || self.is_a_term_of_the_file(),
            _ => slips(self.word, self.right()) > MOST_SLIPS,
        }
    }

    /// It is made by the rules of English, and the list only holds that nobody needs it.
    fn is_a_coinage(&self) -> bool {
        let (word, right) = (self.word, self.right());
        let is_plural =
            right.len() > SHORT && !right.ends_with('s') && word.strip_suffix('s') == Some(right);
        (is_plural && !MASS_NOUNS.has(right))
            || (slips(word, right) > 1 && dictionary::is_prefixed_verb(word))
    }

    /// The file has it as a name, or uses it often and has little use for its correction.
    fn is_a_term_of_the_file(&self) -> bool {
        let right = self.right();
        let is_right_usual = self.survey.uses(right) >= OFTEN || FUNCTION_WORDS.contains(right);
        let is_preferred = self.is_habit() && !is_right_usual;
        is_preferred || self.survey.is_name(self.parsed, self.word)
    }

    fn is_habit(&self) -> bool {
        self.survey.uses(self.word) > OFTEN
    }

    /// Where it stands, it is not meant as an English word.
    fn is_excused(&self) -> bool {
        self.context.is_a_person()
            || self.context.is_foreign(self.survey)
            || self.context.is_the_point(&self.corrections)
    }

    fn is_certain(&self) -> bool {
        self.context.is_plain_prose()
            && !self.context.may_be_mentioned()
            && !self.context.may_be_in_a_foreign_phrase(self.survey)
            && !self.may_be_meant()
            && !self.is_a_regular_form()
            && !self.is_a_variant()
            && !self.is_clipped_like_a_name()
            && !self.has_rival()
            && !self.may_be_cut_short()
            && !self.may_mean_the_stem()
    }

    /// It is a known word with a suffix, and its correction is more than a respelling of that.
    fn is_a_regular_form(&self) -> bool {
        dictionary::regular_suffix(self.word).is_some_and(|suffix| !self.right().ends_with(suffix))
    }

    /// English may keep or drop a silent `e` before `-able`, unless it softens a `c` or a `g`.
    fn is_a_variant(&self) -> bool {
        let Some((start, end)) = self.word.rsplit_once("ab") else {
            return false;
        };
        let stem = start.strip_suffix('e').unwrap_or(start);
        let spellings = [format!("{stem}ab{end}"), format!("{stem}eab{end}")];
        let has_silent_e = dictionary::standing_in_use(&format!("{stem}e")).is_some();
        has_silent_e && !stem.ends_with(['c', 'g']) && spellings.contains(&self.corrections[0])
    }

    /// Products are named by dropping a word's last vowel, as Flickr and Vert.x are.
    fn is_clipped_like_a_name(&self) -> bool {
        let right = self.right();
        let Some((start, end)) = right.rsplit_once(VOWELS) else {
            return false;
        };
        let is_inflected = INFLECTIONS.iter().any(|ending| right.ends_with(ending));
        let is_between_consonants = end.len() == 1 && !start.ends_with(VOWELS);
        is_between_consonants && !is_inflected && self.word.strip_prefix(start) == Some(end)
    }

    fn may_be_meant(&self) -> bool {
        // A short correction, such as "the", is in many entries by chance.
        let may_be_an_old_name = self.word.len() > SHORT && self.context.also_says(self.right());
        self.may_be_a_word
            || may_be_an_old_name
            || Context::may_be_a_joke(self.right())
            || self.is_habit()
            || self.survey.is_name(self.parsed, self.word)
    }

    /// A swap, or a letter more or less, is a likelier slip than any other.
    fn is_likeliest_slip(&self) -> bool {
        let (word, right) = (self.word, self.right());
        let is_likeliest_kind = word.len() != right.len() || is_swap(word, right);
        is_likeliest_kind && slips(word, right) <= 1
    }

    /// It may be the start of another word that was never finished, as `eith` is of `either`.
    fn may_be_cut_short(&self) -> bool {
        let is_open_to_doubt = !self.is_likeliest_slip() || self.context.breaks_off();
        is_open_to_doubt && dictionary::begins_common_word(self.word)
    }

    /// Another common word is as near as the listed correction.
    fn has_rival(&self) -> bool {
        let (right, is_likeliest) = (self.right(), self.is_likeliest_slip());
        // Even the likeliest correction yields to a word that the file has more use for.
        let is_preferred = |other: &str| self.survey.uses(other) > self.survey.uses(right);
        self.unknown
            .one_slip_away()
            .iter()
            .any(|(other, standing)| {
                let is_other_word = *standing == Standing::Common && other != right;
                is_other_word && (!is_likeliest || is_preferred(other))
            })
    }

    /// The correction is new to the file, and is made from another word that the file does use.
    /// A hand that is used to `customer` can run on to it from `custom`.
    fn may_mean_the_stem(&self) -> bool {
        let right = self.right();
        let Some(suffix) = dictionary::regular_suffix(right) else {
            return false;
        };
        let stem = &right[..right.len() - suffix.len()];
        !INFLECTIONS.contains(&suffix) && self.survey.uses(right) == 0 && self.survey.uses(stem) > 0
    }
}
