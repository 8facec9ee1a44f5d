//! An entry's place: its release, and everything above it that divides the list.
//!
//! Two entries in one place are in the same list as a reader sees it, so one may stand for the
//! other. Two `### Fixed` sections are one place if only known sections stand between them, and
//! two places if `### server`, `**1.0.0**` or `<details>` does.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::{Entry, Parsed, Release, Role, Section};
use crate::syntax::divider::{self, Next};
use crate::text::{Span, plain};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    /// The release, and the bold lines, HTML and comments in it so far.
    part: u64,
    /// The section's title and those of its parents, with the unknown headings before each.
    section: u64,
    /// The paragraphs and lead-ins in the section so far.
    lead_ins: u32,
    /// It follows a lead-in such as "To upgrade:", or its section is not one of changes.
    may_list_steps: bool,
}

impl Place {
    /// Its entries may be instructions, and not changes.
    pub fn may_list_steps(self) -> bool {
        self.may_list_steps
    }

    /// They are in one release, with no bold line, HTML or comment between them.
    pub fn is_in_part_of(self, other: Self) -> bool {
        self.part == other.part
    }
}

/// The place of every entry, and of the start of every section.
#[derive(Default)]
pub(crate) struct Places {
    entries: FxHashMap<usize, Place>,
    sections: FxHashMap<usize, Place>,
}

impl Places {
    pub fn of(parsed: Parsed) -> Self {
        let mut places = Self::default();
        // A changelog grows at the top, so a release keeps its count from the bottom.
        for (count, release) in parsed.changelog.releases.iter().rev().enumerate() {
            places.add_release(parsed, release, hash((count, release.number(parsed.text))));
        }
        places
    }

    pub fn of_entry(&self, entry: &Entry) -> Place {
        self.entries
            .get(&entry.span.start())
            .copied()
            .unwrap_or_default()
    }

    pub fn of_section(&self, section: &Section) -> Place {
        self.sections
            .get(&section.span.start())
            .copied()
            .unwrap_or_default()
    }

    fn add_release(&mut self, parsed: Parsed, release: &Release, mut part: u64) {
        // An unknown heading may be a component's, and hold the headings of its level after it.
        let mut unknown_headings: FxHashMap<Option<usize>, u32> = FxHashMap::default();
        for section in &release.sections {
            let parent = section
                .parent
                .map(|at| self.of_section(&release.sections[at]).section);
            let title = section.title.map(|title| plain(&parsed.text[title]));
            let unknown_before = unknown_headings.entry(section.parent).or_default();
            // Entries with no heading above them are in the release itself.
            let path = title.as_ref().map_or(0, |title| {
                hash((parent.unwrap_or(0), *unknown_before, title))
            });
            *unknown_before += u32::from(title.is_some() && section.role == Role::Unknown);

            let is_of_prose = matches!(section.role, Role::Unknown | Role::Urgent | Role::Notes);
            let may_list_steps =
                title.is_some() && is_of_prose && !parsed.changelog.syntax.is_package();
            let mut place = Place {
                part,
                section: path,
                lead_ins: 0,
                may_list_steps,
            };
            self.sections.insert(section.span.start(), place);
            let mut read_to = section.body.start();
            for entry in &section.entries {
                place.pass(parsed, Span::new(read_to, entry.span.start()), Next::Entry);
                self.entries.insert(entry.span.start(), place);
                if let Some(said) = divider::lead_in(parsed.text, entry) {
                    place.lead_in(said);
                }
                let title = divider::run_on_title(parsed.text, entry);
                read_to = title.map_or(entry.span.end(), Span::start);
            }
            place.pass(
                parsed,
                Span::new(read_to, section.span.end()),
                Next::Heading,
            );
            part = place.part;
        }
    }
}

impl Place {
    /// Moves past the text between two entries or headings.
    fn pass(&mut self, parsed: Parsed, gap: Span, next: Next) {
        let written = &parsed.text[gap];
        if written.trim_start().is_empty() {
            // A stanza may cover several updates, with a blank line between them.
            let parts_updates = parsed.changelog.syntax.is_package()
                && memchr::memchr_iter(b'\n', written.as_bytes()).count() > 1;
            self.lead_ins += u32::from(parts_updates);
            return;
        }
        for paragraph in divider::paragraphs(parsed, gap) {
            let said = &parsed.text[paragraph];
            if !divider::stays_in_its_section(said, next) {
                self.part = hash((self.part, "divided"));
            }
            self.lead_in(said);
        }
    }

    fn lead_in(&mut self, said: &str) {
        self.lead_ins += 1;
        self.may_list_steps |= divider::ends_in_colon(said);
    }
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
