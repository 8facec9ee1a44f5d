//! The bullets and indentation of one Markdown entry, line by line.

use super::marker;
use crate::model::settings::Profile;
use crate::model::{Bullet, Edit, Entry, Line, LineKind};
use crate::syntax::{Draft, divider};
use crate::text::Span;

/// This many spaces past a container's text make a code block.
const CODE_INDENT: u16 = 4;
/// MkDocs and other older renderers nest only what is set in this far.
const FULL_INDENT: u16 = 4;
/// Under a bullet whose text starts this far in, nothing more is taken for a sub-bullet.
const DEEPEST_MENDED_COLUMN: u16 = 16;

pub(super) fn is_generated(draft: &Draft) -> bool {
    draft.conventions.profile == Profile::Kubernetes
}

/// Later paragraphs and blocks that are set in by `FULL_INDENT` stay there. So do the neighbours of
/// their entry, or the list would become uneven.
pub(super) fn keeps_full_gaps(draft: &Draft, list: &[Entry]) -> bool {
    let has_blocks = |entry: &Entry| {
        let mut kinds = entry.lines.iter().map(|line| line.kind);
        kinds.any(|kind| kind == LineKind::Blank || kind.is_block())
    };
    let is_gap_chosen = draft.settings.format.gap.is_some() || is_generated(draft);
    !is_gap_chosen && list.iter().any(|it| has_full_gap(it) && has_blocks(it))
}

fn has_full_gap(entry: &Entry) -> bool {
    entry.bullet.content.saturating_sub(entry.bullet.indent) == FULL_INDENT
}

/// A bullet that later lines may stand under: where its text was, and where it is going.
#[derive(Clone, Copy, Default)]
struct Container {
    old_indent: u16,
    old_content: u16,
    indent: u16,
    content: u16,
}

/// How the lines of the open block move.
#[derive(Clone, Copy, Default)]
struct Shift {
    columns: i32,
    /// A line with fewer spaces than this cannot move without changing the block.
    least_indent: u16,
}

/// One entry, laid out line by line.
pub(super) struct Layout<'a> {
    draft: &'a Draft<'a>,
    pub edits: Vec<Edit>,
    root: Container,
    /// The sub-bullets that are open, outermost first.
    open: Vec<Container>,
    shift: Shift,
    follows_text: bool,
    nested_marker: Option<char>,
    /// Its text is set in by `FULL_INDENT`, and stays there.
    keeps_gap: bool,
    /// A title that runs on from the entry, and belongs to what follows.
    title: Option<Span>,
    /// Something that did not render as a bullet will.
    pub mends: bool,
}

impl<'a> Layout<'a> {
    /// `keeps_full_gaps` is what the function of that name says of the entry's list.
    pub fn new(
        draft: &'a Draft,
        entry: &Entry,
        indent: u16,
        marker: Option<char>,
        keeps_full_gaps: bool,
    ) -> Self {
        let keeps_markers = marker::have_meaning_inside(draft, entry);
        let conventions = draft.conventions;
        let recent = &conventions.recent.nested_bullet;
        let nested_marker = recent.at(entry.span.start(), conventions.nested_bullet);
        let mut layout = Self {
            draft,
            edits: Vec::new(),
            root: Container::default(),
            open: Vec::new(),
            shift: Shift::default(),
            follows_text: true,
            nested_marker: nested_marker.filter(|_| !keeps_markers),
            keeps_gap: keeps_full_gaps && has_full_gap(entry),
            title: divider::run_on_title(draft.text, entry),
            mends: false,
        };
        layout.root = layout.place_bullet(entry.bullet, indent, marker);
        layout
    }

