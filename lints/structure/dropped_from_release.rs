//! An entry removed from a release that has already shipped.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lint::prelude::*;
use crate::sentence;
use crate::vocabulary::plain;

pub struct DroppedFromRelease;

impl Lint for DroppedFromRelease {
    fn meta(&self) -> Meta {
        Meta::new("dropped-from-release", Group::Structure, Level::Error, include_str!("dropped_from_release.md"))
            .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(change) = file.change.as_ref().filter(|change| !change.dropped.is_empty()) else { return };
        let (base, now) = (change.base, file.version());
        let releases: FxHashMap<String, &Release> =
            file.releases().iter().map(|release| (now.release_name(release), release)).collect();
        let last_kept =
            base.changelog.releases.iter().rfind(|release| releases.contains_key(&base.release_name(release)));
        for dropped in change
            .dropped
            .chunk_by(|a, b| a.release.span == b.release.span)
            .filter(|dropped| base.has_shipped(dropped[0].release))
        {
            let old = dropped[0].release;
            let name = old.version.or(old.heading).map_or("", |name| &base.text[name]);
            let Some(release) = releases.get(&base.release_name(old)) else {
                if last_kept.is_some_and(|last| last.span > old.span) {
                    report.at(Span::at(0), format!("`{name}` has shipped, but is no longer in the file"));
                }
                continue;
            };
            let texts: FxHashSet<String> = release.entries().map(|entry| plain(file.text(entry.text))).collect();
            let numbers: FxHashSet<u64> = release.entries().flat_map(|entry| now.numbers(entry)).collect();
            for entry in dropped.iter().map(|placed| placed.entry).filter(|entry| entry.kind == EntryKind::Change) {
                let said = &base.text[entry.text];
                let is_elsewhere =
                    texts.contains(&plain(said)) || base.numbers(entry).any(|number| numbers.contains(&number));
                if !is_elsewhere
                    && !sentence::is_placeholder(base.text, entry)
                    && !sentence::is_template_residue(base.text, entry)
                {
                    let opening = said[..said.floor_char_boundary(60)].lines().next().unwrap_or_default();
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
