//! An entry removed from a release that has already shipped.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::change::{Change, Origin};
use crate::analysis::sentence;
use crate::lint::prelude::*;
use crate::text::plain;

pub struct DroppedFromRelease;

impl Lint for DroppedFromRelease {
    fn meta(&self) -> Meta {
        Meta::new(
            "dropped-from-release",
            Group::Structure,
            Level::Error,
            include_str!("dropped_from_release.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(change) = &file.change else { return };
        let (base, now) = (change.base, file.parsed());
        let releases: FxHashMap<String, &Release> = file
            .releases()
            .iter()
            .map(|release| (now.release_name(release), release))
            .collect();
        lost_releases(file, change, &releases, report);
        for dropped in change
            .dropped
            .chunk_by(|a, b| a.release.span == b.release.span)
            .filter(|dropped| base.has_shipped(dropped[0].release))
        {
            let old = dropped[0].release;
            let name = base.release_title(old);
            let Some(release) = releases.get(&base.release_name(old)) else {
                continue;
            };
            let texts: FxHashSet<String> = release
                .entries()
                .map(|entry| plain(file.text(entry.text)))
                .collect();
            let numbers: FxHashSet<u64> = release
                .entries()
                .flat_map(|entry| now.numbers(entry))
                .collect();
            for entry in dropped
                .iter()
                .map(|placed| placed.entry)
                .filter(|entry| entry.kind == EntryKind::Change)
            {
                let said = &base.text[entry.text];
                let is_elsewhere = texts.contains(&plain(said))
                    || base.numbers(entry).any(|number| numbers.contains(&number));
                if !is_elsewhere
                    && !sentence::is_placeholder(base.text, entry)
                    && !sentence::is_template_residue(base.text, entry)
                {
                    let opening = said[..said.floor_char_boundary(60)]
                        .lines()
                        .next()
                        .unwrap_or_default();
                    report
                        .at(
                            release.heading.unwrap_or(release.span),
                            format!("`{name}` has shipped, but lost the entry \"{opening}\""),
                        )
                        .help("put it back");
                }
            }
        }
    }
}

/// Shipped releases whose heading is gone, and their entries that went back to Unreleased.
fn lost_releases(
    file: &File,
    change: &Change,
    releases: &FxHashMap<String, &Release>,
    report: &mut Report,
) {
    let base = change.base;
    let is_kept = |old: &&Release| releases.contains_key(&base.release_name(old));
    let known: FxHashSet<String> = base
        .changelog
        .releases
        .iter()
        .map(|old| base.release_name(old))
        .collect();
    let mut renamed = FxHashSet::default();
    for release in file.releases() {
        let is_new_name =
            !release.unreleased && !known.contains(&file.parsed().release_name(release));
        for entry in release.entries() {
            let (Origin::Kept(old) | Origin::Reworded(old)) = change.origin(entry) else {
                continue;
            };
            if is_new_name {
                renamed.insert(old.release.span);
            } else if release.unreleased && base.has_shipped(old.release) && is_kept(&old.release) {
                report
                    .at(
                        entry.span,
                        format!(
                            "this entry shipped in `{}`",
                            base.release_title(old.release)
                        ),
                    )
                    .help("move it back");
            }
        }
    }
    // The oldest releases may be moved to an archive, as long as one stays.
    let last_kept = base
        .changelog
        .releases
        .iter()
        .rposition(|old| base.has_shipped(old) && is_kept(&old));
    let shipped = base
        .changelog
        .releases
        .iter()
        .take(last_kept.unwrap_or(usize::MAX))
        .filter(|old| base.has_shipped(old) && old.entries().next().is_some());
    let lost = shipped.filter(|old| !is_kept(old) && !renamed.contains(&old.span));
    for old in lost.take(if last_kept.is_some() { usize::MAX } else { 1 }) {
        report
            .at(
                Span::at(0),
                format!(
                    "`{}` has shipped, but is no longer in the file",
                    base.release_title(old)
                ),
            )
            .help("put it back");
    }
}
