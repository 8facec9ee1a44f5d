//! Recognises one reference or author from its label and its URL.

use crate::model::{Author, Form, Reference, Target, Tracker};
use crate::text::List;
use crate::text::Span;

static TRACKERS: List = List::new(include_str!("../../data/trackers.txt"));

#[derive(Clone, Copy)]
pub(super) enum Citation {
    Reference(Reference),
    Author(Author),
}

/// What a link cites, if anything.
pub(super) fn link(text: &str, span: Span, label: Span, url: Span, form: Form) -> Option<Citation> {
    let shown = text[label]
        .trim_matches(['`', '*', ' '])
        .trim_start_matches('\\');
    let reference = |number, tracker, form| {
        // `#[52](…)` has its sign outside the link.
        let span = Span::new(
            span.start() - usize::from(text[..span.start()].ends_with('#')),
            span.end(),
        );
        Some(Citation::Reference(Reference {
            span,
            number,
            url: Some(url),
            label,
            tracker,
            form,
        }))
    };
    let author = |name| Author {
        span,
        name: Span::of(name, text),
        url: Some(url),
        form,
    };

    if let Some(name) = shown
        .strip_prefix('@')
        .filter(|name| is_user(name.trim_end_matches("[bot]")))
    {
        return Some(Citation::Author(author(name)));
    }
    if let Some((number, tracker)) = numbered(shown) {
        return reference(Some(number), tracker, form);
    }
    if let Some(target) = Target::of(text, url) {
        return match shown.parse() {
            Ok(number) => reference(Some(number), Tracker::Forge, form),
            Err(_) if shown == &text[url] => {
                reference(Some(target.number), Tracker::Forge, Form::Url)
            }
            Err(_) => reference(Some(target.number), Tracker::Forge, Form::Titled),
        };
    }
    if is_commit_url(&text[url]) {
        return reference(
            None,
            Tracker::Commit,
            if shown.contains(' ') {
                Form::Titled
            } else {
                form
            },
        );
    }
    let unsigned = author(shown);
    unsigned
        .target(text)
        .is_some_and(|user| user.eq_ignore_ascii_case(shown))
        .then_some(Citation::Author(unsigned))
}

/// What a URL that stands by itself cites, if anything.
pub(super) fn url(text: &str, span: Span, url: Span) -> Option<Reference> {
    let (number, tracker) = match Target::of(text, url) {
        Some(target) => (Some(target.number), Tracker::Forge),
        None if is_commit_url(&text[url]) => (None, Tracker::Commit),
        None => return None,
    };
    Some(Reference {
        span,
        number,
        url: Some(url),
        label: url,
        tracker,
        form: Form::Url,
    })
}

/// Reads `#52`, `!52`, `GH-52`, `PR 52`, `owner/repo#52`, `bsc#52` or `jsc#KEY-52`.
pub(super) fn numbered(label: &str) -> Option<(u64, Tracker)> {
    let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = label[prefix.len()..].parse().ok()?;
    if prefix == "#" {
        return Some((number, Tracker::Forge));
    }
    let lower = prefix.to_ascii_lowercase();
    let tracker = match lower.split_once('#') {
        Some((name, _)) if TRACKERS.contains(name.trim_end()) => Tracker::Bugs,
        _ if matches!(
            lower.trim_end_matches([' ', '#', '-']),
            "!" | "gh" | "pr" | "mr" | "issue" | "pull"
        ) =>
        {
            Tracker::Forge
        }
        _ if lower.ends_with(['#', '!']) && !lower.contains(' ') => Tracker::Forge,
        _ => return None,
    };
    Some((number, tracker))
}

pub(super) fn is_user(name: &str) -> bool {
    !name.is_empty()
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

fn is_commit_url(url: &str) -> bool {
    let Some((path, hash)) = url.rsplit_once('/') else {
        return false;
    };
    (path.ends_with("/commit") || path.ends_with("/commits"))
        && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
}
