//! The markers and indentation of Markdown entries.

use crate::model::settings::Profile;
use crate::model::{Bullet, Edit, Entry, Line, LineKind};
use crate::syntax::Draft;
use crate::text::Span;

/// This many spaces past a container's text make a code block.
const CODE_INDENT: u16 = 4;
/// The columns of `- `, which is the least that a line has to be set in to be inside an entry.
const NARROWEST_BULLET: usize = 2;
/// Under a bullet whose text starts this far in, nothing more is taken for a sub-bullet.
const DEEPEST_MENDED_COLUMN: u16 = 16;

pub(super) fn edits(draft: &Draft) -> Vec<Vec<Edit>> {
    let mut sets = Vec::new();
    for section in draft.changelog.sections() {
        for list in section.entries.chunk_by(|a, b| a.list == b.list) {
            let each_in_place = || list.iter().map(|entry| in_place(draft, entry)).collect();
            sets.extend(moved(draft, list).unwrap_or_else(each_in_place));
        }
    }
    sets.retain(|set| !set.is_empty());
    sets
}

fn is_generated(draft: &Draft) -> bool {
    draft.conventions.profile == Profile::Kubernetes
}

/// The edits that move a list to its indent. It moves as one, or a bullet left behind would adopt
/// the next.
fn moved(draft: &Draft, list: &[Entry]) -> Option<Vec<Vec<Edit>>> {
    let first_indent = list.first()?.bullet.indent;
    // Outside generated notes, a bullet that is set in a little further was meant as a sub-bullet.
    let is_even = list.iter().all(|entry| entry.bullet.indent == first_indent);
    if !is_even && !is_generated(draft) {
        return None;
    }
    // A habit never sets a list further in: column 1 is always right, and often the newer style.
    let indent = match draft.settings.format.indent {
        Some(_) => draft.conventions.indent,
        None => draft.conventions.indent.min(first_indent),
    };
    list.iter()
        .map(|entry| placed(draft, entry, indent, list))
        .collect()
}

fn in_place(draft: &Draft, entry: &Entry) -> Vec<Edit> {
    placed(draft, entry, entry.bullet.indent, &[]).unwrap_or_else(|| {
        let marker = marker(draft, entry.bullet, Some(marker_for(draft, entry)));
        let is_other = marker != draft.text(entry.bullet.marker);
        Vec::from_iter(is_other.then(|| Edit::replace(entry.bullet.marker, marker)))
    })
}

/// The edits that put `entry` at `indent`, or `None` if that would change what it holds.
/// The entries of `moving` go with it.
fn placed(draft: &Draft, entry: &Entry, indent: u16, moving: &[Entry]) -> Option<Vec<Edit>> {
    if would_adopt(draft, moving, entry, indent) {
        return None;
    }
    let mut layout = Layout::new(draft, entry, indent);
    for line in &entry.lines {
        layout.line(line)?;
    }
    Some(layout.edits)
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

fn marker_for(draft: &Draft, entry: &Entry) -> char {
    let conventions = draft.conventions;
    if entry.kind.is_aside() {
        conventions.aside_bullet
    } else {
        conventions.bullet
    }
}

fn marker(draft: &Draft, bullet: Bullet, wanted: Option<char>) -> String {
    // With another marker, `* - -` would be a rule.
    let rest = draft.text[bullet.marker.end()..]
        .split('\n')
        .next()
        .unwrap_or_default();
    let has_text = rest.contains(|c: char| !c.is_whitespace() && !"-*+".contains(c));
    match wanted {
        Some(wanted) if bullet.marker.len() == 1 && has_text => wanted.to_string(),
        _ => draft.text(bullet.marker).to_owned(),
    }
}

/// A bullet that later lines may stand under: where its text was, and where it is going.
#[derive(Clone, Copy, Default)]
struct Container {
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
struct Layout<'a> {
    draft: &'a Draft<'a>,
    edits: Vec<Edit>,
    root: Container,
    /// The sub-bullets that are open, outermost first.
    open: Vec<Container>,
    shift: Shift,
    follows_text: bool,
}

impl<'a> Layout<'a> {
    fn new(draft: &'a Draft, entry: &Entry, indent: u16) -> Self {
        let mut layout = Self {
            draft,
            edits: Vec::new(),
            root: Container::default(),
            open: Vec::new(),
            shift: Shift::default(),
            follows_text: true,
        };
        layout.root = layout.place_bullet(entry.bullet, indent, Some(marker_for(draft, entry)));
        layout
    }

    /// `None` if the line cannot be moved unchanged.
    fn line(&mut self, line: &Line) -> Option<()> {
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
                let indent = self.sub_bullet_indent(parent, indent_in_parent);
                let inner = self.place_bullet(bullet, indent, self.draft.conventions.nested_bullet);
                self.open.push(inner);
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

    /// In generated notes, a bullet that is set too far in to render as one was still meant as one.
    fn is_sub_bullet(&self, bullet: Bullet, parent: Container, extra: u16) -> bool {
        let may_be_mended = is_generated(self.draft)
            && bullet.marker.len() == 1
            && parent.old_content < DEEPEST_MENDED_COLUMN;
        extra < CODE_INDENT || may_be_mended
    }

    /// `as_it_is` keeps the bullet's distance from its parent's text.
    fn sub_bullet_indent(&self, parent: Container, as_it_is: u16) -> u16 {
        let by_convention = self
            .draft
            .conventions
            .nested_indent
            .map_or(as_it_is, |step| parent.indent + step);
        let is_chosen = self.draft.settings.format.nested_indent.is_some();
        let wanted = if is_chosen {
            by_convention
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
        // Set in, `===` would underline a heading, and a bullet with no space would be buried.
        !is_generated(self.draft) || self.opens_with(line, &['=', '-', '*', '|'])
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

        let mut prefix = " ".repeat(indent.into()) + &marker(self.draft, bullet, wanted);
        let is_empty = rest.is_empty() || rest.starts_with('\n');
        let (end, gap) = if starts_code || width > 1 || is_empty {
            (bullet.marker.end(), old_gap)
        } else {
            let gap = self.draft.conventions.gap;
            prefix.extend(std::iter::repeat_n(' ', gap.into()));
            (text.len() - rest.len(), gap)
        };
        if prefix != text[start..end] {
            self.edits
                .push(Edit::replace(Span::new(start, end), prefix));
        }
        let placed = Container {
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
