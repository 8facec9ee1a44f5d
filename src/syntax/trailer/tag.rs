//! The SIG tag at the end of a line, however it was typed.

use crate::model::Tag;
use crate::text::Span;

const LONGEST: usize = 600;

/// Finds the tag that ends `tail`. Straight after a signed trailer, much more is taken for one.
pub(super) fn at_end(text: &str, tail: Span, after_trailer: bool) -> Option<Tag> {
    let line = text[tail].trim_end_matches(['.', '…']);
    let start = if after_trailer {
        after_citations(line)
    } else {
        None
    }
    .or_else(|| after_prose(line))?;
    let enclosed = after_trailer && !line[..start].contains(')') && line.ends_with("])");
    let written = &line[start..line.len() - usize::from(enclosed)];
    let inner = written.trim_matches(['[', ']', '(', ')', '{', '}', ' ']);
    let is_tag_character = |c: char| {
        c.is_alphanumeric()
            || c.is_whitespace()
            || matches!(c, ',' | ';' | ':' | '&' | '/' | '-' | '_' | '[' | ']')
    };
    if written.len() > LONGEST || !inner.chars().all(is_tag_character) {
        return None;
    }
    // What follows a closing bracket is more of the tag only if it says so.
    if inner
        .split(']')
        .skip(1)
        .any(|rest| without_prefix(rest.trim_start_matches([' ', ',', '['])).is_none())
    {
        return None;
    }
    let prefixed = without_prefix(inner).is_some();
    let is_bracketed = written.starts_with('[') && written.ends_with(']');
    if !prefixed && !is_bracketed {
        return None;
    }
    let names = inner
        .split([',', ';', '&', '[', ']'])
        .flat_map(around_and)
        .map(|name| name.trim().trim_start_matches("and "))
        .map(|name| without_prefix(name).unwrap_or(name))
        .filter(|name| !name.is_empty())
        .map(|name| Span::of(name, text));
    Some(Tag {
        span: Span::of(written, text),
        names: names.collect(),
        prefixed,
        enclosed,
    })
}

/// As `split(" and ")`, whose searcher takes longer to build than a tag takes to read.
fn around_and(mut part: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let at = part.as_bytes().windows(5).position(|five| five == b" and ");
        let (name, rest) = at.map_or((part, ""), |at| (&part[..at], &part[at + 5..]));
        (!std::mem::replace(&mut part, rest).is_empty()).then_some(name)
    })
}

fn after_citations(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches(|c: char| c.is_whitespace() || ").,".contains(c));
    (rest.starts_with(['[', '(', '{']) || without_prefix(rest).is_some())
        .then_some(line.len() - rest.len())
}

fn after_prose(line: &str) -> Option<usize> {
    line.ends_with(']').then(|| line.rfind("[SIG "))?
}

/// The text after `SIG `, `SIGs: `, `sig/` or `sig-`.
fn without_prefix(text: &str) -> Option<&str> {
    let rest = text
        .get(3..)
        .filter(|_| text[..3].eq_ignore_ascii_case("sig") || text.starts_with("SGI "))?;
    let rest = rest.strip_prefix('s').unwrap_or(rest);
    let name = rest.trim_start_matches(|c: char| c.is_whitespace() || ":/-_".contains(c));
    let is_run_on = text.starts_with("SIG") && name.chars().nth(1).is_some_and(char::is_lowercase);
    (name.len() < rest.len() || rest.is_empty() || is_run_on).then_some(name)
}