    /// `None` if the line cannot be moved unchanged.
    pub fn line(&mut self, line: &Line) -> Option<()> {
        let depth = self
            .open
            .iter()
            .take_while(|inner| inner.old_content <= line.indent)
            .count();
        let parent = self.open[..depth].last().copied().unwrap_or(self.root);
        let extra = line.indent.saturating_sub(parent.old_content);
        let indent_in_parent = parent.content.saturating_add(extra);
        match line.kind {
            LineKind::Blank => {}
            LineKind::Bullet(bullet) if self.is_sub_bullet(bullet, parent, extra) => {
                self.open.truncate(depth);
                let indent = self.sub_bullet_indent(bullet, parent, indent_in_parent);
                if self.would_unnest(line, indent) {
                    return None;
                }
                self.mends |= extra >= CODE_INDENT;
                let inner = self.place_bullet(bullet, indent, self.sub_bullet_marker(bullet));
                self.open.push(inner);
            }
            LineKind::Text if !self.follows_text && self.would_unnest(line, indent_in_parent) => {
                return None;
            }
            LineKind::Text | LineKind::Bullet(_) => {
                if !self.follows_text {
                    self.open.truncate(depth);
                }
                let lazy_indent = line.indent.min(self.root.content - 1);
                self.indent(
                    line,
                    if self.stays_lazy(line) {
                        lazy_indent
                    } else {
                        indent_in_parent
                    },
                );
            }
            LineKind::BlockStart if self.is_code_by_accident(line, extra) => return None,
            LineKind::BlockStart if self.would_unnest(line, indent_in_parent) => return None,
            LineKind::BlockStart => {
                self.open.truncate(depth);
                self.shift = Shift {
                    columns: i32::from(indent_in_parent) - i32::from(line.indent),
                    least_indent: line.indent.min(parent.old_content),
                };
                self.shift_block_line(line)?;
            }
            LineKind::BlockRest => self.shift_block_line(line)?,
        }
        self.follows_text = matches!(line.kind, LineKind::Text | LineKind::Bullet(_));
        Some(())
    }

    /// At `indent`, the older renderers would show the line less deeply nested than they do now.
    fn would_unnest(&self, line: &Line, indent: u16) -> bool {
        let format = &self.draft.settings.format;
        let is_chosen =
            format.indent.is_some() || format.gap.is_some() || format.nested_indent.is_some();
        let loses_a_level = indent / FULL_INDENT < line.indent / FULL_INDENT;
        loses_a_level && !is_chosen && !is_generated(self.draft)
    }

    /// In generated notes, a bullet that is set too far in to render as one was still meant as one.
    fn is_sub_bullet(&self, bullet: Bullet, parent: Container, extra: u16) -> bool {
        let may_be_mended = is_generated(self.draft)
            && bullet.marker.len() == 1
            && parent.old_content < DEEPEST_MENDED_COLUMN;
        extra < CODE_INDENT || may_be_mended
    }

    fn sub_bullet_marker(&self, bullet: Bullet) -> Option<char> {
        let is_chosen = self.draft.settings.format.nested_bullet.is_some();
        self.nested_marker
            .filter(|&wanted| is_chosen || !self.draft.would_reverse(bullet, wanted))
    }

    /// `as_it_is` keeps the bullet's distance from its parent's text.
    fn sub_bullet_indent(&self, bullet: Bullet, parent: Container, as_it_is: u16) -> u16 {
        let conventions = self.draft.conventions;
        let recent = &conventions.recent.nested_indent;
        let by_convention = recent
            .at(bullet.marker.start(), conventions.nested_indent)
            .map_or(as_it_is, |step| parent.indent + step);
        let is_chosen = self.draft.settings.format.nested_indent.is_some();
        let is_full = bullet.indent.saturating_sub(parent.old_indent) == FULL_INDENT;
        let wanted = if is_chosen {
            by_convention
        } else if is_full && !is_generated(self.draft) {
            parent.indent + FULL_INDENT
        } else {
            by_convention.min(as_it_is)
        };
        wanted.clamp(parent.content, parent.content + CODE_INDENT - 1)
    }

