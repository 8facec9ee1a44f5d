//! `Closes #N` in a Debian changelog, which closes nothing without its colon.

use crate::lint::prelude::*;

pub struct ClosesWithoutColon;

impl Lint for ClosesWithoutColon {
    fn meta(&self) -> Meta {
        Meta::new(
            "closes-without-colon",
            Group::Structure,
            Level::Warning,
            include_str!("closes_without_colon.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for reference in file
            .changelog
            .references
            .iter()
            .filter(|cited| file.syntax() == Syntax::Debian && cited.tracker == Tracker::Bugs)
        {
            let before = file.text[..reference.span.start()].trim_end();
            let word = before
                .rsplit(|c: char| !c.is_alphabetic())
                .next()
                .unwrap_or_default();
            // In the middle of a sentence, it may be about a bug in another tracker.
            let lead = before[..before.len() - word.len()].trim_end();
            let is_in_sentence = word == "closes" && lead.ends_with(char::is_alphabetic);
            let is_elsewhere = is_in_sentence
                && file.text[reference.span.end()..]
                    .trim_start()
                    .starts_with(char::is_lowercase);
            if word.eq_ignore_ascii_case("closes") && !is_elsewhere {
                report
                    .at(
                        Span::of(word, file.text),
                        format!("`{word}` closes no bug without a colon"),
                    )
                    .help(format!("write `{word}:`"))
                    .replace_with(Safety::safe_if(!is_in_sentence), format!("{word}:"));
            }
        }
    }
}
