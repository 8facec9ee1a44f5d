//! The markers and indentation of Markdown entries.

use crate::model::Edit;
use crate::model::settings::Profile;
use crate::model::{Bullet, Entry, EntryKind, Line, LineKind};
use crate::syntax::Draft;
use crate::text::Span;

/// A bullet that later lines may stand under: where its text was, and where it is going.
#[derive(Clone, Copy)]
struct Container {
    old_content: u16,
    indent: u16,
    content: u16,
}

pub(super) fn edits(draft: &Draft) -> Vec<Vec<Edit>> {
    let mut sets = Vec::new();
    for list in draft
        .changelog
        .sections()
        .flat_map(|section| section.entries.chunk_by(|a, b| a.list == b.list))
    {
        // Outside generated notes, a bullet that is set in a little further was meant as a sub-bullet.
        let is_even = list
            .iter()
            .all(|entry| entry.bullet.indent == list[0].bullet.indent);
        let may_move = is_even || draft.conventions.profile == Profile::Kubernetes;
        // A habit never sets a list further in: column 1 is always right, and often the newer style.
        let is_chosen = draft.settings.format.indent.is_some();
        let indent = if is_chosen {
            draft.conventions.indent
        } else {
            draft.conventions.indent.min(list[0].bullet.indent)
        };
        // A list moves as one, or a bullet left behind would adopt the next.
        let placed = |entry: &Entry, indent, moving| {
            laid_out(draft, entry, indent).filter(|_| !would_adopt(draft, moving, entry, indent))
        };
        let moved = list
            .iter()
            .map(|entry| placed(entry, indent, list).filter(|_| may_move));
        let in_place = |entry: &Entry| {
            placed(entry, entry.bullet.indent, &[])
                .unwrap_or_else(|| new_marker(draft, entry).into_iter().collect())
        };
        let edits = moved
            .collect::<Option<Vec<_>>>()
            .unwrap_or_else(|| list.iter().map(in_place).collect());
        sets.extend(edits.into_iter().filter(|set| !set.is_empty()));
    }
    sets
}

/// Whether indented text after `entry`, which is outside it now, would be inside it at `indent`.
/// The entries of `moving` go with it.
fn would_adopt(draft: &Draft, moving: &[Entry], entry: &Entry, indent: u16) -> bool {
    let after = &draft.text[entry.span.end()..];
    let next = Span::at(draft.text.len() - after.trim_start().len());
    let blanks = after[..next.start() - entry.span.end()]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let is_sibling = next.enclosing(moving, |other| other.span).is_some();
    let column = if blanks.contains('\t') {
        usize::MAX
    } else {
        blanks.len()
    };
    !is_sibling
        && next.start() < draft.text.len()
        && column >= usize::from(indent) + 2
        && column < entry.bullet.content.into()
}

fn marker_for(draft: &Draft, entry: &Entry) -> char {
    let is_aside = matches!(entry.kind, EntryKind::Contributor | EntryKind::Contents);
    if is_aside {
        draft.conventions.aside_bullet
    } else {
        draft.conventions.bullet
    }
}

fn new_marker(draft: &Draft, entry: &Entry) -> Option<Edit> {
    let marker = marker(draft, entry.bullet, Some(marker_for(draft, entry)));
    (marker != draft.text(entry.bullet.marker)).then(|| Edit::replace(entry.bullet.marker, marker))
}

fn marker(draft: &Draft, bullet: Bullet, wanted: Option<char>) -> String {
    // With another marker, `* - -` would be a rule.
    let rest = draft.text[bullet.marker.end()..]
        .split('\n')
        .next()
        .unwrap_or_default();
    let may_change = bullet.marker.len() == 1
        && rest.contains(|c: char| !c.is_whitespace() && !"-*+".contains(c));
    wanted
        .filter(|_| may_change)
        .map_or_else(|| draft.text(bullet.marker).to_owned(), String::from)
}