    /// Whether a line that continues a paragraph from outside its indent is left there.
    fn stays_lazy(&self, line: &Line) -> bool {
        if !self.follows_text || line.indent >= self.root.old_content {
            return false;
        }
        let is_of_title = self.title.is_some_and(|it| it.start() < line.span.end());
        // Set in, `===` would underline a heading, and a bullet with no space would be buried.
        !is_generated(self.draft) || is_of_title || self.opens_with(line, &['=', '-', '*', '|'])
    }

    /// Markdown shows it as code only because it fell out of the entry, and would not once back.
    fn is_code_by_accident(&self, line: &Line, extra: u16) -> bool {
        line.indent >= CODE_INDENT
            && extra < CODE_INDENT
            && !self.opens_with(line, &['`', '~', '<', '|', '#', '['])
            && self
                .draft
                .changelog
                .is_verbatim(line.span.trim(self.draft.text))
    }

    fn opens_with(&self, line: &Line, marks: &[char]) -> bool {
        self.draft.text(line.span).trim_start().starts_with(marks)
    }

    fn place_bullet(&mut self, bullet: Bullet, indent: u16, wanted: Option<char>) -> Container {
        let (text, width) = (self.draft.text, bullet.marker.len() as u16);
        let start = text[..bullet.marker.start()]
            .trim_end_matches([' ', '\t'])
            .len();
        let rest = text[bullet.marker.end()..].trim_start_matches([' ', '\t', '\u{a0}']);
        let written_gap = bullet
            .content
            .saturating_sub(bullet.indent)
            .saturating_sub(width);
        // A wider gap starts a code block, and the text is then taken to begin after one space.
        let starts_code = written_gap > CODE_INDENT;
        let old_gap = if starts_code { 1 } else { written_gap };

        self.mends |= text[bullet.marker.end()..].starts_with('\u{a0}');

        let mut prefix = String::from_iter(std::iter::repeat_n(' ', indent.into()));
        match marker::replacement(self.draft, bullet, wanted) {
            Some(other) => prefix.push(other),
            None => prefix.push_str(&text[bullet.marker]),
        }
        let is_empty = rest.is_empty() || rest.starts_with('\n');
        let (end, gap) = if starts_code || width > 1 || is_empty || self.keeps_gap {
            (bullet.marker.end(), old_gap)
        } else {
            let conventions = self.draft.conventions;
            let recent = &conventions.recent.gap;
            let habit = recent.at(bullet.marker.start(), Some(conventions.gap));
            let gap = habit.unwrap_or(old_gap);
            prefix.extend(std::iter::repeat_n(' ', gap.into()));
            (text.len() - rest.len(), gap)
        };
        if prefix != text[start..end] {
            self.edits
                .push(Edit::replace(Span::new(start, end), prefix));
        }
        let placed = Container {
            old_indent: bullet.indent,
            old_content: bullet.indent.saturating_add(width + old_gap),
            indent,
            content: indent + width + gap,
        };
        self.shift = Shift {
            columns: i32::from(placed.content) - i32::from(placed.old_content),
            least_indent: placed.old_content,
        };
        placed
    }

    fn indent(&mut self, line: &Line, indent: u16) {
        if indent != line.indent {
            let content = self.draft.text(line.span).trim_start_matches([' ', '\t']);
            let blanks = line.span.part(0, line.span.len() - content.len());
            self.edits
                .push(Edit::replace(blanks, " ".repeat(indent.into())));
        }
    }

    /// Moves a line of a block. `None` says that this would change what the block holds.
    fn shift_block_line(&mut self, line: &Line) -> Option<()> {
        let written = self.draft.text(line.span);
        if self.shift.columns == 0 || written.is_empty() {
            return Some(());
        }
        let content = written.trim_start_matches(' ');
        let is_too_shallow =
            written.len() - content.len() < self.shift.least_indent.into() && !content.is_empty();
        if is_too_shallow || content.starts_with('\t') {
            return None;
        }
        let indent = (i32::from(line.indent) + self.shift.columns).clamp(0, u16::MAX.into());
        self.indent(line, indent as u16);
        Some(())
    }
}
