//! The same section twice in one release.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::lint::prelude::*;
use crate::syntax::divider;

pub struct DuplicateSection;

impl Lint for DuplicateSection {
    fn meta(&self) -> Meta {
        Meta::new(
            "duplicate-section",
            Group::Duplicate,
            Level::Error,
            include_str!("duplicate_section.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for release in file
            .releases()
            .iter()
            .filter(|_| file.syntax().has_headings())
        {
            let unplain = LazyCell::new(|| unplain_sections(file, release));
            for (first, repeats) in repeated_sections(file, release) {
                report_repeats(file, release, first, &repeats, &unplain, report);
            }
        }
    }
}

/// The index of each section that comes again, with the indexes of its repeats.
fn repeated_sections(file: &File, release: &Release) -> BTreeMap<usize, Vec<usize>> {
    let mut repeated: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    // For each title, the section that a later one of that title would repeat.
    let mut current: BTreeMap<usize, usize> = BTreeMap::new();
    for (at, section) in release.sections.iter().enumerate() {
        let Some(namesake) = section.repeats else {
            continue;
        };
        if section
            .parent
            .is_some_and(|parent| release.sections[parent].repeats.is_some())
        {
            continue;
        }
        let first = current.entry(namesake).or_insert(namesake);
        // Prose may well have two headings such as "Example".
        let lists_changes = matches!(section.role, Role::Kind | Role::Dependencies);
        if belong_to_two_things(file, release, *first, at) {
            *first = at;
        } else if lists_changes || is_copy(file, &release.sections[*first], section) {
            repeated.entry(*first).or_default().push(at);
        }
    }
    repeated
}

/// Something between the two may be the title of another release or another component.
fn belong_to_two_things(file: &File, release: &Release, first: usize, second: usize) -> bool {
    let [upper, lower] = [first, second].map(|at| file.places().of_section(&release.sections[at]));
    if !upper.is_in_part_of(lower) {
        return true;
    }
    if upper == lower || second == first + 1 {
        return false;
    }
    let is_unknown = |section: &&Section| {
        let is_sibling = section.parent == release.sections[first].parent;
        is_sibling && section.title.is_some() && section.role == Role::Unknown
    };
    let mut between = release.sections[first + 1..second]
        .iter()
        .filter(is_unknown);
    let each_has_its_own = release.sections[..first]
        .iter()
        .any(|section| is_unknown(&section));
    between.any(|section| each_has_its_own || section.entries.is_empty())
}

fn is_copy(file: &File, first: &Section, section: &Section) -> bool {
    file.text(first.body).trim() == file.text(section.body).trim()
}

fn report_repeats(
    file: &File,
    release: &Release,
    first: usize,
    repeats: &[usize],
    unplain: &[usize],
    report: &mut Report,
) {
    let original = &release.sections[first];
    let (copies, lists): (Vec<usize>, Vec<usize>) = repeats
        .iter()
        .partition(|&&at| is_copy(file, original, &release.sections[at]));
    // One fix joins them all, since each would add to the end of the same list.
    let mut joining = join(file, release, first, &lists, unplain);
    for &at in repeats {
        let section = &release.sections[at];
        let Some(title) = section.title else { continue };
        let message = format!("the release already has a section `{}`", file.text(title));
        let finding = report.at(title, message);
        finding.label(original.title.unwrap_or(original.span), "the first one");
        if copies.contains(&at) {
            let is_certain = is_certain_copy(file, release, first, at, unplain);
            finding
                .help("remove this copy")
                .fix(
                    Safety::safe_if(is_certain),
                    [Edit::delete_lines(file.text, whole(file, section))],
                )
                .effect(Effect::Remove);
            continue;
        }
        finding.help("join the two");
        if let Some((safety, edits)) = joining.take() {
            finding
                .fix(safety, edits)
                .effect(Effect::Move(Destination::SamePlace));
        }
    }
}

/// Past any text but known sections and their lists, a copy may be about something else.
fn is_certain_copy(
    file: &File,
    release: &Release,
    first: usize,
    copy: usize,
    unplain: &[usize],
) -> bool {
    let sections = &release.sections;
    let end = whole(file, &sections[first]).end();
    let past_the_first = sections.partition_point(|section| section.span.start() < end);
    file.places().of_section(&sections[first]) == file.places().of_section(&sections[copy])
        && are_all_plain(past_the_first..copy, unplain)
}

/// The indexes of the sections that have an unknown title, or more than entries.
fn unplain_sections(file: &File, release: &Release) -> Vec<usize> {
    let is_unplain = |&at: &usize| !is_known_and_plain(file, &release.sections[at]);
    (0..release.sections.len()).filter(is_unplain).collect()
}

fn are_all_plain(sections: Range<usize>, unplain: &[usize]) -> bool {
    let next = unplain.get(unplain.partition_point(|&at| at < sections.start));
    next.is_none_or(|at| !sections.contains(at))
}

/// Moves the lists of `repeats` to the end of the first section's. The repeats that are certain
/// go first, and any others in a later round.
fn join(
    file: &File,
    release: &Release,
    first: usize,
    repeats: &[usize],
    unplain: &[usize],
) -> Option<(Safety, Vec<Edit>)> {
    let kept = only_list(file, &release.sections[first])?;
    let certain = repeats
        .iter()
        .take_while(|&&at| are_all_plain(first..at + 1, unplain));
    let (safety, joined) = match certain.count() {
        0 => (Safety::Unsafe, repeats.get(..1)?),
        count => (Safety::Safe, &repeats[..count]),
    };
    let joined = joined.iter().map(|&at| &release.sections[at]);
    let mut added = String::new();
    for section in joined.clone().filter(|section| !is_empty(file, section)) {
        added.extend(["\n", file.text(only_list(file, section)?)]);
    }
    let mut edits = Edit::delete_each(file.text, joined.map(|section| whole(file, section)));
    edits.push(Edit::insert(kept.end(), added));
    Some((safety, edits))
}

fn is_empty(file: &File, section: &Section) -> bool {
    file.text(section.body).trim_start().is_empty()
}

/// It has a title that we know, and nothing under it but entries.
fn is_known_and_plain(file: &File, section: &Section) -> bool {
    let has_only_entries = is_empty(file, section) || only_list(file, section).is_some();
    let may_end_in_a_title = section
        .entries
        .last()
        .is_some_and(|last| divider::may_hold_a_title(file.text, last));
    section.role != Role::Unknown
        && has_only_entries
        && !may_end_in_a_title
        && !section
            .entries
            .iter()
            .any(|entry| divider::divides(file.text, entry))
}

/// A section with its subsections.
fn whole(file: &File, section: &Section) -> Span {
    section.span.to(section.body).trim(file.text)
}

/// The body of a section that holds one list and nothing else.
fn only_list(file: &File, section: &Section) -> Option<Span> {
    let (first, last) = (section.entries.first()?, section.entries.last()?);
    let list = first.span.to(last.span);
    let is_all = list == section.body.trim(file.text) && first.list == last.list;
    is_all.then(|| Span::new(list.whole_lines(file.text).start(), list.end()))
}
