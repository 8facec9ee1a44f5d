//! An unknown word that is one slip away from a known one.

use rustc_hash::FxHashMap;

use crate::lint::prelude::*;
use crate::spelling::dictionary::{self, Standing};
use crate::spelling::{Context, Survey, in_case_of};

pub struct LikelyTypo;

impl Lint for LikelyTypo {
    fn meta(&self) -> Meta {
        Meta::new("likely-typo", Group::Typo, Level::Warning, include_str!("likely_typo.md"))
    }

    fn check(&self, file: &File, report: &mut Report) {
        let survey = file.survey();
        let mut own: Vec<String> = survey.own_words(OFTEN).chain(survey.project_words.iter().cloned()).collect();
        own.sort();
        let mut verdicts: FxHashMap<&str, Option<String>> = FxHashMap::default();
        for suspect in survey.suspects.iter().filter(|suspect| suspect.lower.len() >= 5) {
            let Some(right) =
                verdicts.entry(&suspect.lower).or_insert_with(|| correction(&suspect.lower, survey, &own))
            else {
                continue;
            };
            let context = Context::of(file.version(), suspect.span);
            let is_well_known = survey.uses(right) >= OFTEN || right.len() >= 9;
            let is_odd = context.may_be_a_name() || context.is_in_identifier() || context.is_quoted();
            if is_odd && !is_well_known
                || context.is_a_person()
                || context.is_the_point(std::slice::from_ref(right))
                || context.is_foreign(survey)
            {
                continue;
            }
            let written = file.text(suspect.span);
            let right = in_case_of(written, right);
            report
                .at(suspect.span, format!("`{written}` looks like a typo"))
                .help(format!("did you mean `{right}`?"))
                .replace_with(Safety::Unsafe, right);
        }
    }
}

/// A word that a file uses this often is part of its vocabulary.
const OFTEN: u32 = 3;

fn correction(word: &str, survey: &Survey, own: &[String]) -> Option<String> {
    if dictionary::corrections(word).is_some() {
        return None;
    }
    let first = own.partition_point(|other| other.as_bytes().first() < word.as_bytes().first());
    let own = own[first..].iter().take(500).take_while(|other| other.starts_with(&word[..1]));
    let own = own.filter(|other| other.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(word, other) == 1);
    let own = own.filter(|other| dictionary::corrections(other).is_none());
    let own = own.map(|other| {
        (other.clone(), if survey.project_words.contains(other) { Standing::Common } else { Standing::Rare })
    });
    let uses = survey.uses(word);
    let (right, _) = dictionary::one_slip_from(word)
        .into_iter()
        .chain(own)
        .filter(|(right, standing)| {
            let is_frequent = survey.uses(right) >= OFTEN * uses;
            let keeps_ends = right.ends_with(&word[word.len() - 1..]);
            let is_long = word.len() >= if *standing == Standing::Common { 7 } else { 8 };
            is_frequent && (keeps_ends || word.len() >= 6)
                || keeps_ends && is_long && *standing > Standing::Rare && uses < OFTEN
        })
        .max_by_key(|(right, standing)| (survey.uses(right), *standing, right.len()))?;

    let is_known = |part: &str| {
        dictionary::standing(part) > Some(Standing::Rare)
            || survey.uses(part) >= OFTEN
            || survey.project_words.contains(part)
    };
    let is_coined = dictionary::is_derived(word, &is_known) || dictionary::is_compound(word, &is_known);
    (!is_coined && !survey.is_name(word)).then_some(right)
}
