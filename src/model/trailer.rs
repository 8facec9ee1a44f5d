//! A trailer and what it is made of: references, authors and a SIG tag.

use crate::text::Span;

#[derive(Debug, Default)]
pub(crate) struct Trailer {
    pub span: Span,
    /// The references and authors with their punctuation. Empty where a tag stands alone.
    pub group: Span,
    pub tag: Option<Tag>,
    /// The group is `(references, authors)` and nothing else, so it can be printed afresh.
    pub listed: bool,
    /// The group has both a reference and an author, as a generator's does.
    pub signed: bool,
    pub fault: Option<TrailerFault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrailerFault {
    CutOff,
    BrokenLink,
    Unclosed,
    StrayParenthesis,
}

#[derive(Debug)]
pub(crate) struct Tag {
    pub span: Span,
    pub names: Vec<Span>,
    /// It says `SIG`, and so can be nothing but a tag.
    pub prefixed: bool,
    /// It stands inside the group's parentheses.
    pub enclosed: bool,
}

/// A pull request, issue, bug or commit that the text names.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// All of it, with its link.
    pub span: Span,
    /// The number that the reader sees. A commit has none.
    pub number: Option<u64>,
    /// Where it links to.
    pub url: Option<Span>,
    pub(crate) label: Span,
    pub(crate) tracker: Tracker,
    pub(crate) form: Form,
}

/// A user that the text names.
#[derive(Clone, Copy, Debug)]
pub struct Author {
    /// All of it, with its link.
    pub span: Span,
    /// The user name, without its `@`.
    pub name: Span,
    /// Where it links to.
    pub url: Option<Span>,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tracker {
    /// A pull request or issue on GitHub, GitLab or their like.
    Forge,
    /// `bsc#N`, `Closes: #N`, or a pattern from the settings.
    Bugs,
    Commit,
}

/// How a reference or an author is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `#52`
    Bare,
    /// `https://…/pull/52`
    Url,
    /// `[#52](…)`
    Inline,
    /// `[#52]`, with a definition elsewhere
    Defined,
    /// `[the proxy fix](…/pull/52)`
    Titled,
    /// An inline link that does not render as one
    Broken,
}

/// The pull request or issue that a URL opens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub number: u64,
    /// The URL up to the number.
    pub prefix: Span,
    /// The path segment before the number, such as `pull`.
    pub route: Span,
}

impl Target {
    pub fn of(text: &str, url: Span) -> Option<Self> {
        let path = &text[url];
        let mut segments = path
            .as_bytes()
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, byte)| **byte == b'/')
            .peekable();
        while let Some((slash, _)) = segments.next() {
            let &(before, _) = segments.peek()?;
            if ["pull", "issues", "pulls", "merge_requests", "pull-requests"]
                .contains(&&path[before + 1..slash])
            {
                let number = path[slash + 1..]
                    .split(['/', '#', '?'])
                    .next()?
                    .parse()
                    .ok()?;
                return Some(Self {
                    number,
                    prefix: url.part(0, slash + 1),
                    route: url.part(before + 1, slash),
                });
            }
        }
        None
    }
}

impl Reference {
    pub(crate) fn target(&self, text: &str) -> Option<Target> {
        Target::of(text, self.url?)
    }
}

impl Author {
    /// The user whose GitHub or GitLab page the link opens.
    pub(crate) fn target<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (_, address) = text[self.url?].split_once("//")?;
        let (host, user) = address
            .trim_start_matches("www.")
            .trim_end_matches('/')
            .split_once('/')?;
        let is_user = user
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        (matches!(host, "github.com" | "gitlab.com") && is_user).then_some(user)
    }
}
