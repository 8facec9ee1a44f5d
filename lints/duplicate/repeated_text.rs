//! The same text under two pull requests in one release.

use crate::analysis::repeats::{Likeness, Repeat};
use crate::lint::prelude::*;
use crate::syntax::trailer::print;
use crate::text::words;

pub struct RepeatedText;

impl Lint for RepeatedText {
    fn meta(&self) -> Meta {
        Meta::new(
            "repeated-text",
            Group::Duplicate,
            Level::Error,
            include_str!("repeated_text.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_note = |entry: &Entry| {
            entry.trailer().is_some_and(|trailer| {
                trailer.listed
                    && words(file.text(entry.text))
                        .nth(if trailer.signed { 2 } else { 5 })
                        .is_some()
            })
        };
        let mut repeats: Vec<&Repeat> = file
            .repeats()
            .iter()
            .filter(|repeat| repeat.likeness == Likeness::Same && !repeat.cites_the_same)
            .collect();
        // Two people may each rightly write a few words such as "Add self to OWNERS".
        let name = |author: &Author| file.text(author.name);
        let is_telling = |repeat: &Repeat| {
            words(file.text(repeat.entry.text)).nth(4).is_some()
                || file
                    .authors(repeat.entry)
                    .map(name)
                    .eq(file.authors(repeat.first).map(name))
        };
        repeats
            .retain(|repeat| is_note(repeat.entry) && is_note(repeat.first) && is_telling(repeat));
        repeats.sort_by_key(|repeat| repeat.first.span);
        for copies in repeats.chunk_by(|a, b| a.first.span == b.first.span) {
            // One fix merges all the copies, since each would rewrite the same trailer.
            let mut edits = merge(file, copies);
            for copy in copies {
                report
                    .at(
                        copy.entry.span,
                        "another pull request in this release has the same text",
                    )
                    .label(copy.first.span, "the same text")
                    .help("cite both in one entry, or say how the changes differ")
                    .fix(Safety::Unsafe, edits.take().unwrap_or_default());
            }
        }
    }
}

fn merge(file: &File, copies: &[&Repeat]) -> Option<Vec<Edit>> {
    if copies.iter().any(|copy| {
        !copy.entry.rest.is_empty() && file.text(copy.entry.rest) != file.text(copy.first.rest)
    }) {
        return None;
    }
    let entries = copies
        .iter()
        .take(1)
        .map(|copy| copy.first)
        .chain(copies.iter().map(|copy| copy.entry));
    let trailers: Vec<&Trailer> = entries.map(Entry::trailer).collect::<Option<_>>()?;
    let merged = Edit::replace(trailers[0].span, print::merged(&file.draft(), &trailers)?);
    let removals = copies
        .iter()
        .map(|copy| Edit::delete_lines(file.text, copy.entry.span));
    Some(std::iter::once(merged).chain(removals).collect())
}
