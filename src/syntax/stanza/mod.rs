//! Package changelogs: stanzas with a dated header or footer, and bullets between.

pub(super) mod layout;

use memchr::memmem;
use regex::Regex;

use super::scan::Scanner;
use super::{bullet, debian, opensuse, rpm, skip_blanks, trailer};
use crate::model::{Bullet, Changelog, Entry, Line, LineKind, Release, Section, Syntax};
use crate::text::Span;

/// The package syntax that `text` is in, or else Markdown.
pub(crate) fn syntax(text: &str) -> Syntax {
    let lines = Span::new(0, text.len()).lines(text).map(|line| &text[line]);
    let is_conflict = |line: &str| line.starts_with("<<<<<<<");
    let opening: Vec<&str> = lines
        .filter(|line| {
            !line.trim().is_empty() && !line.starts_with("# changelint:") && !is_conflict(line)
        })
        .take(40)
        .collect();
    let starts_line = |word: &str| {
        let found = memmem::find_iter(text.as_bytes(), word)
            .find(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n');
        found.is_some_and(|at| !text[..at].contains("\n```"))
    };
    if opensuse::opens(text, &opening) {
        Syntax::Opensuse
    } else if debian::opens(&opening) {
        Syntax::Debian
    } else if starts_line("%changelog") || starts_line("%description") {
        Syntax::Rpm
    } else if rpm::opens_query(text, &opening) {
        Syntax::RpmQuery
    } else {
        Syntax::Markdown
    }
}

pub(super) fn read(text: &str, syntax: Syntax, trackers: &[&Regex]) -> Changelog {
    let mut changelog = Changelog {
        syntax,
        extent: Span::new(0, text.len()),
        ..Changelog::default()
    };
    let mut releases = match syntax {
        Syntax::Debian => debian::stanzas(text, &mut changelog),
        Syntax::Opensuse => opensuse::stanzas(text, &mut changelog),
        _ => rpm::stanzas(text, &mut changelog),
    };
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
