//! The `%` signs in a spec's changelog that rpm expands.

use rustc_hash::FxHashSet;

use super::{header, line, preamble};
use crate::model::{Changelog, Edit, Flaw, FlawKind};
use crate::text::Span;

/// As much of a macro as is worth showing.
const LONGEST_SHOWN: usize = 40;

/// How far back from a `%` a URL's last slash is looked for.
const LONGEST_URL_SEGMENT: usize = 300;

/// The macros that people write in an entry for their effect, as in `Update to %{version}`.
const USED_ON_PURPOSE: [&str; 5] = ["name", "epoch", "version", "release", "dnl"];

pub(super) fn find(text: &str, changelog: &mut Changelog) {
    let mut wanted = preamble::own_macros(&text[..changelog.extent.start()]);
    wanted.extend(USED_ON_PURPOSE);
    for stanza in &changelog.releases {
        // From a line that starts with a macro on, the stanza may be a script that writes it.
        let mut is_scripted = false;
        let generated_header = usize::from(header::has_macro_for_date(text, stanza));
        for line in stanza.span.lines(text).skip(generated_header) {
            if line::instruction(&text[line]).is_some() {
                continue;
            }
            is_scripted |= text[line].starts_with('%');
            let found = macros(text, line);
            // A line that uses one macro for its value is likely to use the others so too.
            let has_wanted = found.iter().any(|&span| is_wanted(&text[span], &wanted));
            let may_be_meant = is_scripted || has_wanted || text[line].starts_with('*');
            for span in found {
                let flaw = Flaw::new(FlawKind::Macro { may_be_meant }, span);
                changelog
                    .flaws
                    .push(flaw.mended_by(Edit::insert(span.start(), "%")));
            }
        }
    }
}

fn macros(text: &str, line: Span) -> Vec<Span> {
    let mut found = Vec::new();
    let mut rest = &text[line];
    while let Some((_, after)) = rest.split_once('%') {
        rest = after.strip_prefix('%').unwrap_or(after);
        let sign = Span::of(after, text).start() - 1;
        if starts_macro(after) && !is_url_escape(&text[line.start()..sign], after) {
            found.push(Span::new(sign, sign + 1 + shown_length(after)));
        }
    }
    found
}

/// It runs a command, or has a value that the spec itself gives it.
fn is_wanted(written: &str, wanted: &FxHashSet<&str>) -> bool {
    let name = written
        .trim_start_matches(['%', '{', '?', '!'])
        .split('}')
        .next();
    written.starts_with("%(") || name.is_some_and(|name| wanted.contains(name))
}

/// `%name`, `%?name`, `%!?name`, `%{`, `%(` or `%[`.
fn starts_macro(after_sign: &str) -> bool {
    let name = after_sign.trim_start_matches(['?', '!']);
    after_sign.starts_with(['{', '(', '['])
        || name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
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
