//! Keeps a changelog's text from acting on a terminal or a CI runner.

use std::io::{self, Write};

use serde::Serialize;

/// Unicode has a picture for each ASCII control character, in order from here.
const CONTROL_PICTURES: u32 = 0x2400;

/// Text for a terminal or a log: no control character, and nothing that starts a workflow command.
pub(crate) fn text(text: &str) -> String {
    let shown = |c| if is_layout(c) { c } else { visible(c) };
    commands(&text.chars().map(shown).collect::<String>())
}

/// The same, on one line.
pub(crate) fn line(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return commands(text);
    }
    let shown = |c| if is_layout(c) { ' ' } else { visible(c) };
    commands(&text.chars().map(shown).collect::<String>())
}

/// GitHub's runner acts on `::` at the start of a line, and on `##[` anywhere.
pub(crate) fn commands(text: &str) -> String {
    if !text.contains("::") && !text.contains("##[") {
        return text.to_owned();
    }
    let mut harmless = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("::") {
            harmless += &line.replacen("::", ": :", 1);
        } else {
            harmless += line;
        }
    }
    harmless.replace("##[", "## [")
}

/// JSON that decodes to the very same text, with escapes for all that could act.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // JSON comes in tiny pieces, and is far quicker to look through in large ones.
    let mut escaping = io::BufWriter::new(Escaping {
        out,
        held: Vec::new(),
    });
    serde_json::to_writer_pretty(&mut escaping, value)?;
    writeln!(escaping)?;
    escaping.flush()
}

/// The same, for a value that is small enough to keep.
pub(crate) fn json(value: &impl Serialize) -> String {
    super::in_memory(|out| write_json(out, value))
}

/// Passes JSON on in whole lines, so that nothing that it looks for is cut in two.
struct Escaping<'a> {
    out: &'a mut dyn Write,
    /// The start of a line whose end has not come yet.
    held: Vec<u8>,
}

impl Write for Escaping<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1);
        let (lines, rest) = bytes.split_at(end);
        if !lines.is_empty() {
            self.held.extend(lines);
            let json = str::from_utf8(&self.held).map_err(io::Error::other)?;
            self.out.write_all(escaped(json).as_bytes())?;
            self.held.clear();
        }
        self.held.extend(rest);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn escaped(json: &str) -> String {
    let json = json.replace("##[", "#\\u0023[");
    let needs_escape = |c: char| c != '\n' && acts(c);
    if !json.contains(needs_escape) {
        return json;
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if needs_escape(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

pub(super) fn visible(c: char) -> char {
    if !acts(c) {
        return c;
    }
    let picture = char::from_u32(CONTROL_PICTURES + u32::from(c)).filter(|_| c < ' ');
    picture.unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn is_layout(c: char) -> bool {
    c == '\n' || c == '\t'
}

/// It is a control character, breaks a line or changes the direction of writing.
fn acts(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
