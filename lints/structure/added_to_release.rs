//! An entry added to a release that has already shipped.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::analysis::change::{Change, Origin};
use crate::lint::Shipping;
use crate::lint::prelude::*;
use crate::syntax::divider;
use crate::syntax::placement;
use crate::text::Number;

pub struct AddedToRelease;

impl Lint for AddedToRelease {
    fn meta(&self) -> Meta {
        Meta::new(
            "added-to-release",
            Group::Structure,
            Level::Error,
            include_str!("added_to_release.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(change) = &file.change else { return };
        // Each fix may start the unreleased release, so they take turns, one in a round.
        let mut has_fix = false;
        let fragments = LazyCell::new(|| file.folder_for_fragments());
        for release in file.releases() {
            for section in &release.sections {
                let arrived = section
                    .entries
                    .iter()
                    .filter(|entry| has_arrived(file, change, release, entry));
                let misplaced: Vec<&Entry> = arrived
                    .filter(|entry| is_misplaced(file, change, release, entry))
                    .collect();
                for entry in &misplaced {
                    let name = file.parsed().release_title(release);
                    let finding = report.at(
                        entry.span,
                        format!("this entry is new, but `{name}` has already shipped"),
                    );
                    if file.workspace.is_editorial() {
                        finding
                            .help("move it to the next release, unless it shipped in this one")
                            .only_warn();
                        continue;
                    }
                    finding.help(match &*fragments {
                        Some(folder) => format!("write it as a fragment in `{folder}` instead"),
                        None => "move it to the next release".to_owned(),
                    });
                    if !std::mem::replace(&mut has_fix, true) {
                        let is_out = release.date.is_some()
                            || matches!(file.shipping(release), Shipping::Tagged(_));
                        let is_certain = is_out
                            && fragments.is_none()
                            && keeps_its_component(file, release, section);
                        finding
                            .fix(
                                Safety::safe_if(is_certain),
                                move_to_unreleased(file, release, section, &misplaced),
                            )
                            .effect(Effect::Move(Destination::Unreleased));
                    }
                }
            }
        }
    }
}

/// The change brought the entry here, and not from another release that is out.
fn has_arrived(file: &File, change: &Change, release: &Release, entry: &Entry) -> bool {
    let old = match change.origin(entry) {
        _ if entry.kind != EntryKind::Change => return false,
        Origin::New => return true,
        Origin::Kept(old) | Origin::Reworded(old) => old.release,
    };
    old.unreleased && old.number(change.base.text) != release.number(file.text)
}

fn is_misplaced(file: &File, change: &Change, release: &Release, entry: &Entry) -> bool {
    let name = file.parsed().release_name(release);
    let other_parent = file.in_other_parent();
    if other_parent.is_some_and(|parent| parent.has_released(entry)) {
        return false;
    }
    // The change that cuts a release gives it its entries, whenever the tag was made.
    let parents = [
        Some(change.base),
        other_parent.map(|parent| parent.parsed()),
    ];
    let mut earlier = parents.into_iter().flatten().filter_map(|parent| {
        let same = parent
            .changelog
            .releases
            .iter()
            .find(|other| parent.release_name(other) == name)?;
        Some((parent, same)).filter(|_| !same.unreleased || release.unreleased)
    });
    match file.shipping(release) {
        Shipping::NotYet => false,
        Shipping::Tagged(tag) => {
            let is_in_tag = file.at_tag(tag).is_some_and(|tagged| tagged.has(entry));
            earlier.next().is_some() && !is_in_tag
        }
        Shipping::Unknown => {
            earlier.any(|(parent, same)| parent.has_shipped(same))
                && !absorbs_pre_releases(file, change, release)
        }
    }
}

/// The change folds the release's pre-releases into it, and may rewrite their entries as it does.
fn absorbs_pre_releases(file: &File, change: &Change, release: &Release) -> bool {
    let Some(own) = release.number(file.text) else {
        return false;
    };
    let remaining: FxHashSet<&str> = file
        .releases()
        .iter()
        .filter_map(|one| one.number(file.text))
        .collect();
    let mut before = change
        .base
        .changelog
        .releases
        .iter()
        .filter_map(|old| old.number(change.base.text));
    before.any(|old| {
        let is_stage = old.starts_with(own)
            && Number::parse(old).is_some_and(|number| number.is_pre_release());
        is_stage && !remaining.contains(old)
    })
}

/// The move cannot take an entry out of a component, or put it into one.
fn keeps_its_component(file: &File, release: &Release, section: &Section) -> bool {
    let unreleased = placement::unreleased_beside(file.parsed(), release);
    is_undivided(file, release)
        && unreleased.is_none_or(|it| is_undivided(file, it) && ends_plainly(file, it, section))
}

/// The section of `unreleased` that has the title of `section` does not end under a lead-in.
fn ends_plainly(file: &File, unreleased: &Release, section: &Section) -> bool {
    let title = section.title.map(|title| file.text(title));
    let Some(target) = placement::find_section(&file.draft(), unreleased, title) else {
        return true;
    };
    target
        .entries
        .last()
        .is_none_or(|last| is_plain(file, target, last))
}

/// No title stands between its sections, and none of them comes twice.
fn is_undivided(file: &File, release: &Release) -> bool {
    let place = |section| file.places().of_section(section);
    release
        .sections
        .array_windows()
        .all(|[upper, lower]| place(upper).is_in_part_of(place(lower)) && lower.repeats.is_none())
}

/// It is straight under its heading, and introduces nothing.
fn is_plain(file: &File, section: &Section, entry: &Entry) -> bool {
    file.places().of_entry(entry) == file.places().of_section(section)
        && !divider::divides(file.text, entry)
}

fn move_to_unreleased(
    file: &File,
    release: &Release,
    section: &Section,
    entries: &[&Entry],
) -> Vec<Edit> {
    // What divides a section, and a heading above its own, would not come along.
    let are_plain = entries.iter().all(|entry| is_plain(file, section, entry));
    if !file.syntax().has_headings() || section.parent.is_some() || !are_plain {
        return Vec::new();
    }
    let lines: Vec<&str> = entries
        .iter()
        .map(|entry| file.text(entry.span.whole_lines(file.text)).trim_end())
        .collect();
    let title = section.title.map(|title| file.text(title));
    let target = placement::Target {
        release: placement::unreleased_beside(file.parsed(), release),
        section: title,
    };
    let addition = placement::insert(&file.draft(), &target, &lines.join("\n"));
    // A section that came with these entries goes with them.
    let whole = section.span.trim(file.text);
    let is_emptied = title.is_some()
        && entries.len() == section.entries.len()
        && entries
            .last()
            .is_some_and(|last| last.span.end() == section.body.trim(file.text).end());
    let removed = if is_emptied {
        vec![whole]
    } else {
        entries.iter().map(|entry| entry.span).collect()
    };
    Edit::delete_each(file.text, removed)
        .into_iter()
        .chain(addition)
        .collect()
}
