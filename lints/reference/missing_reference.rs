//! An entry that cites no pull request, where the entries around it do.

use rustc_hash::FxHashSet;

use crate::analysis::change::Origin;
use crate::analysis::sentence;
use crate::lint::prelude::*;
use crate::syntax::trailer::cite;

pub struct MissingReference;

impl Lint for MissingReference {
    fn meta(&self) -> Meta {
        Meta::new(
            "missing-reference",
            Group::Reference,
            Level::Error,
            include_str!("missing_reference.md"),
        )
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
                let ends = section
                    .entries
                    .iter()
                    .skip(1)
                    .map(|next| next.span.start())
                    .chain(section.entries.last().map(|last| last.span.end()));
                for (entry, end) in section
                    .entries
                    .iter()
                    .zip(ends)
                    .filter(|(entry, _)| is_note(file, entry))
                {
                    // A trailer may stand after a table or some code that fell out of the entry.
                    let cites = stand_ins.contains(&entry.span)
                        || file.references(entry).next().is_some()
                        || file
                            .changelog
                            .references_in(Span::new(entry.span.start(), end))
                            .iter()
                            .any(|cited| cited.number.is_some() || cited.url.is_some());
                    changes.push(Change {
                        entry,
                        release,
                        section: section.span,
                        cites,
                    });
                }
            }
        }
        for (at, change) in changes
            .iter()
            .enumerate()
            .filter(|(_, change)| !change.cites)
        {
            let near =
                &changes[at.saturating_sub(NEIGHBOURS)..changes.len().min(at + NEIGHBOURS + 1)];
            if file.settings.require_reference.is_none() && !is_habit(file, change, near) {
                continue;
            }
            let finding = report.at(change.entry.span, "this entry cites no pull request");
            match number(file, change) {
                Some((number, safety)) => {
                    let models = near
                        .iter()
                        .map(|other| other.entry)
                        .filter(|entry| file.references(entry).any(cite::is_model));
                    let model = models
                        .min_by_key(|model| model.span.start().abs_diff(change.entry.span.start()));
                    finding.help(format!("cite #{number}")).fix(
                        safety,
                        cite::edits(&file.draft(), change.entry, number, model),
                    )
                }
                None => finding.help("add one, or run with `--fix --pr N`"),
            };
        }
    }
}

/// How many entries on each side make up a habit.
const NEIGHBOURS: usize = 30;
/// How many on each side are enough, where a generator signed them.
const CLOSEST: usize = 5;

struct Change<'a> {
    entry: &'a Entry,
    release: &'a Release,
    section: Span,
    cites: bool,
}

fn is_note(file: &File, entry: &Entry) -> bool {
    entry.kind == EntryKind::Change
        && !sentence::is_placeholder(file.text, entry)
        && !sentence::is_template_residue(file.text, entry)
}

fn is_habit(file: &File, change: &Change, near: &[Change]) -> bool {
    let others = || {
        near.iter()
            .filter(|other| other.entry.span != change.entry.span)
    };
    let siblings = || others().filter(|other| other.section == change.section);
    let is_signed = |other: &&Change| {
        other
            .entry
            .trailer()
            .is_some_and(|trailer| trailer.signed && trailer.listed)
    };
    let (citing, all) = (
        others().filter(|other| other.cites).count(),
        others().count(),
    );
    let (signed, silent) = (
        siblings().filter(is_signed).count(),
        siblings().filter(|other| !other.cites).count(),
    );
    if is_new(file, change) == Some(true) {
        let old = || others().filter(|other| is_new(file, other) == Some(false));
        return old().count() > 0
            && old().filter(|other| other.cites).count() * 10 >= old().count() * 9;
    }
    let said = file.text(change.entry.span);
    // A link into a repository is the author's own way of citing.
    if said.contains("://github.com/")
        || file
            .conventions
            .repository()
            .is_some_and(|address| said.contains(address))
    {
        return false;
    }
    // A generator signs every entry, so less evidence is needed where one wrote the section.
    let at = near.partition_point(|other| other.entry.span < change.entry.span);
    let closest = near[at.saturating_sub(CLOSEST)..near.len().min(at + CLOSEST + 1)].iter();
    let mut closest = closest.filter(|other| {
        other.entry.list == change.entry.list && other.entry.span != change.entry.span
    });
    if closest.clone().filter(is_signed).count() >= 3 && closest.all(|other| other.cites)
        || signed >= 3 && silent * 10 <= signed
        || all > 0 && others().all(|other| is_signed(&other)) && siblings().count() > 0
    {
        return true;
    }
    // It may lead into the entries after it, or name its source in a way of its own.
    let is_excused =
        said.ends_with(':') || said.contains("://") || said.contains("CVE-") || said.contains('@');
    let is_exception = match file.conventions.profile {
        Profile::Kubernetes => citing * 10 >= all * 9 && signed > 0,
        _ => citing == all && (siblings().count() >= 2 || change.release.unreleased),
    };
    all >= 3 && is_exception && silent == 0 && !is_excused
}

fn is_new(file: &File, change: &Change) -> Option<bool> {
    let known = file
        .change
        .as_ref()
        .filter(|known| !known.base.text.is_empty())?;
    Some(matches!(known.origin(change.entry), Origin::New))
}

fn number(file: &File, change: &Change) -> Option<(u64, Safety)> {
    let is_new = file
        .change
        .as_ref()
        .map(|known| matches!(known.origin(change.entry), Origin::New));
    match (file.run.pull_request, is_new) {
        (Some(number), Some(true)) => Some((number, Safety::Safe)),
        // With nothing to compare, the entry may have come with another pull request.
        (Some(number), None) if !file.parsed().has_shipped(change.release) => {
            Some((number, Safety::Unsafe))
        }
        _ => Some((
            file.run.history?(file.text(change.entry.span).lines().next()?)?,
            Safety::Unsafe,
        )),
    }
}
