//! Builds releases and sections from headings and entries as they come.

use super::heading;
use crate::model::{Entry, Heading, Release, Role, Section};
use crate::syntax::classify;
use crate::text::Span;

/// Below this level, files often give a release and its sections headings of the same level.
const DEEPEST_PART: u8 = 2;

pub(super) struct Outline<'a> {
    text: &'a str,
    releases: Vec<Release>,
    release: Release,
    /// The level of the current release's heading.
    level: Option<u8>,
    /// The sections that a new one could stand under, outermost first.
    open: Vec<usize>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        Self {
            text,
            releases: Vec::new(),
            release: unheaded(start),
            level: None,
            open: Vec::new(),
        }
    }

    pub fn heading(&mut self, heading: Heading) {
        let lines = heading.span.whole_lines(self.text);
        let is_nested = self.level.is_some_and(|level| heading.level > level);
        let named = heading::release(self.text, heading, is_nested);
        // Under a release, a heading with the same version is one of its sections.
        let is_same = |next: &Release| next.number(self.text) == self.release.number(self.text);
        if let Some(mut next) = named.filter(|next| !(is_nested && is_same(next))) {
            next.span = lines;
            next.body = Span::at(lines.end());
            return self.start(next, Some(heading.level));
        }
        if self.is_ended_by(heading) {
            let mut next = unheaded(lines.start());
            next.span = lines;
            self.start(next, Some(heading.level));
        }
        self.section(lines, heading.title, heading.level);
    }

    /// A heading that outranks the release's, and is no section's title, ends the release.
    fn is_ended_by(&self, heading: Heading) -> bool {
        let Some(level) = self.level else {
            return false;
        };
        let is_peer = heading.level == level && level <= DEEPEST_PART;
        let outranks = heading.level < level || is_peer;
        outranks && classify::role(&self.text[heading.title]) == Role::Unknown
    }

    /// Opens a section whose heading takes up `lines`.
    pub fn section(&mut self, lines: Span, title: Span, level: u8) {
        self.close_sections(level, lines.start());
        let parent = self.open.last().copied();
        self.open.push(self.release.sections.len());
        let body = Span::at(lines.end());
        self.release.sections.push(Section {
            span: lines,
            title: Some(title),
            body,
            level,
            parent,
            ..Section::default()
        });
    }

    pub fn entry(&mut self, entry: Entry) {
        if self.release.sections.is_empty() {
            self.open.push(0);
            let span = self.release.body;
            self.release.sections.push(Section {
                span,
                body: span,
                level: u8::MAX,
                ..Section::default()
            });
        }
        if let Some(section) = self.release.sections.last_mut() {
            section.entries.push(entry);
        }
    }

    pub fn finish(mut self, end: usize) -> Vec<Release> {
        self.start(unheaded(end), None);
        self.releases
    }

    fn start(&mut self, next: Release, level: Option<u8>) {
        let end = Span::at(next.span.start());
        self.close_sections(0, end.start());
        let mut done = std::mem::replace(&mut self.release, next);
        (done.span, done.body) = (done.span.to(end), done.body.to(end));
        // A title and an introduction are no release.
        if done.heading.is_some() || done.entries().next().is_some() {
            self.releases.push(done);
        }
        self.level = level;
    }

    fn close_sections(&mut self, level: u8, end: usize) {
        let sections = &mut self.release.sections;
        if let Some(last) = sections.last_mut() {
            last.span = last.span.to(Span::at(end));
            last.entries.shrink_to_fit();
        }
        while let Some(index) = self.open.pop_if(|index| sections[*index].level >= level) {
            sections[index].body = sections[index].body.to(Span::at(end));
        }
    }
}

fn unheaded(start: usize) -> Release {
    Release {
        span: Span::at(start),
        body: Span::at(start),
        ..Release::default()
    }
}
