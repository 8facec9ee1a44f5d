//! `Closes #N` in a Debian changelog, which closes nothing without its colon.

use crate::lint::prelude::*;

pub struct ClosesWithoutColon;

impl Lint for ClosesWithoutColon {
    fn meta(&self) -> Meta {
        Meta::new("closes-without-colon", Group::Structure, Level::Warning, include_str!("closes_without_colon.md"))
    }

    fn check(&self, file: &File, report: &mut Report) {
        for reference in file
            .changelog
            .references
            .iter()
            .filter(|cited| file.syntax() == Syntax::Debian && cited.tracker == Tracker::Bugs)
        {
            let before = file.text[..reference.span.start()].trim_end();
            let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if word.eq_ignore_ascii_case("closes") {
                report
                    .at(Span::of(word, file.text), format!("`{word}` closes no bug without a colon"))
                    .help(format!("write `{word}:`"))
                    .replace_with(Safety::Safe, format!("{word}:"));
            }
        }
    }
}
