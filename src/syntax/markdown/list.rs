//! The markers and indentation of Markdown lists.

use rustc_hash::FxHashSet;

use super::indent::{Layout, is_generated, keeps_full_gaps};
use super::marker::{self, Difference};
use super::parting;
use crate::model::{Edit, Effect, Entry, Fix, FlawKind, Section};
use crate::syntax::Draft;
use crate::text::Span;

/// The columns of `- `, which is the least that a line has to be set in to be inside an entry.
const NARROWEST_BULLET: usize = 2;

/// One list, and what is decided for all its entries.
struct List<'a> {
    draft: &'a Draft<'a>,
    entries: &'a [Entry],
    keeps_markers: bool,
    keeps_full_gaps: bool,
    /// The entries in the file that have a line which renders outside them.
    stranded: &'a FxHashSet<Span>,
}

pub(super) fn edits(draft: &Draft) -> Vec<Fix> {
    // Some signs are no bullets to Markdown, and would be left out of line if their list moved.
    if draft.conventions.markers_are_signs {
        return Vec::new();
    }
    let changelog = draft.changelog;
    let flaws = changelog.flaws(FlawKind::Stranded);
    let stranded = &flaws
        .filter_map(|flaw| Some(changelog.entry_at(flaw.span)?.span))
        .collect();
    let lists: Vec<(&[Entry], Option<Difference>)> = changelog
        .sections()
        .flat_map(|section| {
            let lists = section.lists();
            lists.map(move |entries| (entries, difference(draft, section, entries)))
        })
        .collect();
    let slips = lists.iter().filter(|(_, it)| *it == Some(Difference::Slip));
    let strays = slips
        .filter(|(list, _)| has_stray_plus(draft, list))
        .count();
    let mut fixes = Vec::new();
    for (entries, difference) in lists {
        let list = List {
            draft,
            entries,
            keeps_markers: match difference {
                None | Some(Difference::Slip) => false,
                Some(Difference::SlipAmongStrays(needed)) => strays < needed,
                Some(Difference::Meant) => true,
            },
            keeps_full_gaps: keeps_full_gaps(draft, entries),
            stranded,
        };
        fixes.extend(list.moved().unwrap_or_else(|| list.each_in_place()));
    }
    fixes.retain(|fix| !fix.edits.is_empty());
    fixes
}

fn has_stray_plus(draft: &Draft, entries: &[Entry]) -> bool {
    let mut pluses = entries
        .iter()
        .filter(|entry| entry.bullet.is_plus(draft.text));
    pluses.any(|plus| draft.marker_for(plus).is_some_and(|wanted| wanted != '+'))
}

/// `None` if all the entries have one marker.
fn difference(draft: &Draft, section: &Section, entries: &[Entry]) -> Option<Difference> {
    let differ = |[upper, lower]: &[Entry; 2]| {
        draft.text(upper.bullet.marker) != draft.text(lower.bullet.marker)
    };
    entries.array_windows().any(differ).then(|| {
        let as_signs = marker::as_signs(draft, section, entries);
        match is_generated(draft) {
            true => as_signs,
            false => as_signs.max(parting::by_markers(draft, entries)),
        }
    })
}

impl List<'_> {
    /// The fixes that bring the list to its indent. The entries that move do so in one fix, or a
    /// bullet left behind would adopt the next.
    fn moved(&self) -> Option<Vec<Fix>> {
        let draft = self.draft;
        let first = self.entries.first()?;
        let first_indent = first.bullet.indent;
        // Outside generated notes, a bullet that is a little further in was meant as a sub-bullet.
        let is_even = self
            .entries
            .iter()
            .all(|entry| entry.bullet.indent == first_indent);
        if !is_even && !is_generated(draft) {
            return None;
        }
        let (usual, recent) = (draft.conventions.indent, &draft.conventions.recent);
        let habit = recent.indent.at(first.span.start(), Some(usual));
        // A habit never sets a list further in: column 1 is always right, and often newer style.
        let indent = match draft.settings.format.indent {
            Some(_) => usual,
            None => habit.map_or(first_indent, |habit| habit.min(first_indent)),
        };
        let mut together = Fix::safe(Effect::Layout, Vec::new());
        let mut fixes = Vec::new();
        for entry in self.entries {
            let mut fix = self.placed(entry, indent, self.entries)?;
            if entry.bullet.indent == indent {
                fixes.push(fix);
                continue;
            }
            together.edits.append(&mut fix.edits);
            if fix.effect == Effect::Mending {
                together.effect = Effect::Mending;
            }
        }
        fixes.push(together);
        Some(fixes)
    }

    fn each_in_place(&self) -> Vec<Fix> {
        let only_marker = |entry: &Entry| {
            let marker = marker::replacement(self.draft, entry.bullet, self.marker_for(entry));
            let edit = marker.map(|marker| Edit::replace(entry.bullet.marker, marker));
            Fix::safe(Effect::Layout, Vec::from_iter(edit))
        };
        let in_place = |entry: &Entry| {
            self.placed(entry, entry.bullet.indent, &[])
                .unwrap_or_else(|| only_marker(entry))
        };
        self.entries.iter().map(in_place).collect()
    }

    /// The fix that puts `entry` at `indent`, or `None` if that would change what it holds.
    /// The entries of `moving` go with it.
    fn placed(&self, entry: &Entry, indent: u16, moving: &[Entry]) -> Option<Fix> {
        let draft = self.draft;
        // Only a generator's slips are certain enough to mend.
        let is_stranded = self.stranded.contains(&entry.span);
        let may_mend = is_generated(draft) || entry.is_signed();
        if (is_stranded && !may_mend) || would_adopt(draft, moving, entry, indent) {
            return None;
        }
        let marker = self.marker_for(entry);
        let mut layout = Layout::new(draft, entry, indent, marker, self.keeps_full_gaps);
        for line in &entry.lines {
            layout.line(line)?;
        }
        let effect = if is_stranded || layout.mends {
            Effect::Mending
        } else {
            Effect::Layout
        };
        Some(Fix::safe(effect, layout.edits))
    }

    fn marker_for(&self, entry: &Entry) -> Option<char> {
        let usual = self.draft.marker_for(entry)?;
        (!self.keeps_markers && !self.is_meant_as_sub_bullet(entry)).then_some(usual)
    }

    /// It is too little further in to nest, so its marker is the best sign of what was meant.
    fn is_meant_as_sub_bullet(&self, entry: &Entry) -> bool {
        let is_further_in = |first: &Entry| entry.bullet.indent > first.bullet.indent;
        !is_generated(self.draft) && self.entries.first().is_some_and(is_further_in)
    }
}

/// Whether indented text after `entry`, which is outside it now, would be inside it at `indent`.
fn would_adopt(draft: &Draft, moving: &[Entry], entry: &Entry, indent: u16) -> bool {
    let after = &draft.text[entry.span.end()..];
    let rest = after.trim_start();
    let next = Span::of(rest, draft.text);
    if rest.is_empty() || next.enclosing(moving, |other| other.span).is_some() {
        return false;
    }
    let blanks = after[..after.len() - rest.len()]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let adopted = usize::from(indent) + NARROWEST_BULLET..usize::from(entry.bullet.content);
    !blanks.contains('\t') && adopted.contains(&blanks.len())
}
