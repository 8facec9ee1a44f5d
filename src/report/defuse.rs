//! Keeps a changelog's text from acting on a terminal or a CI runner.

use serde::Serialize;

/// Text for a terminal or a log: no control character, and nothing that starts a workflow command.
pub(crate) fn text(text: &str) -> String {
    commands(
        &text
            .chars()
            .map(|c| {
                if c == '\n' || c == '\t' {
                    c
                } else {
                    visible(c)
                }
            })
            .collect::<String>(),
    )
}

/// The same, on one line.
pub(crate) fn line(text: &str) -> String {
    commands(
        &text
            .chars()
            .map(|c| {
                if c == '\n' || c == '\t' {
                    ' '
                } else {
                    visible(c)
                }
            })
            .collect::<String>(),
    )
}

/// GitHub's runner acts on `::` at the start of a line, and on `##[` anywhere.
pub(crate) fn commands(text: &str) -> String {
    let lines = text.split_inclusive('\n').map(|line| {
        if line.trim_start().starts_with("::") {
            line.replacen("::", ": :", 1)
        } else {
            line.to_owned()
        }
    });
    lines.collect::<String>().replace("##[", "## [")
}

/// JSON that decodes to the very same text, with escapes for all that could act.
pub(crate) fn json(value: &impl Serialize) -> String {
    let printed = serde_json::to_string_pretty(value)
        .unwrap_or_default()
        .replace("##[", "#\\u0023[")
        + "\n";
    if !printed.chars().any(|c| c != '\n' && acts(c)) {
        return printed;
    }
    printed
        .chars()
        .map(|c| {
            if c != '\n' && acts(c) {
                format!("\\u{:04x}", c as u32)
            } else {
                c.to_string()
            }
        })
        .collect()
}

pub(super) fn visible(c: char) -> char {
    match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if acts(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

fn acts(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
