//! An opening verb that is not in the tense that the house style has.

use crate::analysis::sentence;
use crate::analysis::spelling::in_case_of;
use crate::lint::prelude::*;
use crate::model::majority;
use crate::model::settings::Tense;

pub struct VerbTense;

impl Lint for VerbTense {
    fn meta(&self) -> Meta {
        Meta::new(
            "verb-tense",
            Group::Style,
            Level::Warning,
            include_str!("verb_tense.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let verbs: Vec<(Span, [&str; 3])> = file
            .changes()
            .filter_map(|entry| opening_verb(file, entry))
            .collect();
        let tense_of = |(span, forms): &(Span, [&str; 3])| {
            forms
                .iter()
                .position(|form| form.eq_ignore_ascii_case(file.text(*span)))
        };
        let by_profile = match file.conventions.profile {
            Profile::Kubernetes => Some(Tense::Past),
            Profile::Rpm | Profile::Debian => Some(Tense::Imperative),
            _ => None,
        };
        let chosen = file
            .settings
            .style
            .tense
            .or(by_profile)
            .map(|tense| tense as usize);
        let Some(tense) = chosen.or_else(|| majority(verbs.iter().filter_map(tense_of), 0.0))
        else {
            return;
        };
        for (span, forms) in verbs {
            let (word, name) = (file.text(span), ["imperative", "present", "past"][tense]);
            if !word.eq_ignore_ascii_case(forms[tense]) {
                let right = in_case_of(word, forms[tense]);
                report
                    .at(span, format!("`{word}` is not in the {name}"))
                    .help(format!("write `{right}`"))
                    .replace_with(Safety::Unsafe, right);
            }
        }
    }
}

fn opening_verb<'a>(file: &File, entry: &Entry) -> Option<(Span, [&'a str; 3])> {
    let word = sentence::opening(file.text, entry)?.word;
    let forms = sentence::verb(file.text(word))?;
    let next: Vec<&str> = file.text[word.end()..entry.text.end()]
        .split_whitespace()
        .take(3)
        .collect();
    // In "Support for X" or "Update requests are now retried", the word is part of the subject.
    let is_noun = next
        .first()
        .is_none_or(|word| matches!(*word, "for" | "of" | "in" | "and" | "or"))
        || {
            let mut clause = next.iter().take_while(|word| {
                !matches!(
                    **word,
                    "a" | "an" | "the" | "that" | "when" | "if" | "where"
                )
            });
            clause.any(|word| {
                matches!(
                    *word,
                    "is" | "are" | "was" | "were" | "has" | "have" | "now" | "will" | "can" | "no"
                )
            })
        };
    (!is_noun).then_some((word, forms))
}
