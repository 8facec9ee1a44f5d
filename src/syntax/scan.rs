//! Splits running text into prose, references and authors, around the markup already found in it.

use regex::Regex;

use super::citation::{self, Citation};
use crate::model::{Author, Changelog, Flaw, FlawKind, Form, Reference, Tracker};
use crate::text::Span;

/// Inline markup, or a block inside an entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub span: Span,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MarkKind {
    Code,
    Opaque,
    Autolink,
    Link { label: Span, url: Span, form: Form },
}

pub(crate) struct Scanner<'a> {
    pub text: &'a str,
    pub trackers: &'a [&'a Regex],
    /// The marks not yet passed, by their start. A link comes before the marks in its label.
    pub marks: &'a [Mark],
    pub changelog: &'a mut Changelog,
}

/// How far a broken link's URL is followed, and how far back the word before a sign.
const REACH: usize = 2048;
const WORD_REACH: usize = 140;

impl Scanner<'_> {
    /// Reads `region`, which comes after all that was read before.
    pub fn read(&mut self, region: Span) {
        let mut at = region.start();
        while let Some((&mark, later)) = self.marks.split_first()
            && mark.span.start() < region.end()
        {
            self.marks = later;
            if mark.span.end() <= at {
                continue;
            }
            self.plain(Span::new(at, mark.span.start()));
            if mark.span.start() >= at && region.contains(mark.span) {
                self.mark(mark);
            }
            at = mark.span.end().min(region.end());
        }
        self.plain(Span::new(at, region.end()));
    }

    fn mark(&mut self, mark: Mark) {
        match mark.kind {
            MarkKind::Code => self.changelog.code.push(mark.span),
            MarkKind::Opaque => {}
            MarkKind::Autolink => {
                let url = mark.span.part(1, mark.span.len() - 1);
                self.changelog
                    .references
                    .extend(citation::url(self.text, mark.span, url));
            }
            MarkKind::Link { label, url, form } => {
                let nested = nested_url(self.text, url);
                let form = if nested.is_some() { Form::Broken } else { form };
                let cited =
                    citation::link(self.text, mark.span, label, nested.unwrap_or(url), form);
                let is_titled =
                    matches!(cited, Some(Citation::Reference(cited)) if cited.form == Form::Titled);
                if let Some(cited) = cited {
                    self.cite(cited);
                }
                if cited.is_none() || is_titled {
                    self.changelog.link_labels.push(label);
                    let counts = (
                        self.changelog.references.len(),
                        self.changelog.authors.len(),
                    );
                    self.read(label);
                    // What a label mentions is not cited: the link leads elsewhere.
                    self.changelog.references.truncate(counts.0);
                    self.changelog.authors.truncate(counts.1);
                }
            }
        }
    }

    fn cite(&mut self, citation: Citation) {
        match citation {
            Citation::Reference(reference) => self.changelog.references.push(reference),
            Citation::Author(author) => self.changelog.authors.push(author),
        }
    }

    /// Reads text that has no markup.
    pub fn plain(&mut self, span: Span) {
        let text = self.text;
        if self.trackers.is_empty() {
            return self.untracked(span);
        }
        let matches = self
            .trackers
            .iter()
            .flat_map(|tracker| tracker.find_iter(&text[span]));
        let mut tracked: Vec<Span> = matches
            .map(|found| span.part(found.start(), found.end()))
            .collect();
        tracked.sort();
        let mut at = span.start();
        for found in tracked.into_iter().filter(|found| !found.is_empty()) {
            if found.start() >= at {
                self.untracked(Span::new(at, found.start()));
                let digits = text[found]
                    .rsplit(|c: char| !c.is_ascii_digit())
                    .find(|run| !run.is_empty());
                self.cite(bare(
                    found,
                    digits.and_then(|run| run.parse().ok()),
                    Tracker::Bugs,
                ));
                at = found.end();
            }
        }
        self.untracked(Span::new(at, span.end()));
    }

    fn untracked(&mut self, span: Span) {
        let bytes = &self.text.as_bytes()[..span.end()];
        let (mut prose, mut at) = (span.start(), span.start());
        while let Some(skipped) = bytes[at..]
            .iter()
            .position(|&byte| SIGNS[usize::from(byte)])
        {
            at += skipped;
            let free = Span::new(prose, span.end());
            let (token, cited) = match bytes[at] {
                b':' => self.url(free, at),
                b'@' => self.handle(free, at),
                b'#' => (self.stand_in(free, at), None),
                b'`' => (self.backticks(free, at), None),
                _ => self.number(free, at),
            };
            let (token, cited) = match cited {
                Some(cited) => self.with_link_remains(free, token, cited),
                None => (token, None),
            };
            if !token.is_empty() {
                self.prose(Span::new(prose, token.start()));
                prose = token.end();
            }
            if let Some(cited) = cited {
                self.cite(cited);
            }
            at = token.end().max(at + 1);
        }
        self.prose(Span::new(prose, span.end()));
    }

    fn prose(&mut self, span: Span) {
        if !span.is_empty() {
            self.changelog.prose.push(span);
        }
    }

    /// The bytes around `at`, within `free`, that pass `before` and `after`.
    fn around(
        &self,
        free: Span,
        at: usize,
        before: impl Fn(u8) -> bool,
        after: impl Fn(u8) -> bool,
    ) -> Span {
        let bytes = self.text.as_bytes();
        let left = bytes[free.start()..at]
            .iter()
            .rev()
            .take(WORD_REACH)
            .take_while(|&&byte| before(byte))
            .count();
        let right = bytes[at + 1..free.end()]
            .iter()
            .take_while(|&&byte| after(byte))
            .count();
        Span::new(at - left, at + 1 + right)
    }

    fn url(&self, free: Span, colon: usize) -> (Span, Option<Citation>) {
        if !self.text[colon..free.end()].starts_with("://") {
            return (Span::at(colon), None);
        }
        let found = self.around(free, colon, |byte| byte.is_ascii_alphabetic(), is_url_byte);
        let url = Span::of(
            self.text[found].trim_end_matches(['.', ',', ';', '!', '?', '\'', '*']),
            self.text,
        );
        (
            url,
            citation::url(self.text, url, url).map(Citation::Reference),
        )
    }

    /// `@user`. An address, or a package such as `@scope/name`, is no author and no prose either.
    fn handle(&self, free: Span, sign: usize) -> (Span, Option<Citation>) {
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        let found = self.around(free, sign, is_part, |byte| is_part(byte) || byte == b'/');
        let span = Span::of(self.text[found].trim_end_matches(['.', '-']), self.text);
        let name = Span::new(sign + 1, span.end());
        let is_author = span.start() == sign && citation::is_user(&self.text[name]);
        let bot = if self.text[span.end()..free.end()].starts_with("[bot]") {
            "[bot]".len()
        } else {
            0
        };
        let span = span.part(0, span.len() + bot);
        (
            span,
            is_author.then_some(Citation::Author(Author {
                span,
                name,
                url: None,
                form: Form::Bare,
            })),
        )
    }

    /// A reference or a hash, found by its first digit.
    fn number(&self, free: Span, digit: usize) -> (Span, Option<Citation>) {
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        let word = self.around(free, digit, is_part, is_part);
        let spelt = &self.text[word];
        let is_hex = spelt
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        let is_number = spelt.bytes().all(|byte| byte.is_ascii_digit());
        let before = &self.text[free.start()..word.start()];
        if is_hex
            && !is_number
            && (7..=40).contains(&spelt.len())
            && !before.ends_with(['-', '#', '.', '+'])
        {
            return (word, Some(bare(word, None, Tracker::Commit)));
        }
        if !is_number || !(before.ends_with(['#', '!', '-']) || before.ends_with("# ")) {
            return (Span::at(word.end()), None);
        }
        let is_prefix = |byte: u8| is_part(byte) || b"#!-/.".contains(&byte);
        let whole = self
            .around(free, word.start() - 1, is_prefix, |_| false)
            .to(word);
        let label = self.text[whole].trim_start_matches(['-', '/', '.']);
        // After a word that is no tracker's name, as in `#1/#2` or `Array#2`, only the sign counts.
        let is_named = label.starts_with(char::is_alphabetic);
        let label = label
            .rfind('#')
            .filter(|_| !is_named)
            .map_or(label, |sign| &label[sign..]);
        match citation::numbered(label) {
            Some((_, Tracker::Forge)) if before.ends_with([' ', '&']) || before.ends_with("&#") => {
                (Span::at(word.end()), None)
            }
            Some((number, tracker)) => {
                let is_bug = self.changelog.syntax.is_package() && !label.contains('/');
                let span = Span::of(label, self.text);
                (
                    span,
                    Some(bare(
                        span,
                        Some(number),
                        if is_bug { Tracker::Bugs } else { tracker },
                    )),
                )
            }
            None => (Span::at(word.end()), None),
        }
    }

    fn stand_in(&mut self, free: Span, sign: usize) -> Span {
        let found = self.around(
            free,
            sign,
            |_| false,
            |byte| byte.is_ascii_alphanumeric() || b"?_".contains(&byte),
        );
        let filler = self.text[found][1..].to_ascii_lowercase();
        let is_run = filler.len() > 1
            && ['x', 'n', '?']
                .iter()
                .any(|&c| filler.chars().all(|other| other == c));
        let is_zero = filler.len() != 6
            && !filler.is_empty()
            && filler.bytes().all(|byte| byte == b'0')
            && self.text[..sign].ends_with('(');
        let is_word =
            is_zero || matches!(filler.as_str(), "tbd" | "todo" | "pr" | "pr_number" | "?");
        if !(is_run || is_word) || self.text[..sign].ends_with(char::is_alphanumeric) {
            return Span::at(sign);
        }
        self.changelog
            .flaws
            .push(Flaw::new(FlawKind::StandIn, found));
        found
    }

    fn backticks(&mut self, free: Span, at: usize) -> Span {
        let run = self.around(free, at, |_| false, |byte| byte == b'`');
        if self.changelog.syntax.has_markdown_inlines() {
            if !self.text[..at].ends_with('\\') {
                self.changelog
                    .flaws
                    .push(Flaw::new(FlawKind::StrayBacktick, run));
            }
            return Span::at(run.end());
        }
        // Packagers close a quoted name with either mark.
        let quoted = self.around(
            free,
            run.end() - 1,
            |_| false,
            |byte| !b"`'\n".contains(&byte),
        );
        self.changelog.code.push(run.to(quoted));
        Span::new(at, (quoted.end() + 1).min(free.end()))
    }

    /// Takes in the `](url)` after a label that Markdown did not read as a link.
    fn with_link_remains(
        &self,
        free: Span,
        label: Span,
        cited: Citation,
    ) -> (Span, Option<Citation>) {
        let text = self.text;
        let remains = || {
            let after = text[label.end()..free.end()].strip_prefix(']')?;
            let address = after
                .trim_start()
                .trim_start_matches('(')
                .trim_start_matches('[');
            let length = address
                .bytes()
                .take(REACH)
                .take_while(|&byte| is_url_byte(byte) && byte != b',')
                .count();
            let url = Span::of(
                address
                    .get(..length)
                    .filter(|url| url.starts_with("http"))?,
                text,
            );
            let opened = text[free.start()..label.start()].ends_with('[');
            let closed = text[url.end()..free.end()].starts_with(')');
            let intact = opened && closed && &text[label.end()..url.start()] == "](";
            // `[#52] https://…` may be a label and a URL that were never meant as one link.
            (text[label.end()..url.start()].contains('(') || after.starts_with("http"))
                .then_some(())?;
            let span = Span::new(
                label.start() - usize::from(opened),
                url.end() + usize::from(closed),
            );
            Some((
                span,
                citation::link(
                    text,
                    span,
                    label,
                    url,
                    if intact { Form::Inline } else { Form::Broken },
                ),
            ))
        };
        let is_label = self.changelog.syntax.has_markdown_inlines();
        remains()
            .filter(|_| is_label)
            .unwrap_or((label, Some(cited)))
    }
}

/// The bytes at which something other than prose may be found.
static SIGNS: [bool; 256] = {
    let mut signs = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        signs[byte] = matches!(byte as u8, b'0'..=b'9' | b':' | b'@' | b'`' | b'#');
        byte += 1;
    }
    signs
};

fn bare(span: Span, number: Option<u64>, tracker: Tracker) -> Citation {
    Citation::Reference(Reference {
        span,
        number,
        url: None,
        label: span,
        tracker,
        form: Form::Bare,
    })
}

fn is_url_byte(byte: u8) -> bool {
    !matches!(
        byte,
        0..=b' ' | b'<' | b'>' | b'(' | b')' | b'[' | b']' | b'"' | b'`'
    )
}

/// The URL in a destination that is itself a link: `[#52]([url](url))`.
fn nested_url(text: &str, destination: Span) -> Option<Span> {
    let (url, _) = text[destination].strip_prefix('[')?.split_once("](")?;
    Some(Span::of(url, text))
}
