//! A known misspelling.

use crate::analysis::spelling::dictionary::{self, Standing};
use crate::analysis::spelling::{Context, OFTEN, in_case_of};
use crate::lint::prelude::*;
use crate::text::FUNCTION_WORDS;
use crate::text::is_swap;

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
        let survey = file.survey();
        for suspect in &survey.suspects {
            let Some(mut corrections) = dictionary::corrections(&suspect.lower) else {
                continue;
            };
            let may_be_a_word = corrections.pop_if(|last| *last == suspect.lower).is_some();
            let context = Context::of(file.parsed(), suspect.span);
            let is_plain = context.is_plain_prose(file.parsed());
            let is_habit = survey.uses(&suspect.lower) > OFTEN;
            // The shorter a word, the more likely that it is an abbreviation or a name.
            let is_doubtful = match suspect.lower.len() {
                ..=3 => {
                    !is_plain
                        || !["the", "and", "for", "was", "are", "not"]
                            .contains(&corrections[0].as_str())
                        || may_be_a_word
                }
                4..=5
                    if is_habit
                        && survey.uses(&corrections[0]) < OFTEN
                        && !FUNCTION_WORDS.contains(&corrections[0]) =>
                {
                    true
                }
                4 => {
                    may_be_a_word
                        || !is_plain && !context.is_hyphenated()
                        || survey.is_name(file.parsed(), &suspect.lower)
                }
                5 => {
                    context.may_be_a_name()
                        || context.is_quoted()
                        || survey.is_name(file.parsed(), &suspect.lower)
                }
                // Far from its correction, it is more likely a name that the list has mistaken.
                _ => strsim::osa_distance(&suspect.lower, &corrections[0]) > 3,
            };
            let is_excused =
                context.is_in_address() || context.is_a_person() || context.is_foreign(survey);
            if is_doubtful || is_excused || context.is_the_point(&corrections) {
                continue;
            }
            let written = file.text(suspect.span);
            let may_be_meant = is_habit
                || may_be_a_word
                || survey.is_name(file.parsed(), &suspect.lower)
                || suspect.lower.len() > 5 && context.also_says(&corrections[0]);
            let is_certain =
                is_plain && !may_be_meant && !has_rival(&suspect.lower, &corrections[0]);
            let corrections: Vec<String> = corrections
                .iter()
                .map(|right| in_case_of(written, right))
                .collect();
            let finding = report.at(suspect.span, format!("`{written}` is misspelt"));
            finding.help(format!("did you mean `{}`?", corrections.join("` or `")));
            if let [only] = &corrections[..] {
                finding.replace_with(Safety::safe_if(is_certain), only);
            }
        }
    }
}

/// Another common word is as near as the listed correction. A swap, or a letter more or less, is the likelier slip.
fn has_rival(word: &str, correction: &str) -> bool {
    let is_rival = |(other, standing): &(String, Standing)| {
        *standing == Standing::Common && other != correction
    };
    let is_surer_slip = word.len() != correction.len() || is_swap(word, correction);
    (!is_surer_slip || strsim::osa_distance(word, correction) > 1)
        && dictionary::one_slip_from(word).iter().any(is_rival)
}
