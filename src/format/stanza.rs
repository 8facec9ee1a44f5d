//! The layout of package changelogs. Accepted history is left as it is, unless a setting asks.

use crate::ast::{Entry, FlawKind, LineKind, Syntax};
use crate::compare::Origin;
use crate::conventions::majority;
use crate::edit::Edit;
use crate::file::File;
use crate::source::Span;

pub(super) fn edits(file: &File) -> Vec<Vec<Edit>> {
    let mut edits: Vec<Edit> = file
        .changelog
        .flaws(FlawKind::Glued)
        .map(|flaw| Edit::replace(blanks_before(file, flaw.span.start()), "\n"))
        .collect();
    edits.extend(separators(file));
    for entry in file.entries() {
        edits.extend(markers(file, entry));
    }
    edits.into_iter().map(|edit| vec![edit]).collect()
}

/// One blank line between stanzas, unless the file's habit is to have none.
fn separators(file: &File) -> Vec<Edit> {
    let gaps = || file.releases().iter().skip(1).map(|release| blanks_before(file, release.span.start()));
    let is_spaced = |gap: &Span| file.text(*gap).matches('\n').count() > 1;
    if file.syntax() != Syntax::RpmQuery && majority(gaps().map(|gap| is_spaced(&gap)), 0.0) != Some(true) {
        return Vec::new();
    }
    let breaks = gaps().filter_map(|gap| Some(gap.part(file.text(gap).find('\n')?, gap.len())));
    breaks.filter(|gap| file.text(*gap).matches('\n').count() != 2).map(|gap| Edit::replace(gap, "\n\n")).collect()
}

fn markers(file: &File, entry: &Entry) -> Vec<Edit> {
    let layout = &file.settings.format;
    let is_new = file.change.as_ref().is_some_and(|change| matches!(change.origin(entry), Origin::New));
    let usual = |marker| (is_new && file.syntax() == Syntax::Opensuse).then_some(marker);
    let replaced = |span: Span, marker: Option<char>| {
        marker
            .filter(|&marker| span.len() == 1 && !file.text(span).starts_with(marker))
            .map(|marker| Edit::replace(span, marker))
    };
    // In column 1 of a spec a `*` starts a stanza, and dpkg's tools look for nothing else.
    let own =
        layout.bullet.map(|marker| marker.character()).or(usual('-')).filter(|_| file.syntax() == Syntax::Opensuse);
    let mut edits: Vec<Edit> = replaced(entry.bullet.marker, own).into_iter().collect();
    let mut second_level = None;
    for line in &entry.lines {
        let LineKind::Bullet(bullet) = line.kind else { continue };
        if bullet.indent == 0 {
            edits.push(Edit::insert(line.span.start(), "  "));
        } else if *second_level.get_or_insert(bullet.indent) == bullet.indent {
            edits.extend(replaced(bullet.marker, layout.nested_bullet.map(|marker| marker.character()).or(usual('*'))));
        }
    }
    edits
}

fn blanks_before(file: &File, offset: usize) -> Span {
    Span::new(file.text[..offset].trim_end_matches([' ', '\t', '\n']).len(), offset)
}
