//! Whether a change of marker keeps a list tight.
//!
//! A blank line and another marker set entries apart from a tight list. With one marker they would
//! be one loose list, in which every entry renders as a paragraph.

use super::marker::Difference;
use crate::model::{Entry, LineKind};
use crate::syntax::Draft;

/// Only spacing is at stake here, so a few strays are enough to take a `+` for another.
const FEW_STRAYS: usize = 3;

pub(super) fn by_markers(draft: &Draft, list: &[Entry]) -> Difference {
    let could_be_one_list = |upper: &Entry, lower: &Entry| {
        let are_bullets = [upper, lower].iter().all(|it| it.bullet.marker.len() == 1);
        are_bullets && between(draft, upper, lower).trim_start().is_empty()
    };
    let stretches = list.chunk_by(could_be_one_list);
    let differences = stretches.map(|entries| of_neighbours(draft, entries));
    differences.max().unwrap_or(Difference::Slip)
}

fn of_neighbours(draft: &Draft, entries: &[Entry]) -> Difference {
    let marker = |entry: &Entry| draft.text(entry.bullet.marker);
    let has_blank_line =
        |upper: &Entry, lower: &Entry| between(draft, upper, lower).matches('\n').count() > 1;
    let is_loose_already = entries.array_windows().any(|[upper, lower]| {
        let has_paragraphs = upper.lines.iter().any(|line| line.kind == LineKind::Blank);
        has_paragraphs || (has_blank_line(upper, lower) && marker(upper) == marker(lower))
    });
    let runs: Vec<&[Entry]> = entries.chunk_by(|a, b| !has_blank_line(a, b)).collect();
    let has_tight_list_to_part = runs.len() > 1 && runs.iter().any(|run| run.len() > 1);
    if is_loose_already || !has_tight_list_to_part {
        return Difference::Slip;
    }
    let is_plus = |entry: &Entry| entry.bullet.is_plus(draft.text);
    let is_list_of_pluses = |run: &&[Entry]| run.len() > 1 && run.iter().all(is_plus);
    let mut others = entries.iter().filter(|it| !is_plus(it)).map(marker);
    let first = others.next();
    let only_pluses_differ = others.all(|other| Some(other) == first);
    if only_pluses_differ && !runs.iter().any(is_list_of_pluses) {
        Difference::SlipAmongStrays(FEW_STRAYS)
    } else {
        Difference::Meant
    }
}

fn between<'a>(draft: &Draft<'a>, upper: &Entry, lower: &Entry) -> &'a str {
    &draft.text[upper.span.end()..lower.span.start()]
}
