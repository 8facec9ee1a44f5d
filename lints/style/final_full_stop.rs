//! An entry that does not end as the house style has it: with a full stop, or without.

use crate::analysis::sentence;
use crate::lint::prelude::*;
use crate::model::majority;

pub struct FinalFullStop;

impl Lint for FinalFullStop {
    fn meta(&self) -> Meta {
        Meta::new(
            "final-full-stop",
            Group::Style,
            Level::Warning,
            include_str!("final_full_stop.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let endings: Vec<(Span, bool)> = file
            .changes()
            .filter_map(|entry| ending(file, entry))
            .collect();
        let by_profile = matches!(
            file.conventions.profile,
            Profile::Kubernetes | Profile::Debian
        )
        .then_some(true);
        let wanted = file
            .settings
            .style
            .full_stop
            .or(by_profile)
            .or_else(|| majority(endings.iter().map(|&(_, has)| has), 0.0));
        for (span, has_stop) in endings {
            match (wanted, has_stop) {
                (Some(true), false) => report
                    .at(span, "the entry has no final full stop")
                    .replace_with(Safety::Safe, "."),
                (Some(true), true) if span.len() > 1 => report
                    .at(span, "there is a space before the full stop")
                    .replace_with(Safety::Safe, "."),
                (Some(false), true) => report
                    .at(span, "the entry ends in a full stop")
                    .replace_with(Safety::Safe, ""),
                _ => continue,
            };
        }
    }
}

/// The full stop with any blanks before it, or the place for one, and whether it is there.
fn ending(file: &File, entry: &Entry) -> Option<(Span, bool)> {
    let said = file.text(entry.text);
    let last_line = entry
        .lines
        .iter()
        .rfind(|line| line.span.start() < entry.text.end() && line.kind != LineKind::Text);
    // The sentence runs on through "by @dev", and may have its stop after the trailer.
    let after = &file.text[entry.text.end()..entry.span.end()];
    let runs_on = entry.trailer().is_some_and(|trailer| {
        !file.text(trailer.span).starts_with(['(', '[']) || after.ends_with('.')
    });
    let last_word = said.rsplit(char::is_whitespace).next()?;
    let is_url = last_word.contains("://") && !last_word.ends_with([')', '.']);
    if last_line.is_some_and(|line| line.kind != LineKind::Blank)
        || runs_on
        || is_url
        || sentence::is_placeholder(file.text, entry)
    {
        return None;
    }
    match said.strip_suffix('.') {
        Some(rest) if rest.ends_with('.') || rest.ends_with("etc") => None,
        Some(rest) => Some((
            entry
                .text
                .part(rest.trim_end_matches(' ').len(), said.len()),
            true,
        )),
        None if said
            .trim_end_matches([')', '"', '*', '_'])
            .ends_with(['.', '!', '?', ':', ';', ',', '>', '。']) =>
        {
            None
        }
        None => Some((Span::at(entry.text.end()), false)),
    }
}
