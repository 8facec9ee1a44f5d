//! Lets the parser read lines that are indented too little, as the release tools' parsers do.
//!
//! Inside quotes and brackets, Go and Python take a line at any indent. The blanks before such a
//! line mean nothing there, so the parser is given more of them.

use std::collections::BTreeSet;

use crate::model::fragments::Fault;
use crate::text::Span;

/// Deeper than any key of a fragment or a map.
const SHIFT: usize = 16;
/// Each shift has the file read again, so this bounds the work.
const MOST_SHIFTS: usize = 256;

#[derive(Default)]
pub(super) struct Shifted {
    /// The start of each line to indent.
    lines: BTreeSet<usize>,
    shifts: usize,
}

impl Shifted {
    /// The text to parse, with the offset in `text` of each of its characters and of its end.
    pub fn apply(&self, text: &str, part: Span) -> (String, Vec<u32>) {
        let (mut input, mut starts) = (String::new(), Vec::new());
        for (at, character) in text[part].char_indices() {
            let offset = part.start() + at;
            let shift = if self.lines.contains(&offset) {
                SHIFT
            } else {
                0
            };
            input.extend(std::iter::repeat_n(' ', shift).chain([character]));
            starts.extend(std::iter::repeat_n(offset as u32, shift + 1));
        }
        starts.push(part.end() as u32);
        (input, starts)
    }

    /// Whether `fault` is about such a line, which is then indented for the next attempt.
    pub fn forgives(&mut self, fault: &Fault, text: &str, part: Span) -> bool {
        if !fault.cause.starts_with("invalid indentation") || self.shifts == MOST_SHIFTS {
            return false;
        }
        self.shifts += 1;
        let (start, known) = (fault.span.start(), self.lines.len());
        if fault.cause.contains("quoted") {
            let quoted = regex::regex!(r#"(?s)^('([^']|'')*'|"([^"\\]|\\.)*")"#);
            let scalar = quoted.find(&text[Span::new(start, part.end())]);
            let breaks = scalar.iter().flat_map(|it| it.as_str().match_indices('\n'));
            self.lines.extend(breaks.map(|(at, _)| start + at + 1));
        } else {
            self.lines.insert(fault.span.whole_lines(text).start());
        }
        self.lines.len() > known
    }
}
