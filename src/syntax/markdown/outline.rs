//! Builds releases and sections from headings and entries as they come.

use super::heading;
use crate::model::{Entry, Heading, Release, Role, Section};
use crate::syntax::classify;
use crate::text::Span;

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
        let release = Release {
            span: Span::at(start),
            body: Span::at(start),
            ..Release::default()
        };
        Self {
            text,
            releases: Vec::new(),
            release,
            level: None,
            open: Vec::new(),
        }
    }

    pub fn heading(&mut self, heading: Heading) {
        let lines = heading.span.whole_lines(self.text);
        let is_nested = self.level.is_some_and(|level| heading.level > level);
        let named = heading::release(self.text, heading, is_nested).filter(|next| {
            !(is_nested && next.number(self.text) == self.release.number(self.text))
        });
        // A heading that outranks the release's, and is no section's title, ends the release.
        let outranks = self
            .level
            .is_some_and(|level| heading.level < level || heading.level == level && level <= 2);
        if let Some(next) = named {
            self.start(
                Release {
                    span: lines,
                    body: Span::at(lines.end()),
                    ..next
                },
                Some(heading.level),
            );
            return;
        }
        if outranks && classify::role(&self.text[heading.title]) == Role::Unknown {
            self.start(
                Release {
                    span: lines,
                    body: Span::at(lines.start()),
                    ..Release::default()
                },
                Some(heading.level),
            );
        }
        self.section(lines, heading.title, heading.level);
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
        self.start(
            Release {
                span: Span::at(end),
                ..Release::default()
            },
            None,
        );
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
