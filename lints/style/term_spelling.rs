//! A name that is not spelt the official way.

use rustc_hash::FxHashMap;

use crate::analysis::sentence;
use crate::analysis::spelling::in_case_of;
use crate::lint::prelude::*;
use crate::text::TERMS;

pub struct TermSpelling;

impl Lint for TermSpelling {
    fn meta(&self) -> Meta {
        Meta::new(
            "term-spelling",
            Group::Style,
            Level::Warning,
            include_str!("term_spelling.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_kubernetes = file.conventions.profile == Profile::Kubernetes;
        let built_in = TERMS
            .pairs()
            .filter(|(_, profile)| profile.is_empty() || is_kubernetes)
            .map(|(term, _)| term);
        let all = built_in.chain(file.settings.style.terms.iter().map(String::as_str));
        let terms: FxHashMap<String, &str> = all
            .map(|term| (term.to_lowercase().replace('.', ""), term))
            .collect();
        for entry in file.changes() {
            for token in sentence::tokens(file.parsed(), entry)
                .into_iter()
                .flat_map(|token| alternatives(file, token, &terms))
            {
                let (before, written, after) = (
                    &file.text[..token.start()],
                    file.text(token),
                    &file.text[token.end()..],
                );
                let right = match written {
                    // These are names only in their place: before a version, or as the stage that a feature reaches.
                    "go" if after.trim_start_matches([' ', 'v', '`']).starts_with("1.") => {
                        Some("Go".to_owned())
                    }
                    "alpha" | "beta" | "stable" if is_kubernetes && before.ends_with(" to ") => {
                        Some(in_case_of("A", written))
                    }
                    _ => terms
                        .get(&written.to_lowercase().replace('.', ""))
                        .map(|&term| term.to_owned()),
                };
                let is_scope = after.starts_with(':') && token.start() == entry.text.start();
                if let Some(right) = right
                    .filter(|right| right != written && !is_scope && !before.ends_with(['"', '\'']))
                {
                    report
                        .at(token, format!("`{written}` is spelt `{right}`"))
                        .replace_with(Safety::Unsafe, right);
                }
            }
        }
    }
}

/// The terms of `yaml/json`, or else the token itself, which may be a path.
fn alternatives(file: &File, token: Span, terms: &FxHashMap<String, &str>) -> Vec<Span> {
    let parts = file.text(token).split('/');
    let are_terms = parts
        .clone()
        .all(|part| terms.contains_key(&part.to_lowercase()));
    if are_terms {
        parts.map(|part| Span::of(part, file.text)).collect()
    } else {
        vec![token]
    }
}
