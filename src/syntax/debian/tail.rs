//! The lines at which dpkg stops reading, and keeps the rest of the file as it is.

use super::header::Header;
use crate::syntax::date::{self, ABBREVIATION, MONTHS};

/// Editors' settings, and the headings of the formats that came before dpkg's.
const OPENINGS: [&str; 6] = [
    "local variables:",
    ";; local variables:",
    "vim:",
    "old changelog:",
    "changes from version",
    "changes for",
];

pub(super) fn starts_at(line: &str) -> bool {
    if line.starts_with([' ', '\t']) {
        return false;
    }
    let lower = line.to_ascii_lowercase();
    let fields: Vec<&str> = lower.split_whitespace().collect();
    is_declared(line)
        || matches!(fields[..], [word] if is_word(word))
        || matches!(fields[..], [_, _, "debian", _] | [_, "debian", _])
        || is_gnu_header(line, &fields)
        || Header::read(line).is_some_and(Header::is_ancient)
}

/// Whether a line at which dpkg stops says that it is meant to.
pub(super) fn is_declared(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    OPENINGS.iter().any(|opening| lower.starts_with(opening))
}

fn is_word(word: &str) -> bool {
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"_.+~-:".contains(&byte);
    word.starts_with(char::is_alphanumeric) && word.bytes().all(is_part)
}

/// `Mon Mar 4 1996 Name <address>`.
fn is_gnu_header(line: &str, fields: &[&str]) -> bool {
    let [weekday, month, ..] = fields else {
        return false;
    };
    weekday.len() == ABBREVIATION
        && date::index(&MONTHS, month).is_some()
        && line.contains(['<', '('])
}
