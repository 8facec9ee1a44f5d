//! Package changelogs: stanzas with a dated header or footer, and bullets between.

pub(super) mod layout;

use regex::Regex;

use super::scan::Scanner;
use super::{Comment, bullet, rpm, skip_blanks, trailer};
use crate::model::{Bullet, Changelog, Entry, Line, LineKind, Release, Section, Syntax};
use crate::text::Span;

/// Every package syntax has comments that start with `#`.
pub(super) const COMMENT: Comment = Comment {
    open: "#",
    close: "",
};

/// A stanza that is longer than this has shown its syntax well before its end.
const OPENING_LINES: usize = 40;

/// The first lines of `text` that say something about its syntax.
pub(super) fn opening(text: &str) -> Vec<&str> {
    let is_telling = |line: &&str| {
        !line.trim().is_empty()
            && !line.starts_with("# changelint:")
            && !line.starts_with("<<<<<<<")
    };
    let lines = text.split('\n').filter(is_telling);
    lines.take(OPENING_LINES).collect()
}

/// Reads a package changelog, whose stanzas are found by `stanzas`.
pub(super) fn read(
    text: &str,
    syntax: Syntax,
    trackers: &[&Regex],
    stanzas: fn(&str, &mut Changelog) -> Vec<Release>,
) -> Changelog {
    let mut changelog = Changelog {
        syntax,
        extent: Span::new(0, text.len()),
        ..Changelog::default()
    };
    let mut releases = stanzas(text, &mut changelog);
    let mut scanner = Scanner {
        text,
        trackers,
        marks: &[],
        changelog: &mut changelog,
    };
    let mut list = 0;
    for release in &mut releases {
        release.sections = sections(text, release.body, syntax);
        for section in &mut release.sections {
            list += 1;
            for entry in &mut section.entries {
                // A stanza may cover several updates, with a blank line between them.
                list += u32::from(
                    text[..entry.span.start()]
                        .trim_end_matches([' ', '\t'])
                        .ends_with("\n\n"),
                );
                entry.list = list;
                trailer::read(&mut scanner, entry);
            }
        }
    }
    changelog.releases = releases;
    changelog
}

/// Ends the last of `releases` where the next thing starts.
pub(super) fn close(releases: &mut [Release], end: usize) {
    if let Some(last) = releases.last_mut() {
        last.span = last.span.to(Span::at(end));
        last.body = Span::new(last.body.start().min(end), end);
    }
}

/// The entries of a stanza, in a section for each `[ Contributor ]` block.
fn sections(text: &str, body: Span, syntax: Syntax) -> Vec<Section> {
    let mut sections = vec![Section {
        span: body,
        body,
        ..Section::default()
    }];
    let mut blanks = Vec::new();
    for span in body
        .lines(text)
        .flat_map(|line| rpm::unglued(text, line, syntax))
    {
        let (content, indent) = (span.trim(text), skip_blanks(text, span.start(), 0).0);
        let Some(section) = sections.last_mut() else {
            break;
        };
        if content.is_empty() || text[span].starts_with("# changelint:") {
            blanks.push(Line {
                span,
                indent,
                kind: LineKind::Blank,
            });
            continue;
        }
        let name = text[content]
            .strip_prefix('[')
            .and_then(|name| name.strip_suffix(']'));
        if let Some(name) = name.filter(|_| syntax == Syntax::Debian && indent <= 2) {
            section.span = section.span.to(Span::at(span.start()));
            section.body = section.body.to(section.span);
            let (title, rest) = (
                Span::of(name.trim(), text),
                Span::new(span.start(), body.end()),
            );
            sections.push(Section {
                span: rest,
                title: Some(title),
                body: Span::new(span.end(), body.end()),
                ..Section::default()
            });
            continue;
        }
        let bullet = bullet(text, span).filter(|bullet| bullet.marker.len() == 1);
        let is_nested = |entry: &&mut Entry| {
            // A scraped dump has lost its indentation, and only the marker tells the levels apart.
            let by_marker = |next: Bullet| {
                syntax == Syntax::RpmQuery
                    && &text[next.marker] == "*"
                    && &text[entry.bullet.marker] == "-"
            };
            bullet.is_none_or(|next| {
                next.indent > entry.bullet.indent && !entry.bullet.marker.is_empty()
                    || by_marker(next)
            })
        };
        if let Some(entry) = section.entries.last_mut().filter(is_nested) {
            entry.lines.append(&mut blanks);
            entry.lines.push(Line {
                span,
                indent,
                kind: bullet.map_or(LineKind::Text, LineKind::Bullet),
            });
            entry.span = entry.span.to(content);
        } else {
            blanks.clear();
            let bullet = bullet.unwrap_or(Bullet {
                marker: Span::at(content.start()),
                indent,
                content: indent,
            });
            section.entries.push(Entry {
                span: content,
                bullet,
                ..Entry::default()
            });
        }
    }
    sections.retain(|section| section.title.is_some() || !section.entries.is_empty());
    sections
}
