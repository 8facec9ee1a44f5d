//! A name that is not spelt the official way.

use rustc_hash::FxHashMap;

use crate::lint::prelude::*;
use crate::sentence;
use crate::vocabulary::TERMS;

pub struct TermSpelling;

impl Lint for TermSpelling {
    fn meta(&self) -> Meta {
        Meta::new("term-spelling", Group::Style, Level::Warning, include_str!("term_spelling.md"))
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_kubernetes = file.conventions.profile == Profile::Kubernetes;
        let built_in = TERMS.pairs().filter(|(_, profile)| profile.is_empty() || is_kubernetes).map(|(term, _)| term);
        let all = built_in.chain(file.settings.style.terms.iter().map(String::as_str));
        let terms: FxHashMap<String, &str> = all.map(|term| (term.to_lowercase(), term)).collect();
        for entry in file.changes() {
            for token in sentence::tokens(file, entry) {
                let (written, after) = (file.text(token), &file.text[token.end()..]);
                // "go" is a name only before its version.
                let is_go = written == "go" && after.trim_start_matches([' ', 'v', '`']).starts_with("1.");
                let right = terms.get(&written.to_lowercase()).copied().or(is_go.then_some("Go"));
                let is_scope = after.starts_with(':') && !written.contains(char::is_uppercase);
                if let Some(right) = right.filter(|&right| {
                    right != written && !is_scope && !file.text[..token.start()].ends_with(['"', '\''])
                }) {
                    report.at(token, format!("`{written}` is spelt `{right}`")).replace_with(Safety::Unsafe, right);
                }
            }
        }
    }
}
