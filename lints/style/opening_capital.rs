//! An entry whose first word is not in the case that the house style has.

use crate::analysis::sentence::{self, Opening};
use crate::analysis::spelling::dictionary::{self, Standing};
use crate::analysis::spelling::in_case_of;
use crate::lint::prelude::*;
use crate::model::majority;

pub struct OpeningCapital;

impl Lint for OpeningCapital {
    fn meta(&self) -> Meta {
        Meta::new(
            "opening-capital",
            Group::Style,
            Level::Warning,
            include_str!("opening_capital.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_english = |opening: &Opening| {
            let lower = file.text(opening.word).to_lowercase();
            dictionary::standing(&lower) == Some(Standing::Common)
                && (sentence::verb(&lower).is_some() || !dictionary::is_field_word(&lower))
        };
        let openings: Vec<Opening> = file
            .changes()
            .filter_map(|entry| sentence::opening(file.text, entry))
            .filter(is_english)
            .collect();
        let has_capital =
            |opening: &Opening| file.text(opening.word).starts_with(char::is_uppercase);
        for (after_prefix, setting) in [
            (false, file.settings.style.capital),
            (true, file.settings.style.capital_after_prefix),
        ] {
            let placed = || {
                openings
                    .iter()
                    .filter(|opening| opening.after_prefix == after_prefix)
            };
            // Teams differ on the case after a prefix, and where many entries have each there is no house style.
            let lower = placed().filter(|opening| !has_capital(opening)).count();
            if after_prefix && setting.is_none() && lower >= 10 && placed().count() - lower >= 10 {
                continue;
            }
            let by_profile = (file.conventions.profile == Profile::Kubernetes).then_some(true);
            let Some(wanted) = setting
                .or(by_profile)
                .or_else(|| majority(placed().map(has_capital), 0.0))
            else {
                continue;
            };
            for opening in placed().filter(|opening| has_capital(opening) != wanted) {
                let word = file.text(opening.word);
                let right = if wanted {
                    in_case_of("A", word)
                } else {
                    word.to_lowercase()
                };
                // Any word but a verb may be a name, such as "Windows" or the command "make".
                let is_verb = sentence::verb(word).is_some();
                if wanted || is_verb {
                    report
                        .at(opening.word, format!("`{word}` should be `{right}`"))
                        .replace_with(Safety::safe_if(is_verb && word != "make"), right);
                }
            }
        }
    }
}
