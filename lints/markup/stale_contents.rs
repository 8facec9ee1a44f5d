//! A table of contents that no longer matches the headings.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::anchor::{self, Anchor};
use crate::lint::prelude::*;

pub struct StaleContents;

impl Lint for StaleContents {
    fn meta(&self) -> Meta {
        Meta::new(
            "stale-contents",
            Group::Markup,
            Level::Error,
            include_str!("stale_contents.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        if let Some(table) = file.changelog.contents {
            generated(file, table, report);
        } else if file
            .entries()
            .any(|entry| entry.kind == EntryKind::Contents)
        {
            handwritten(file, report);
        }
    }
}

fn generated(file: &File, table: Span, report: &mut Report) {
    let lines: Vec<(&str, Span)> = table
        .lines(file.text)
        .filter_map(|line| Some((link(file.text(line))?.1, line)))
        .collect();
    let listed: FxHashMap<&str, Span> = lines.iter().copied().collect();
    let is_listed = |anchor: &Anchor| anchor.names().find_map(|name| listed.get(name));
    let mut anchors = anchor::all(file.text, file.changelog);
    anchors.retain(|anchor| anchor.heading.span.start() > table.end());
    let deepest = anchors
        .iter()
        .filter(|anchor| is_listed(anchor).is_some())
        .map(|anchor| anchor.heading.level)
        .max();
    anchors.retain(|anchor| deepest.is_none_or(|deepest| anchor.heading.level <= deepest));

    let agreeing = lines
        .iter()
        .zip(&anchors)
        .take_while(|((name, _), anchor)| anchor.names().any(|own| own == *name))
        .count();
    let (span, message) = match (lines.get(agreeing), anchors.get(agreeing)) {
        (None, None) => return,
        (line, Some(anchor)) if is_listed(anchor).is_none() => (
            line.map_or(Span::at(table.end()), |line| line.1),
            format!("the table of contents has no link to `#{}`", anchor.ascii),
        ),
        (line, _) => (
            line.map_or(Span::at(table.end()), |line| line.1),
            "the table of contents does not match the headings from here on".to_owned(),
        ),
    };
    let top = anchors
        .iter()
        .map(|anchor| anchor.heading.level)
        .min()
        .unwrap_or(1);
    let fresh = anchors.iter().map(|anchor| {
        format!(
            "{}- [{}](#{})",
            "  ".repeat((anchor.heading.level - top).into()),
            anchor.label,
            anchor.ascii
        )
    });
    let old = Some(table.trim(file.text))
        .filter(|old| !old.is_empty())
        .map(|old| old.whole_lines(file.text));
    let edit = Edit::replace(
        old.unwrap_or(Span::at(table.start())),
        fresh.map(|line| line + "\n").collect::<String>(),
    );
    // Any other text between the markers would be lost.
    let is_only_links = table
        .lines(file.text)
        .filter(|&line| !file.text(line).trim().is_empty())
        .count()
        == lines.len();
    report
        .at(span.trim(file.text), message)
        .help("write the table afresh")
        .fix(Safety::safe_if(is_only_links), [edit]);
}

fn handwritten(file: &File, report: &mut Report) {
    let anchors = anchor::all(file.text, file.changelog);
    let known: FxHashSet<&str> = anchors.iter().flat_map(Anchor::names).collect();
    let mut by_label: FxHashMap<&str, Vec<&Anchor>> = FxHashMap::default();
    anchors
        .iter()
        .rev()
        .for_each(|anchor| by_label.entry(&anchor.label).or_default().push(anchor));
    // HTML can give a heading any anchor.
    let has_own_anchors = file.text.contains("<a name=") || file.text.contains(" id=");
    let mut used = FxHashSet::default();
    let entries = file
        .entries()
        .filter(|entry| entry.kind == EntryKind::Contents && !has_own_anchors);
    for (label, name) in entries
        .flat_map(|entry| file.text(entry.span).lines())
        .filter_map(link)
    {
        let heading = by_label.get_mut(label).and_then(Vec::pop);
        let is_again = !used.insert(name) && heading.is_some_and(|heading| heading.github != name);
        if known.contains(name.to_lowercase().as_str()) && !is_again || name.contains('%') {
            continue;
        }
        let finding = report.at(
            Span::of(name, file.text),
            format!("`#{name}` does not lead to a heading `{label}`"),
        );
        if let Some(heading) = heading {
            finding
                .help(format!("write `#{}`", heading.github))
                .replace_with(Safety::Safe, &heading.github);
        }
    }
}

/// The label and the anchor of `- [label](#anchor)`.
fn link(line: &str) -> Option<(&str, &str)> {
    line.split_once('[')?
        .1
        .trim_end()
        .strip_suffix(')')?
        .rsplit_once("](#")
}
