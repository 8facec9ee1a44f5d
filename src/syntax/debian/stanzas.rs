//! Divides a Debian changelog into stanzas, line by line as dpkg does.

use super::header::{self, Header};
use super::{footer, is_comment, is_manifest, tail};
use crate::model::{Changelog, Flaw, FlawKind, FooterFault, HeaderFault, Release, Upload};
use crate::text::Span;

/// dpkg takes a line with this much indent for a change.
const CHANGE_INDENT: usize = 2;

pub(super) fn read(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    if is_manifest(text) {
        changelog.extent = Span::at(0);
        return Vec::new();
    }
    let mut reader = Reader {
        text,
        flaws: &mut changelog.flaws,
        stanzas: Vec::new(),
        open: None,
        has_changes: false,
    };
    for line in changelog.extent.lines(text) {
        if tail::starts_at(text[line].trim_end()) {
            reader.tail(line);
            changelog.extent = Span::new(0, line.start());
            break;
        }
        reader.line(line);
    }
    reader.close_unsigned(changelog.extent.end());
    reader.stanzas
}

struct Reader<'a> {
    text: &'a str,
    flaws: &'a mut Vec<Flaw>,
    stanzas: Vec<Release>,
    /// The stanza that has no footer yet.
    open: Option<Release>,
    has_changes: bool,
}

impl Reader<'_> {
    fn line(&mut self, line: Span) {
        let written = self.text[line].trim_end();
        let span = Span::of(written, self.text);
        if written.is_empty() || is_comment(written) {
            return;
        }
        if let Some(header) = Header::read(written) {
            self.close_unsigned(line.start());
            return self.open(span, header);
        }
        if self.open.is_none() {
            return self.note(HeaderFault::DebianExpected, line.trim(self.text));
        }
        let is_indented = written.len() - written.trim_start().len() >= CHANGE_INDENT;
        // With the indent of a change, it is a footer only if the stanza has no other.
        if footer::is_meant(written) && (!is_indented || self.is_last_of_stanza(line)) {
            return self.close_signed(line, span);
        }
        self.has_changes = true;
        if !is_indented {
            self.note(HeaderFault::DebianUnindented, span);
        }
    }

    fn is_last_of_stanza(&self, line: Span) -> bool {
        let next = self.text[line.end()..]
            .lines()
            .find(|line| !line.trim().is_empty());
        next.is_none_or(|next| !next.starts_with(char::is_whitespace))
    }

    fn note(&mut self, fault: HeaderFault, span: Span) {
        self.flaws.push(Flaw::header(fault, span));
    }

    fn close_signed(&mut self, line: Span, footer: Span) {
        let Some(mut stanza) = self.open.take() else {
            return;
        };
        if !self.has_changes {
            self.note(HeaderFault::DebianNoChanges, stanza.span);
        }
        stanza.body = stanza.body.to(Span::at(line.start()));
        stanza.span = stanza.span.to(line);
        self.flaws
            .extend(footer::read(self.text, footer, &mut stanza));
        self.stanzas.push(stanza);
    }

    fn open(&mut self, line: Span, header: Header) {
        let flaw = header.fault().map(|fault| Flaw::header(fault, line));
        self.flaws.extend(flaw);
        self.has_changes = false;
        self.open = Some(Release {
            span: line,
            heading: Some(line),
            package: Some(Span::of(header.package, self.text)),
            version: Some(Span::of(header.version, self.text)),
            unreleased: header.distributions.trim_start().starts_with("UNRELEASED"),
            upload: Some(Upload {
                distributions: Span::of(header.distributions, self.text),
                urgency: header.urgency().map(|word| Span::of(word, self.text)),
            }),
            body: Span::at(line.whole_lines(self.text).end()),
            ..Release::default()
        });
    }

    fn close_unsigned(&mut self, end: usize) {
        let Some(mut stanza) = self.open.take() else {
            return;
        };
        let flaw = Flaw::footer(FooterFault::Missing, stanza.heading.unwrap_or(stanza.span));
        self.flaws.push(flaw);
        stanza.span = stanza.span.to(Span::at(end));
        stanza.body = stanza.body.to(Span::at(end));
        self.stanzas.push(stanza);
    }

    /// Notes a line that stops dpkg by accident.
    fn tail(&mut self, line: Span) {
        let first = line.trim(self.text);
        let is_in_stanza = self.open.is_some();
        let hides_stanzas = self.text[line.end()..].lines().any(header::is_sound);
        let is_accident = !tail::is_declared(&self.text[first]);
        if is_accident && hides_stanzas {
            self.flaws.push(Flaw::new(FlawKind::HiddenStanzas, first));
        } else if self.stanzas.is_empty() && !is_in_stanza {
            self.note(HeaderFault::DebianExpected, first);
        }
    }
}
