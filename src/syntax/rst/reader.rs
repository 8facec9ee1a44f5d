//! Groups the blocks of reStructuredText into entries, sections and releases.

use super::blocks::{Block, Kind, Style, Title};
use crate::model::{Bullet, Entry, Flaw, FlawKind, Heading, Line, LineKind, Release, Section};
use crate::syntax::outline::{self, Outline};
use crate::syntax::scan::Scanner;
use crate::syntax::{skip_blanks, trailer};
use crate::text::Span;

/// The tree has Markdown's six levels of heading.
const DEEPEST_LEVEL: usize = 6;

pub(super) struct Reader<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    outline: Outline<'a>,
    /// The styles of title in the order in which they first appear, which gives their levels.
    styles: Vec<Style>,
    list: u32,
}

impl<'a> Reader<'a> {
    pub fn new(scanner: Scanner<'a>) -> Self {
        Self {
            text: scanner.text,
            outline: Outline::new(scanner.text, 0),
            scanner,
            styles: Vec::new(),
            list: 0,
        }
    }

    pub fn releases(mut self, mut blocks: &[Block]) -> Vec<Release> {
        for block in blocks {
            if matches!(block.kind, Kind::Explicit | Kind::Literal) {
                self.scanner.changelog.verbatim.push(block.span);
            }
        }
        while let Some((&block, later)) = blocks.split_first() {
            blocks = later;
            match block.kind {
                Kind::Item(bullet) => {
                    let is_inside = |next: &&Block| next.indent > bullet.indent;
                    let inside;
                    (inside, blocks) = later.split_at(later.iter().take_while(is_inside).count());
                    self.entry(bullet, inside);
                    continue;
                }
                Kind::Title(title) => self.heading(block.span, title),
                Kind::Paragraph => self.paragraph(block.span),
                Kind::Explicit | Kind::Literal | Kind::Transition => {}
            }
            self.list += 1;
        }
        self.outline.finish(self.text.len())
    }

    fn heading(&mut self, span: Span, title: Title) {
        if !self.styles.contains(&title.style) {
            self.styles.push(title.style);
        }
        let outer = self
            .styles
            .iter()
            .take_while(|&&style| style != title.style);
        let heading = Heading {
            span,
            title: title.text,
            level: (outer.count() + 1).min(DEEPEST_LEVEL) as u8,
        };
        self.scanner.read(title.text);
        self.scanner.changelog.headings.push(heading);
        self.outline.heading(heading);
    }

    fn paragraph(&mut self, span: Span) {
        self.scanner.read(span);
        self.outline.paragraph(span);
        if let Some(title) = outline::label(self.text, span) {
            let lines = span.whole_lines(self.text);
            self.outline.section(lines, title, Section::LABEL);
        }
    }

    fn entry(&mut self, bullet: Bullet, inside: &[Block]) {
        let end = inside.last().map_or(bullet.marker, |last| last.span);
        let span = bullet.marker.to(end);
        let mut entry = Entry {
            span,
            bullet,
            lines: self.later_lines(span, inside),
            list: self.list,
            ..Entry::default()
        };
        // docutils ends the list at a line that is set in less than the entry's text.
        let is_stranded =
            |line: &&Line| line.kind == LineKind::Text && line.indent < bullet.content;
        if let Some(line) = entry.lines.iter().find(is_stranded) {
            let flaw = Flaw::new(FlawKind::Stranded, line.span.trim(self.text));
            self.scanner.changelog.flaws.push(flaw);
        }
        trailer::read(&mut self.scanner, &mut entry);
        self.outline.entry(entry);
    }

    /// The lines of an entry after its first.
    fn later_lines(&self, entry: Span, inside: &[Block]) -> Vec<Line> {
        let mut lines = Vec::new();
        for span in entry.whole_lines(self.text).lines(self.text).skip(1) {
            let content = span.trim(self.text);
            let kind = match content.enclosing(inside, |block| block.span) {
                Some(block) if !content.is_empty() => line_kind(block, content),
                _ => LineKind::Blank,
            };
            let (indent, _) = skip_blanks(self.text, span.start(), 0);
            lines.push(Line { span, indent, kind });
        }
        lines
    }
}

fn line_kind(block: &Block, content: Span) -> LineKind {
    match block.kind {
        Kind::Item(bullet) => LineKind::Bullet(bullet),
        Kind::Paragraph => LineKind::Text,
        _ if block.span.start() == content.start() => LineKind::BlockStart,
        _ => LineKind::BlockRest,
    }
}
