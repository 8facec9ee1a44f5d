//! The layout of package changelogs. Accepted history is left as it is, unless a setting asks.

use crate::model::Edit;
use crate::model::majority;
use crate::model::{Entry, FlawKind, LineKind, Syntax};
use crate::syntax::{Draft, blanks};
use crate::text::Span;

pub(crate) fn edits(draft: &Draft) -> Vec<Vec<Edit>> {
    let mut edits: Vec<Edit> = draft
        .changelog
        .flaws(FlawKind::Glued)
        .map(|flaw| Edit::replace(blanks_before(draft, flaw.span.start()), "\n"))
        .collect();
    edits.extend(separators(draft));
    for entry in draft.changelog.entries() {
        edits.extend(markers(draft, entry));
    }
    // Tools that write a `.changes` file end every stanza with a blank line.
    let may_end_blank = draft.changelog.syntax == Syntax::Opensuse;
    let mut sets = Vec::from_iter(blanks::final_newline(draft, may_end_blank));
    sets.extend(edits.into_iter().map(|edit| vec![edit]));
    sets.extend(blanks::trim(draft, |_| false));
    sets
}

/// One blank line between stanzas, unless the file's habit is to have none.
fn separators(draft: &Draft) -> Vec<Edit> {
    let gaps = || {
        draft
            .changelog
            .releases
            .iter()
            .skip(1)
            .map(|release| blanks_before(draft, release.span.start()))
    };
    let is_spaced = |gap: &Span| draft.text(*gap).matches('\n').count() > 1;
    if draft.changelog.syntax != Syntax::RpmQuery
        && majority(gaps().map(|gap| is_spaced(&gap)), 0.0) != Some(true)
    {
        return Vec::new();
    }
    let breaks = gaps().filter_map(|gap| Some(gap.part(draft.text(gap).find('\n')?, gap.len())));
    breaks
        .filter(|gap| draft.text(*gap).matches('\n').count() != 2)
        .map(|gap| Edit::replace(gap, "\n\n"))
        .collect()
}

fn markers(draft: &Draft, entry: &Entry) -> Vec<Edit> {
    let layout = &draft.settings.format;
    let is_new = (draft.is_new)(entry);
    let usual = |marker| (is_new && draft.changelog.syntax == Syntax::Opensuse).then_some(marker);
    let replaced = |span: Span, marker: Option<char>| {
        marker
            .filter(|&marker| span.len() == 1 && !draft.text(span).starts_with(marker))
            .map(|marker| Edit::replace(span, marker))
    };
    // In column 1 of a spec a `*` starts a stanza, and dpkg's tools look for nothing else.
    let own = layout
        .bullet
        .map(|marker| marker.character())
        .or(usual('-'))
        .filter(|_| draft.changelog.syntax == Syntax::Opensuse);
    let mut edits: Vec<Edit> = replaced(entry.bullet.marker, own).into_iter().collect();
    let mut second_level = None;
    for line in &entry.lines {
        let LineKind::Bullet(bullet) = line.kind else {
            continue;
        };
        if bullet.indent == 0 {
            edits.push(Edit::insert(line.span.start(), "  "));
        } else if *second_level.get_or_insert(bullet.indent) == bullet.indent {
            edits.extend(replaced(
                bullet.marker,
                layout
                    .nested_bullet
                    .map(|marker| marker.character())
                    .or(usual('*')),
            ));
        }
    }
    edits
}

fn blanks_before(draft: &Draft, offset: usize) -> Span {
    Span::new(
        draft.text[..offset]
            .trim_end_matches([' ', '\t', '\n'])
            .len(),
        offset,
    )
}
