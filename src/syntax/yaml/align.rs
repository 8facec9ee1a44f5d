//! Where each part of a decoded text is written in its file.

use super::Style;
use crate::text::Span;

/// A part of a text and the part of the file that it comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub text: Span,
    pub file: Span,
    /// The two are the same bytes. Otherwise it is an escape or a line break, and has no inside.
    pub is_verbatim: bool,
}

const BLANKS: [char; 3] = [' ', '\t', '\n'];

/// The runs of `value`, which is written in `style` from `start` in `file`, after any quote or
/// block header. `None` if it is not written there.
pub(crate) fn align(value: &str, file: &str, start: usize, style: Style) -> Option<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut read, mut written) = (0, start);
    while read < value.len() {
        let (decoded, encoded) = (value.get(read..)?, file.get(written..)?);
        let (taken, spent, is_verbatim) = step(decoded, encoded, style)?;
        let run = Run {
            text: Span::new(read, read + taken),
            file: Span::new(written, written + spent),
            is_verbatim,
        };
        match runs.last_mut() {
            Some(last) if last.is_verbatim && is_verbatim => {
                (last.text, last.file) = (last.text.to(run.text), last.file.to(run.file));
            }
            _ => runs.push(run),
        }
        (read, written) = (run.text.end(), run.file.end());
    }
    Some(runs)
}

/// The length of the next unit in the value and in the file, and whether the two are the same.
fn step(decoded: &str, encoded: &str, style: Style) -> Option<(usize, usize, bool)> {
    let next = decoded.chars().next()?;
    let blanks = |text: &str| text.len() - text.trim_start_matches(BLANKS).len();
    let gap = &encoded[..blanks(encoded)];
    let breaks = gap.matches('\n').count();
    let is_kept_whole = style.is_block() || style == Style::Raw;
    // The parser ends a block with a line break even where the file does not.
    let is_last_gap = is_kept_whole && blanks(decoded) == decoded.len();
    if breaks > 0 || is_last_gap {
        // Outside a block, one break is read as a space, and each further one as a break.
        let taken = if is_kept_whole {
            blanks(decoded)
        } else {
            (breaks - 1).max(1)
        };
        return Some((taken, gap.len(), false));
    }
    if !gap.is_empty() {
        return decoded
            .starts_with(gap)
            .then_some((gap.len(), gap.len(), true));
    }
    match (style, encoded.as_bytes()) {
        (Style::Single, [b'\'', b'\'', ..]) => Some((1, 2, false)),
        (Style::Double, [b'\\', b'\n', ..]) => {
            let gap = &encoded[2..2 + blanks(&encoded[2..])];
            Some((gap.matches('\n').count(), 2 + gap.len(), false))
        }
        (Style::Double, [b'\\', letter, ..]) => {
            let digits = match letter {
                b'x' => 2,
                b'u' => 4,
                b'U' => 8,
                _ => 0,
            };
            Some((next.len_utf8(), 2 + digits, false))
        }
        _ => encoded
            .starts_with(next)
            .then_some((next.len_utf8(), next.len_utf8(), true)),
    }
}
