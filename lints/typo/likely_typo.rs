//! An unknown word that is one slip away from a known one.

use crate::analysis::spelling::{Context, Guesser, OFTEN, dictionary, in_case_of};
use crate::lint::prelude::*;
use crate::text::List;
use crate::text::is_one_slip;

pub struct LikelyTypo;

impl Lint for LikelyTypo {
    fn meta(&self) -> Meta {
        Meta::new(
            "likely-typo",
            Group::Typo,
            Level::Warning,
            include_str!("likely_typo.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let survey = file.survey();
        let mut slips = components(file);
        let mut guesser = Guesser::new(file.parsed(), survey);
        let (words, humps) = (
            survey.suspects.iter().map(|word| (word, false)),
            survey.humps.iter().map(|hump| (hump, true)),
        );
        for (suspect, is_hump) in words.chain(humps) {
            let context = Context::of(file.parsed(), suspect.span);
            // Most unknown words are in module paths, which is quicker to see than to guess at them.
            if context.is_in_address() {
                continue;
            }
            let Some(right) = guesser.correction(&suspect.lower, is_hump) else {
                continue;
            };
            let keeps_ends = right.starts_with(&suspect.lower[..1])
                && !(is_hump && suspect.lower.starts_with(right));
            let is_ours = dictionary::is_field_word(right) || survey.project_words.contains(right);
            // What may be a name is only misspelt if it is near one that the project or the file is about.
            let is_odd = is_hump
                || context.may_be_a_name()
                || context.is_in_identifier()
                || context.is_quoted()
                || context.is_jargon(survey);
            let is_evident = keeps_ends
                && (is_ours
                    || right.len() >= 9
                        && survey.uses(right) >= OFTEN
                        && dictionary::standing(right).is_some());
            let is_excused = context.is_a_person() || context.is_foreign(survey);
            if !is_excused && (!is_odd || is_evident) {
                slips.push((suspect.span, in_case_of(file.text(suspect.span), right)));
            }
        }
        slips.sort();
        slips.dedup_by(|next, kept| kept.0.overlaps(next.0));
        for (span, right) in slips {
            if !Context::of(file.parsed(), span).is_the_point(std::slice::from_ref(&right)) {
                report
                    .at(span, format!("`{}` looks like a typo", file.text(span)))
                    .help(format!("did you mean `{right}`?"))
                    .replace_with(Safety::Unsafe, right);
            }
        }
    }
}

static COMPONENTS: List = List::new(include_str!("../../data/components.txt"));

/// Hyphenated names that are one slip from a component's, though each of their parts may be a word.
fn components(file: &File) -> Vec<(Span, String)> {
    let own = || {
        file.settings
            .words
            .iter()
            .map(String::as_str)
            .filter(|word| word.contains('-'))
    };
    let mut names: Vec<&str> = COMPONENTS.keys().collect();
    names.extend(own());
    let slips = file.survey().hyphenated.iter().filter_map(|first| {
        let rest = file.text[first.start()..].bytes().take(60);
        let span = first.part(
            0,
            rest.take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
                .count(),
        );
        let written = file.text(span).trim_end_matches('-');
        let is_near =
            |name: &&&str| name.get(..2) == written.get(..2) && is_one_slip(name, written);
        let right = names.iter().find(is_near).filter(|right| {
            !written.starts_with(**right) && !right.eq_ignore_ascii_case(written)
        })?;
        // A known misspelling is another rule's.
        let is_other = names.contains(&written)
            || written
                .split('-')
                .any(|part| dictionary::corrections(part).is_some());
        (!is_other).then(|| (span.part(0, written.len()), (*right).to_owned()))
    });
    slips.collect()
}
