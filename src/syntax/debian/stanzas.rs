//! Divides a Debian changelog into stanzas, line by line as dpkg does.

use super::header::Header;
use super::{footer, is_manifest, tail};
use crate::model::{Changelog, Flaw, FlawKind, FooterFault, HeaderFault, Release};
use crate::text::Span;

/// dpkg takes a line with this much indent for a change.
const CHANGE_INDENT: usize = 2;

pub(super) fn read(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    if is_manifest(text.lines()) {
        changelog.extent = Span::at(0);
        return Vec::new();
    }
    let mut reader = Reader {
        text,
        flaws: &mut changelog.flaws,
        stanzas: Vec::new(),
        open: None,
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
}

impl Reader<'_> {
    fn line(&mut self, line: Span) {
        let written = self.text[line].trim_end();
        let span = Span::of(written, self.text);
        if written.is_empty() || written.starts_with("# ") {
            return;
        }
        if let Some(header) = Header::read(written) {
            self.close_unsigned(line.start());
            return self.open(span, header);
        }
        if let Some(mut stanza) = self.open.take_if(|_| footer::is_meant(written)) {
            stanza.body = stanza.body.to(Span::at(line.start()));
            stanza.span = stanza.span.to(line);
            self.flaws
                .extend(footer::read(self.text, span, &mut stanza));
            return self.stanzas.push(stanza);
        }
        if self.open.is_none() {
            let flaw = Flaw::header(HeaderFault::DebianExpected, line.trim(self.text));
            self.flaws.push(flaw);
        } else if written.len() - written.trim_start().len() < CHANGE_INDENT {
            self.flaws
                .push(Flaw::header(HeaderFault::DebianUnindented, span));
        }
    }

    fn open(&mut self, line: Span, header: Header) {
        let flaw = header.fault().map(|fault| Flaw::header(fault, line));
        self.flaws.extend(flaw);
        self.open = Some(Release {
            span: line,
            heading: Some(line),
            package: Some(Span::of(header.package, self.text)),
            version: Some(Span::of(header.version, self.text)),
            unreleased: header.rest.trim_start().starts_with("UNRELEASED"),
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
        let is_declared = self.text[first].contains([':', ' ']);
        let is_header = |later| Header::read(later).is_some_and(|found| found.fault().is_none());
        if !is_declared && self.text[line.end()..].lines().any(is_header) {
            self.flaws.push(Flaw::new(FlawKind::HiddenStanzas, first));
        }
    }
}
