//! An entry that cites no pull request, where the entries around it do.

use rustc_hash::FxHashSet;

use crate::compare::Origin;
use crate::format::cite;
use crate::lint::prelude::*;
use crate::sentence;

pub struct MissingReference;

impl Lint for MissingReference {
    fn meta(&self) -> Meta {
        Meta::new("missing-reference", Group::Reference, Level::Error, include_str!("missing_reference.md"))
    }

    fn check(&self, file: &File, report: &mut Report) {
        if file.settings.require_reference == Some(false)
            || file.syntax() != Syntax::Markdown && file.settings.require_reference.is_none()
        {
            return;
        }
        let stand_ins: FxHashSet<Span> = file
            .changelog
            .flaws(FlawKind::StandIn)
            .filter_map(|flaw| file.changelog.entry_at(flaw.span))
            .map(|entry| entry.span)
            .collect();
        let mut changes = Vec::new();
        for release in file.releases() {
            for section in &release.sections {
                let entries = section.entries.iter().filter(|entry| entry.kind == EntryKind::Change);
                let entries = entries.filter(|entry| {
                    !sentence::is_placeholder(file.text, entry) && !sentence::is_template_residue(file.text, entry)
                });
                let cites = |entry: &Entry| {
                    stand_ins.contains(&entry.span) || !file.changelog.references_in(entry.span).is_empty()
                };
                changes.extend(entries.map(|entry| Change {
                    entry,
                    release,
                    section: section.span,
                    cites: cites(entry),
                }));
            }
        }
        for (at, change) in changes.iter().enumerate().filter(|(_, change)| !change.cites) {
            let near = &changes[at.saturating_sub(NEIGHBOURS)..changes.len().min(at + NEIGHBOURS + 1)];
            if file.settings.require_reference.is_none() && !is_habit(file, change, near) {
                continue;
            }
            let finding = report.at(change.entry.span, "this entry cites no pull request");
            match number(file, change) {
                Some((number, safety)) => {
                    let models =
                        near.iter().map(|other| other.entry).filter(|entry| file.references(entry).any(cite::is_model));
                    let model = models.min_by_key(|model| model.span.start().abs_diff(change.entry.span.start()));
                    finding.help(format!("cite #{number}")).fix(safety, cite::edits(file, change.entry, number, model))
                }
                None => finding.help("add one, or run with `--fix --pr N`"),
            };
        }
    }
}

/// How many entries on each side make up a habit.
const NEIGHBOURS: usize = 30;

struct Change<'a> {
    entry: &'a Entry,
    release: &'a Release,
    section: Span,
    cites: bool,
}

fn is_habit(file: &File, change: &Change, near: &[Change]) -> bool {
    let others = || near.iter().filter(|other| other.entry.span != change.entry.span);
    let siblings = || others().filter(|other| other.section == change.section);
    let is_signed = |other: &&Change| other.entry.trailer().is_some_and(|trailer| trailer.signed && trailer.listed);
    // A generator signs every entry, so less evidence is needed where one wrote the section.
    let (signed, silent) = (siblings().filter(is_signed).count(), siblings().filter(|other| !other.cites).count());
    let is_generated = signed >= 3 && silent * 10 <= signed;
    let is_new = file.change.as_ref().is_some_and(|known| matches!(known.origin(change.entry), Origin::New));
    let is_apart = !is_new && siblings().count() > 0 && siblings().all(|other| !other.cites);
    let (citing, all) = (others().filter(|other| other.cites).count(), others().count());
    let least = if is_new || others().all(|other| is_signed(&other)) { 1 } else { 4 };
    let percent = if is_new || file.conventions.profile == Profile::Kubernetes { 90 } else { 97 };
    is_generated || !is_apart && citing >= least && citing * 100 >= all * percent
}

fn number(file: &File, change: &Change) -> Option<(u64, Safety)> {
    let is_new = file.change.as_ref().map(|known| matches!(known.origin(change.entry), Origin::New));
    match (file.run.pull_request, is_new) {
        (Some(number), Some(true)) => Some((number, Safety::Safe)),
        // With nothing to compare, the entry may have come with another pull request.
        (Some(number), None) if !file.version().has_shipped(change.release) => Some((number, Safety::Unsafe)),
        _ => Some((file.run.history?(file.text(change.entry.span).lines().next()?)?, Safety::Unsafe)),
    }
}
