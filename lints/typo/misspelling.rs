//! A known misspelling.

use crate::lint::prelude::*;
use crate::spelling::{Context, dictionary, in_case_of};

pub struct Misspelling;

impl Lint for Misspelling {
    fn meta(&self) -> Meta {
        Meta::new("misspelling", Group::Typo, Level::Error, include_str!("misspelling.md"))
    }

    fn check(&self, file: &File, report: &mut Report) {
        let survey = file.survey();
        for suspect in &survey.suspects {
            let Some(corrections) = dictionary::corrections(&suspect.lower) else { continue };
            let context = Context::of(file.version(), suspect.span);
            let is_plain = context.is_plain_prose(file.version());
            // The shorter a word, the more likely that it is an abbreviation or a name.
            let is_doubtful = match suspect.lower.len() {
                ..=3 => {
                    !is_plain
                        || corrections.len() > 1
                        || dictionary::standing(&corrections[0]).is_none()
                        || corrections[0].len() > 3
                }
                4..=5 => context.may_be_a_name() || context.is_quoted() || survey.is_name(&suspect.lower),
                _ => false,
            };
            if is_doubtful || context.is_the_point(&corrections) || context.is_a_person() || context.is_foreign(survey)
            {
                continue;
            }
            let written = file.text(suspect.span);
            let corrections: Vec<String> = corrections.iter().map(|right| in_case_of(written, right)).collect();
            let finding = report.at(suspect.span, format!("`{written}` is misspelt"));
            finding.help(format!("did you mean `{}`?", corrections.join("` or `")));
            if let [only] = &corrections[..] {
                finding.replace_with(Safety::safe_if(is_plain && !survey.is_name(&suspect.lower)), only);
            }
        }
    }
}
