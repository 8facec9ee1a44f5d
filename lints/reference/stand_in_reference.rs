//! A stand-in such as `#XXXX`, typed before the pull request had a number.

use crate::lint::prelude::*;

pub struct StandInReference;

impl Lint for StandInReference {
    fn meta(&self) -> Meta {
        Meta::new(
            "stand-in-reference",
            Group::Reference,
            Level::Error,
            include_str!("stand_in_reference.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let mut done = Span::default();
        for flaw in file.changelog.flaws(FlawKind::StandIn) {
            let Some(entry) = file
                .changelog
                .entry_at(flaw.span)
                .filter(|entry| entry.span != done)
            else {
                continue;
            };
            done = entry.span;
            let filler = &file.text(flaw.span)[1..];
            let finding = report.at(flaw.span, format!("`#{filler}` stands in for a number"));
            let Some(number) = file.workspace.review.pull_request else {
                finding.help("write the number, or run with `--fix --pr N`");
                continue;
            };
            let written = file.text(entry.span);
            let is_whole = |&(at, _): &(usize, &str)| {
                written[..at].ends_with(['#', '/'])
                    && !written[at + filler.len()..].starts_with(char::is_alphanumeric)
            };
            let places = written
                .match_indices(filler)
                .filter(is_whole)
                .map(|(at, _)| entry.span.part(at, at + filler.len()));
            let places = places.filter(|place| {
                place
                    .enclosing(&file.changelog.code, |code| *code)
                    .is_none()
            });
            finding.help(format!("write `#{number}`")).fix(
                Safety::Safe,
                places.map(|place| Edit::replace(place, number.to_string())),
            );
        }
    }
}
