//! What each section is for, and which bullets are changes.

use rustc_hash::FxHashMap;

use crate::model::{Changelog, Entry, EntryKind, Release, Role};
use crate::text::{List, plain};

static SECTIONS: List = List::new(include_str!("../../data/sections.txt"));

/// The role that a title gives, by itself or by its first words.
pub(super) fn role(title: &str) -> Role {
    let title = plain(title);
    let starts = title
        .match_indices(' ')
        .take(4)
        .map(|(at, _)| format!("{} *", &title[..at]));
    match SECTIONS
        .get(&title)
        .or_else(|| starts.filter_map(|start| SECTIONS.get(&start)).last())
    {
        Some("kind") => Role::Kind,
        Some("urgent") => Role::Urgent,
        Some("notes") => Role::Notes,
        Some("dependencies") => Role::Dependencies,
        Some("contributors") => Role::Contributors,
        Some("frame") => Role::Frame,
        _ => Role::Unknown,
    }
}

pub(super) fn entries(text: &str, changelog: &mut Changelog) {
    for release in &mut changelog.releases {
        sections(text, release);
        for section in &mut release.sections {
            // Under "Dependencies", entries that a generator signed are changes, and so are their neighbours.
            let signed = section
                .entries
                .iter()
                .filter(|entry| entry.is_signed())
                .count();
            let is_list_of_changes =
                section.role == Role::Dependencies && signed * 2 > section.entries.len();
            for entry in &mut section.entries {
                entry.kind = kind(
                    text,
                    entry,
                    if is_list_of_changes {
                        Role::Kind
                    } else {
                        section.role
                    },
                );
            }
        }
    }
}

fn sections(text: &str, release: &mut Release) {
    let mut first_with_title = FxHashMap::default();
    for index in 0..release.sections.len() {
        let Some(title) = release.sections[index].title else {
            continue;
        };
        let parent = release.sections[index]
            .parent
            .map(|at| (at, &release.sections[at]));
        let own = role(&text[title]);
        let role = match parent.map(|(_, parent)| parent.role) {
            Some(inherited @ (Role::Dependencies | Role::Urgent)) => inherited,
            Some(inherited @ (Role::Notes | Role::Contributors)) if own == Role::Unknown => {
                inherited
            }
            _ => own,
        };
        let path = (
            parent.map(|(at, parent)| parent.repeats.unwrap_or(at)),
            text[title].to_lowercase(),
        );
        let first = *first_with_title.entry(path).or_insert(index);
        release.sections[index].role = role;
        release.sections[index].repeats = (first != index).then_some(first);
    }
}

fn kind(text: &str, entry: &Entry, role: Role) -> EntryKind {
    let said = &text[entry.text];
    let first_line = said.split('\n').next().unwrap_or_default();
    let is_signed = entry.is_signed();
    if said.starts_with('[')
        && first_line.ends_with(')')
        && first_line.contains("](#")
        && entry.trailers.is_empty()
    {
        EntryKind::Contents
    } else if role == Role::Contributors
        || said.starts_with(['@', '[']) && said.contains("made their first contribution")
    {
        EntryKind::Contributor
    } else if role == Role::Dependencies && !is_signed || said.starts_with("Updated dependencies") {
        EntryKind::Dependency
    } else if role == Role::Notes
        || text[entry.bullet.marker].starts_with(|c: char| c.is_ascii_digit()) && !is_signed
    {
        EntryKind::Note
    } else {
        EntryKind::Change
    }
}