/// The edits that put `entry` at `indent`, or `None` if its code could not be moved unchanged.
fn laid_out(draft: &Draft, entry: &Entry, indent: u16) -> Option<Vec<Edit>> {
    let is_generated = draft.conventions.profile == Profile::Kubernetes;
    let mut edits = Vec::new();
    let root = place_bullet(
        draft,
        entry.bullet,
        indent,
        Some(marker_for(draft, entry)),
        &mut edits,
    );
    let mut open = vec![];
    let (mut shift, mut block_indent) = (
        i32::from(root.content) - i32::from(root.old_content),
        root.old_content,
    );
    let mut after_text = true;
    for line in &entry.lines {
        let depth = open
            .iter()
            .take_while(|inner: &&Container| inner.old_content <= line.indent)
            .count();
        let parent = open[..depth].last().copied().unwrap_or(root);
        let extra = line.indent.saturating_sub(parent.old_content);
        match line.kind {
            LineKind::Blank => {}
            LineKind::Bullet(bullet)
                if extra < 4
                    || is_generated && bullet.marker.len() == 1 && parent.old_content < 16 =>
            {
                let step = draft
                    .conventions
                    .nested_indent
                    .map_or(parent.content + extra, |step| parent.indent + step);
                let step = if draft.settings.format.nested_indent.is_some() {
                    step
                } else {
                    step.min(parent.content + extra)
                };
                let indent = step.clamp(parent.content, parent.content + 3);
                open.truncate(depth);
                let inner = place_bullet(
                    draft,
                    bullet,
                    indent,
                    draft.conventions.nested_bullet,
                    &mut edits,
                );
                (shift, block_indent) = (
                    i32::from(inner.content) - i32::from(inner.old_content),
                    inner.old_content,
                );
                open.push(inner);
            }
            LineKind::Text | LineKind::Bullet(_) => {
                // Set in, `===` would underline a heading, and a bullet that lacks its space would be buried.
                let is_markup = draft
                    .text(line.span)
                    .trim_start()
                    .starts_with(['=', '-', '*', '|']);
                let is_lazy =
                    after_text && line.indent < root.old_content && (!is_generated || is_markup);
                let indent = if is_lazy {
                    line.indent.min(root.content - 1)
                } else {
                    parent.content.saturating_add(extra)
                };
                open.truncate(if after_text { open.len() } else { depth });
                edits.extend(indented(draft, line, indent));
            }
            // Markdown shows it as code only because it fell out of the entry, and would not once it was back.
            LineKind::BlockStart
                if line.indent >= 4
                    && extra < 4
                    && !draft
                        .text(line.span)
                        .trim_start()
                        .starts_with(['`', '~', '<', '|', '#', '['])
                    && draft.changelog.is_verbatim(line.span.trim(draft.text)) =>
            {
                return None;
            }
            LineKind::BlockStart => {
                open.truncate(depth);
                let indent = parent.content.saturating_add(extra);
                (shift, block_indent) = (
                    i32::from(indent) - i32::from(line.indent),
                    line.indent.min(parent.old_content),
                );
                edits.extend(shifted(draft, line, shift, block_indent)?);
            }
            LineKind::BlockRest => edits.extend(shifted(draft, line, shift, block_indent)?),
        }
        after_text = matches!(line.kind, LineKind::Text | LineKind::Bullet(_));
    }
    Some(edits)
}

fn place_bullet(
    draft: &Draft,
    bullet: Bullet,
    indent: u16,
    wanted: Option<char>,
    edits: &mut Vec<Edit>,
) -> Container {
    let (text, width) = (draft.text, bullet.marker.len() as u16);
    let start = text[..bullet.marker.start()]
        .trim_end_matches([' ', '\t'])
        .len();
    let rest = text[bullet.marker.end()..].trim_start_matches([' ', '\t', '\u{a0}']);
    let old_gap = bullet
        .content
        .saturating_sub(bullet.indent)
        .saturating_sub(width);
    // Five spaces or more start a code block, and the text is then taken to begin after the first.
    let keeps_gap = old_gap > 4 || width > 1 || rest.is_empty() || rest.starts_with('\n');
    let (end, gap) = if keeps_gap {
        (bullet.marker.end(), 0)
    } else {
        (text.len() - rest.len(), draft.conventions.gap)
    };
    let marker = marker(draft, bullet, wanted);
    let prefix = Span::new(start, end);
    let wanted = [
        &" ".repeat(indent.into()),
        marker.as_str(),
        &"    "[..gap.into()],
    ]
    .concat();
    if wanted != text[prefix] {
        edits.push(Edit::replace(prefix, wanted));
    }
    let old_gap = if old_gap > 4 { 1 } else { old_gap };
    let content = indent + width + if keeps_gap { old_gap } else { gap };
    Container {
        old_content: bullet.indent.saturating_add(width + old_gap),
        indent,
        content,
    }
}

fn indented(draft: &Draft, line: &Line, indent: u16) -> Option<Edit> {
    let blanks = line.span.part(
        0,
        line.span.len() - draft.text(line.span).trim_start_matches([' ', '\t']).len(),
    );
    (indent != line.indent).then(|| Edit::replace(blanks, " ".repeat(indent.into())))
}

/// Moves a line of a block. The outer `None` says that this would change what the block holds.
fn shifted(draft: &Draft, line: &Line, shift: i32, block_indent: u16) -> Option<Option<Edit>> {
    let written = draft.text(line.span);
    let spaces = written.len() - written.trim_start_matches(' ').len();
    if shift == 0 || written.is_empty() {
        return Some(None);
    }
    if written[spaces..].starts_with('\t') || spaces < block_indent.into() && spaces < written.len()
    {
        return None;
    }
    Some(indented(
        draft,
        line,
        (i32::from(line.indent) + shift).clamp(0, u16::MAX.into()) as u16,
    ))
}
