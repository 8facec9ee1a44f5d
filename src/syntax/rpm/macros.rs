//! The `%` signs in a spec's changelog that rpm expands.

use crate::model::{Changelog, Edit, Flaw, FlawKind};
use crate::text::Span;

/// As much of a macro as is worth showing.
const LONGEST_SHOWN: usize = 40;

/// How far back from a `%` a URL's last slash is looked for.
const LONGEST_URL_SEGMENT: usize = 300;

/// The macros that are in a changelog for rpm to act on.
const INSTRUCTIONS: [&str; 6] = ["autochangelog", "if", "else", "elif", "endif", "include"];

pub(super) fn find(text: &str, changelog: &mut Changelog) {
    let stanzas = changelog.releases.iter();
    for line in stanzas.flat_map(|stanza| stanza.span.lines(text)) {
        if is_instruction(&text[line]) {
            continue;
        }
        let in_header = text[line].starts_with('*');
        let mut rest = &text[line];
        while let Some((_, after)) = rest.split_once('%') {
            rest = after.strip_prefix('%').unwrap_or(after);
            let sign = Span::of(after, text).start() - 1;
            if starts_macro(after) && !is_url_escape(&text[line.start()..sign], after) {
                let span = Span::new(sign, sign + 1 + shown_length(after));
                let flaw = Flaw::new(FlawKind::Macro { in_header }, span);
                changelog
                    .flaws
                    .push(flaw.mended_by(Edit::insert(sign, "%")));
            }
        }
    }
}

fn is_instruction(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('%') else {
        return false;
    };
    let word = rest.trim_start_matches(['{', '?']);
    INSTRUCTIONS.iter().any(|name| word.starts_with(name))
}

fn starts_macro(after_sign: &str) -> bool {
    after_sign.starts_with(|c: char| c.is_ascii_alphanumeric() || "_{([".contains(c))
}

/// The `%20` of a URL, which names no macro and so is left as it is.
fn is_url_escape(before: &str, after: &str) -> bool {
    let backwards = before.bytes().rev().take(LONGEST_URL_SEGMENT);
    let mut word = backwards.take_while(|&byte| byte != b' ');
    after.bytes().take(2).all(|byte| byte.is_ascii_hexdigit())
        && word.any(|byte| byte == b'/')
        && before.contains("://")
}

fn shown_length(after_sign: &str) -> usize {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_{}?!([".contains(byte);
    let bytes = after_sign.bytes().take(LONGEST_SHOWN);
    bytes.take_while(is_part).count()
}
