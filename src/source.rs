//! A file's text, spans into it, and their lines and columns.

use std::ops::Index;
use std::sync::OnceLock;

use memchr::{memchr, memchr_iter, memrchr};

/// A range of bytes in a changelog's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes from `start` up to, and not including, `end`.
    pub fn new(start: usize, end: usize) -> Self {
        // The limit on file size keeps every offset within 32 bits.
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    /// The empty span at `offset`.
    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// The offset of the first byte.
    pub fn start(self) -> usize {
        self.start as usize
    }

    /// The offset after the last byte.
    pub fn end(self) -> usize {
        self.end as usize
    }

    /// The part of this span from `start` to `end`, both counted from its own start.
    pub fn part(self, start: usize, end: usize) -> Self {
        Self::new(self.start() + start, self.start() + end)
    }

    /// The span of `slice`, which must be borrowed from `text`.
    pub(crate) fn of(slice: &str, text: &str) -> Self {
        let start = slice.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, start + slice.len())
    }

    pub(crate) fn len(self) -> usize {
        self.end() - self.start()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self::new(self.start(), last.end())
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub(crate) fn trim(self, text: &str) -> Self {
        if let [first, .., last] = text.as_bytes()[self.start()..self.end()]
            && first.is_ascii_graphic()
            && last.is_ascii_graphic()
        {
            return self;
        }
        let rest = text[self].trim_start();
        Self::of(&rest[..rest.trim_end().len()], text)
    }

    /// The whole lines that the span touches, with the last one's line break.
    pub(crate) fn whole_lines(self, text: &str) -> Self {
        let bytes = text.as_bytes();
        let start = memrchr(b'\n', &bytes[..self.start()]).map_or(0, |at| at + 1);
        let end = memchr(b'\n', &bytes[self.end()..]).map_or(text.len(), |at| self.end() + at + 1);
        Self::new(start, end)
    }

    /// Each line of the span, without its line break.
    pub(crate) fn lines(self, text: &str) -> impl Iterator<Item = Self> + Clone {
        let mut next = self.start();
        std::iter::from_fn(move || {
            let rest = text.as_bytes().get(next..self.end()).filter(|rest| !rest.is_empty())?;
            let line = Self::new(next, next + memchr(b'\n', rest).unwrap_or(rest.len()));
            next = line.end() + 1;
            Some(line)
        })
    }

    /// The run of `items`, which are in source order, that start inside the span.
    pub(crate) fn select<T>(self, items: &[T], span_of: impl Fn(&T) -> Self) -> &[T] {
        let rest = &items[items.partition_point(|item| span_of(item).start < self.start)..];
        &rest[..rest.iter().take_while(|item| span_of(item).start < self.end).count()]
    }

    /// The one of `items`, which are disjoint and in source order, that the span starts in.
    pub(crate) fn enclosing<T>(self, items: &[T], span_of: impl Fn(&T) -> Self) -> Option<&T> {
        let before = &items[..items.partition_point(|item| span_of(item).start <= self.start)];
        before.last().filter(|item| self.start <= span_of(item).end)
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.start()..span.end()]
    }
}

/// A line and a column, both from 1. Columns count Unicode scalar values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// A file as it was saved, and the same text with no BOM and only `\n` line breaks.
///
/// Everything above this layer reads the plain text, so no result can depend on line endings.
pub(crate) struct Source {
    saved: String,
    plain: Option<String>,
    bom: usize,
    /// The offset in the plain text of each line break that was saved as CRLF.
    crlfs: Vec<u32>,
    newline: &'static str,
    index: OnceLock<LineIndex>,
}

struct LineIndex {
    starts: Vec<u32>,
    /// Characters before each block, so that a column costs the same on a line of any length.
    characters: Vec<u32>,
}

const BLOCK: usize = 512;

impl Source {
    pub fn new(saved: String) -> Self {
        let body = saved.trim_start_matches('\u{feff}');
        let bom = saved.len() - body.len();
        let (mut plain, mut crlfs, mut newline) = (None, Vec::new(), "\n");
        if memchr(b'\r', body.as_bytes()).is_some() {
            let breaks = body.match_indices("\r\n").enumerate();
            crlfs = breaks.map(|(before, (at, _))| (at - before) as u32).collect();
            newline = match memchr_iter(b'\n', body.as_bytes()).count() {
                0 => "\r",
                lines if crlfs.len() * 2 > lines => "\r\n",
                _ => "\n",
            };
            plain = Some(body.replace("\r\n", "\n").replace('\r', "\n"));
        }
        Self { saved, plain, bom, crlfs, newline, index: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        self.plain.as_deref().unwrap_or(&self.saved[self.bom..])
    }

    pub fn saved(&self) -> &str {
        &self.saved
    }

    /// Where an offset of the plain text lies in the saved file.
    pub fn saved_offset(&self, offset: usize) -> usize {
        self.bom + offset + self.crlfs.partition_point(|&at| (at as usize) < offset)
    }

    /// New text, with the line breaks that most of this file has.
    pub fn with_own_newlines(&self, text: &str) -> String {
        text.replace('\n', self.newline)
    }

    pub fn line(&self, offset: usize) -> usize {
        self.index().starts.partition_point(|&start| start as usize <= offset)
    }

    /// The line around `offset`, without its line break.
    pub fn line_span(&self, offset: usize) -> Span {
        let (line, starts) = (self.line(offset), &self.index().starts);
        let end = starts.get(line).map_or(self.text().len(), |&next| next as usize - 1);
        Span::new(starts[line - 1] as usize, end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let characters_before = |at: usize| {
            self.index().characters[at / BLOCK] as usize + characters(&self.text().as_bytes()[at - at % BLOCK..at])
        };
        let column = characters_before(offset) - characters_before(self.line_span(offset).start()) + 1;
        Position { line: self.line(offset), column }
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let bytes = self.text().as_bytes();
            let starts = memchr_iter(b'\n', bytes).map(|at| at as u32 + 1);
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += characters(block) as u32;
                Some(*total)
            });
            LineIndex {
                starts: std::iter::once(0).chain(starts).collect(),
                characters: std::iter::once(0).chain(totals).collect(),
            }
        })
    }
}

fn characters(bytes: &[u8]) -> usize {
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() }
}
