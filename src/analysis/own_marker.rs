//! Finds the sections that have a list marker of their own, release after release.
//!
//! A tool writes such a section, as it does a list of commits, and would write it so again.

use rustc_hash::FxHashMap;

use super::layout::{is_generators_marker, marker};
use crate::model::{Parsed, Section, clear_majority};
use crate::text::Span;

/// With fewer sections of one title, their marker may be a contributor's slip.
const FEWEST_SECTIONS: usize = 3;

/// Each section that keeps a marker other than the `usual` one, with that marker, from the top.
pub(super) fn sections(Parsed { text, changelog }: Parsed, usual: char) -> Vec<(Span, char)> {
    let marker_of = |section: &Section| {
        let first = section.entries.first().filter(|it| !it.kind.is_aside())?;
        marker(text, first.bullet)
    };
    // A section has `None` if its whole release has one marker, which then says nothing about it.
    let mut by_title: FxHashMap<&str, Vec<(Span, Option<char>)>> = FxHashMap::default();
    for release in &changelog.releases {
        let mut markers = release.sections.iter().filter_map(marker_of);
        let first = markers.next();
        let is_mixed = markers.any(|other| Some(other) != first);
        for section in &release.sections {
            if let Some((title, marker)) = section.title.zip(marker_of(section)) {
                let alike = by_title.entry(&text[title]).or_default();
                alike.push((section.span, is_mixed.then_some(marker)));
            }
        }
    }
    let mut found = Vec::new();
    for alike in by_title.values().filter(|it| it.len() >= FEWEST_SECTIONS) {
        let own = clear_majority(alike.iter().map(|&(_, marker)| marker)).flatten();
        if let Some(own) = own.filter(|own| *own != usual && is_generators_marker(own)) {
            found.extend(alike.iter().map(|&(section, _)| (section, own)));
        }
    }
    found.sort_unstable();
    found
}
