//! Recognises one reference or author from its label and its URL.

use crate::model::{Author, Form, Reference, Target, Tracker, is_user};
use crate::text::{List, Span};

static TRACKERS: List = List::new(include_str!("../../data/trackers.txt"));
static FORGE_PREFIXES: List = List::new(include_str!("../../data/forge-prefixes.txt"));

#[derive(Clone, Copy)]
pub(super) enum Citation {
    Reference(Reference),
    Author(Author),
}

impl Citation {
    /// Its label is words of the writer's own.
    pub fn is_titled(self) -> bool {
        matches!(self, Self::Reference(cited) if cited.form == Form::Titled)
    }
}

/// A reference with no link.
pub(super) fn bare(span: Span, number: Option<u64>, tracker: Tracker) -> Citation {
    Citation::Reference(Reference {
        span,
        number,
        url: None,
        label: span,
        tracker,
        form: Form::Bare,
        target: None,
    })
}

/// What a link cites, if anything.
pub(super) fn link(text: &str, span: Span, label: Span, url: Span, form: Form) -> Option<Citation> {
    let shown = text[label].trim_matches(['`', '*', ' ']);
    let shown = shown.trim_start_matches('\\');
    let author = |name| Author {
        span,
        name: Span::of(name, text),
        url: Some(url),
        form,
        target: user_of_page(&text[url]).map(|user| Span::of(user, text)),
    };
    if let Some(name) = shown.strip_prefix('@')
        && is_user(name.strip_suffix("[bot]").unwrap_or(name))
    {
        return Some(Citation::Author(author(name)));
    }

    let target = Target::of(text, url);
    if let Some((number, tracker, form)) = linked(shown, &text[url], target, form) {
        // `#[52](…)` has its sign outside the link.
        let start = span.start() - usize::from(text[..span.start()].ends_with('#'));
        return Some(Citation::Reference(Reference {
            span: Span::new(start, span.end()),
            number,
            url: Some(url),
            label,
            tracker,
            form,
            target,
        }));
    }

    // A name with no `@` is an author's if the link opens that user's page.
    let unsigned = author(shown);
    let is_author = unsigned.agrees_with_link(text)?;
    is_author.then_some(Citation::Author(unsigned))
}

/// The user whose GitHub or GitLab page `url` opens.
fn user_of_page(url: &str) -> Option<&str> {
    let after_scheme = &url[url.bytes().position(|byte| byte == b'/')?..];
    let address = after_scheme.strip_prefix("//")?;
    let address = address.strip_prefix("www.").unwrap_or(address);
    let mut hosts = ["github.com/", "gitlab.com/"].into_iter();
    let path = hosts.find_map(|host| address.strip_prefix(host))?;
    Some(path.trim_end_matches('/')).filter(|user| is_user(user))
}

/// The number, tracker and form of a link that is a reference.
fn linked(
    shown: &str,
    url: &str,
    target: Option<Target>,
    form: Form,
) -> Option<(Option<u64>, Tracker, Form)> {
    if let Some((number, tracker)) = numbered(shown) {
        return Some((Some(number), tracker, form));
    }
    if let Some(target) = target {
        let (number, form) = match shown.parse() {
            Ok(number) => (number, form),
            Err(_) if shown == url => (target.number, Form::Url),
            Err(_) => (target.number, Form::Titled),
        };
        return Some((Some(number), Tracker::Forge, form));
    }
    let form = if shown.contains(' ') {
        Form::Titled
    } else {
        form
    };
    is_commit_url(url).then_some((None, Tracker::Commit, form))
}

/// What a URL that stands by itself cites, if anything.
pub(super) fn url(text: &str, span: Span, url: Span) -> Option<Reference> {
    let target = Target::of(text, url);
    let tracker = match target {
        Some(_) => Tracker::Forge,
        None if is_commit_url(&text[url]) => Tracker::Commit,
        None => return None,
    };
    Some(Reference {
        span,
        number: target.map(|target| target.number),
        url: Some(url),
        label: url,
        tracker,
        form: Form::Url,
        target,
    })
}

/// Reads `#52`, `!52`, `GH-52`, `PR 52`, `owner/repo#52`, `bsc#52` or `jsc#KEY-52`.
pub(super) fn numbered(label: &str) -> Option<(u64, Tracker)> {
    let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = label[prefix.len()..].parse().ok()?;
    if prefix == "#" {
        return Some((number, Tracker::Forge));
    }
    let prefix = prefix.to_ascii_lowercase();
    if let Some((name, _)) = prefix.split_once('#')
        && TRACKERS.contains(name.trim_end())
    {
        return Some((number, Tracker::Bugs));
    }
    let is_known = FORGE_PREFIXES.contains(prefix.trim_end_matches([' ', '#', '-']));
    let is_repository = prefix.ends_with(['#', '!']) && !prefix.contains(' ');
    (is_known || is_repository).then_some((number, Tracker::Forge))
}

fn is_commit_url(url: &str) -> bool {
    let Some((path, hash)) = url.rsplit_once('/') else {
        return false;
    };
    let has_route = path.ends_with("/commit") || path.ends_with("/commits");
    has_route && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
}
