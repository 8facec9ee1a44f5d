//! Whether a change of marker keeps a list tight.
//!
//! A blank line and another marker set entries apart from a tight list. With one marker they would
//! be one loose list, in which every entry renders as a paragraph.

use super::marker::{Difference, is_plus};
use crate::model::{Entry, LineKind};
use crate::syntax::Draft;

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
    let has_no_blank_line =
        |upper: &Entry, lower: &Entry| between(draft, upper, lower).matches('\n').count() < 2;
    let runs: Vec<&[Entry]> = entries.chunk_by(has_no_blank_line).collect();
    let has_tight_list_to_part = runs.len() > 1 && runs.iter().any(|run| run.len() > 1);
    let has_paragraphs = |entry: &Entry| entry.lines.iter().any(|it| it.kind == LineKind::Blank);
    let goes_on = |[upper, lower]: &[&[Entry]; 2]| {
        nearest_marker(draft, upper.iter().rev()) == nearest_marker(draft, lower.iter())
    };
    let is_loose_already =
        entries.iter().rev().skip(1).any(has_paragraphs) || runs.array_windows().any(goes_on);
    let is_lone_plus = |run: &&[Entry]| matches!(run, [only] if is_plus(draft, only));
    if !has_tight_list_to_part || is_loose_already {
        Difference::Slip
    } else if runs.iter().any(is_lone_plus) {
        Difference::Doubtful
    } else {
        Difference::Meant
    }
}

/// The marker with which `run` starts. A `+` that shares its run with others sets nothing apart.
fn nearest_marker<'a>(draft: &Draft<'a>, mut run: impl Iterator<Item = &'a Entry>) -> &'a str {
    let nearest = run.find(|entry| !is_plus(draft, entry));
    nearest.map_or("+", |entry| draft.text(entry.bullet.marker))
}

fn between<'a>(draft: &Draft<'a>, upper: &Entry, lower: &Entry) -> &'a str {
    &draft.text[upper.span.end()..lower.span.start()]
}
