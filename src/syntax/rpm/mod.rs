//! The `%changelog` of a spec, and what `rpm -q --changelog` prints of it.

use std::path::Path;

use regex::Regex;

use super::stanza::close;
use super::{Comment, Draft, Grammar, stanza};
use crate::model::Edit;
use crate::model::{Changelog, Date, Flaw, FlawKind, Release, Syntax, WEEKDAYS};
use crate::syntax::date::{self, MONTHS};
use crate::text::List;
use crate::text::Span;

static SPEC_SECTIONS: List = List::new(include_str!("../../../data/spec-sections.txt"));

/// A spec file.
pub(super) struct Spec;

impl Grammar for Spec {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        has_section(text, "%changelog") || has_section(text, "%description")
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        stanza::read(text, Syntax::Rpm, trackers, stanzas)
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

/// What `rpm -q --changelog` prints.
pub(super) struct Query;

impl Grammar for Query {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        opens_query(text, &stanza::opening(text))
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        stanza::read(text, Syntax::RpmQuery, trackers, stanzas)
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

fn has_section(text: &str, name: &str) -> bool {
    let found = super::line::starting_with(text, name).next();
    found.is_some_and(|at| !text[..at].contains("\n```"))
}

/// A dump starts with a header, or with a title line and then a header.
pub(super) fn opens_query(text: &str, opening: &[&str]) -> bool {
    let is_header = |line: &&str| {
        header_date(text, Span::of(line, text)).is_some_and(|date| date.weekday.is_some())
    };
    opening
        .iter()
        .take(2)
        .take_while(|line| !line.starts_with('#'))
        .any(is_header)
}

pub(super) fn stanzas(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    let is_spec = changelog.syntax == Syntax::Rpm;
    if is_spec {
        changelog.extent = extent(text);
    }
    let mut releases: Vec<Release> = Vec::new();
    let mut has_body = true;
    for line in changelog.extent.lines(text) {
        let (written, flaws) = (&text[line], &mut changelog.flaws);
        let date = header_date(text, line);
        // rpm trims the blanks after a header, so a `*` on the next line is text, even another header's.
        let is_header = if is_spec {
            written.starts_with('*') && has_body
        } else {
            date.is_some()
        };
        if !is_header && date.is_some() {
            flaws.extend(empty_stanza(
                &releases,
                "the header has no text, so rpm takes the next header for it",
            ));
        }
        if is_header {
            close(&mut releases, line.start());
            let end = glue_points(text, line, changelog.syntax)
                .first()
                .copied()
                .unwrap_or(line.end());
            let heading = Span::new(line.start(), end).trim(text);
            let body = Span::at(if end < line.end() {
                end
            } else {
                line.whole_lines(text).end()
            });
            let (author, version) = date
                .map(|date| signature(text, Span::new(date.span.end(), end)))
                .unwrap_or_default();
            flaws.extend(header_flaw(text, heading, date, author).filter(|_| is_spec));
            flaws.extend(
                glue_points(text, line, changelog.syntax)
                    .into_iter()
                    .map(|at| Flaw::new(FlawKind::Glued, Span::at(at))),
            );
            releases.push(Release {
                span: line,
                heading: Some(heading),
                body,
                date,
                author,
                version,
                ..Release::default()
            });
            has_body = end < line.end();
        } else if is_spec && written.trim_start().starts_with('#') {
            flaws.push(Flaw::new(FlawKind::Comment, line.trim(text)));
        } else if !written.trim().is_empty() {
            has_body = true;
            if is_spec && releases.is_empty() && !written.trim_start().starts_with('%') {
                flaws.push(Flaw::described(
                    FlawKind::Header,
                    line.trim(text),
                    "text before the first header, which rpm rejects",
                ));
            }
        }
    }
    changelog.flaws.extend(
        empty_stanza(&releases, "the header has no text, which rpm rejects")
            .filter(|_| is_spec && !has_body),
    );
    close(&mut releases, changelog.extent.end());
    releases
}

/// A line, cut where a scraper ran the next entry onto it.
pub(super) fn unglued(text: &str, line: Span, syntax: Syntax) -> Vec<Span> {
    let is_after_header = !text[..line.start()].ends_with('\n');
    let cuts = if is_after_header {
        glue_points(text, line, syntax)
    } else {
        Vec::new()
    };
    let starts = std::iter::once(line.start()).chain(cuts.iter().copied());
    starts
        .zip(cuts.iter().copied().chain([line.end()]))
        .map(|(start, end)| Span::new(start, end))
        .collect()
}

/// Where `- Text` starts in mid-line. The ` - 1.0-1` of a header is a version, not an entry.
fn glue_points(text: &str, line: Span, syntax: Syntax) -> Vec<usize> {
    let written = &text[line];
    let mut is_first = written.starts_with('*');
    let points = written.match_indices("- ").map(|(at, _)| at).filter(|&at| {
        let (before, after) = (&written[..at], &written[at + 2..]);
        let is_entry = if is_first {
            after.starts_with(char::is_alphabetic)
                && (after.trim_end().contains(' ') || !after.contains(char::is_numeric))
        } else {
            after.starts_with(char::is_uppercase) && !before.ends_with([' ', '-'])
        };
        is_first &= !is_entry;
        at > 0 && is_entry && syntax == Syntax::RpmQuery
    });
    points.map(|at| line.start() + at).collect()
}

/// From the line after `%changelog` to the next section of the spec.
fn extent(text: &str) -> Span {
    let mut lines = Span::new(0, text.len()).lines(text);
    let Some(opening) = lines.find(|&line| text[line].trim_end() == "%changelog") else {
        return Span::at(text.len());
    };
    let is_section = |line: &Span| {
        let name = text[*line]
            .strip_prefix('%')
            .and_then(|rest| rest.split_whitespace().next());
        name.is_some_and(|name| SPEC_SECTIONS.contains(name))
    };
    Span::new(
        opening.whole_lines(text).end(),
        lines.find(is_section).map_or(text.len(), Span::start),
    )
}

fn header_date(text: &str, line: Span) -> Option<Date> {
    text[line].starts_with('*').then_some(())?;
    let mut date = date::find(text, line)?;
    // What looks like a time or a zone after the year is the packager's name to rpm.
    let year = text[date.span].find(&date.year.to_string())?;
    if date
        .zone
        .is_none_or(|zone| zone.start() > date.span.start() + year)
        && text[date.span][year..].contains(':')
    {
        date = Date {
            span: date.span.part(0, year + 4),
            time: None,
            zone: None,
            ..date
        };
    }
    text[line.start() + 1..date.span.start()]
        .trim()
        .is_empty()
        .then_some(date)
}

/// The packager and the version in `Name <address> - 1.0-1`.
fn signature(text: &str, span: Span) -> (Option<Span>, Option<Span>) {
    let written = text[span].trim();
    let is_version = |word: &str| {
        word.trim_start_matches('v')
            .starts_with(|c: char| c.is_ascii_digit())
            && !word.contains('@')
    };
    let version = written.rsplit('>').next().and_then(|rest| {
        rest.split_whitespace()
            .map(|word| word.trim_start_matches('-'))
            .find(|word| is_version(word))
    });
    let version = version.map(|version| Span::of(version, text));
    let name = text[span.start()..version.map_or(span.end(), Span::start)]
        .trim_end_matches([' ', '\t', '-'])
        .trim_start();
    (
        Some(Span::of(name, text)).filter(|name| !name.is_empty()),
        version,
    )
}

fn header_flaw(
    text: &str,
    heading: Span,
    date: Option<Date>,
    author: Option<Span>,
) -> Option<Flaw> {
    let flaw = |span, detail| Some(Flaw::described(FlawKind::Header, span, detail));
    let Some(date) = date else {
        return flaw(
            heading,
            "a `*` in column 1 starts a stanza, and rpm cannot read a date in this one",
        );
    };
    let month = MONTHS.get(usize::try_from(date.month - 1).ok()?)?;
    let fields: Vec<&str> = text[date.span].split_whitespace().collect();
    let is_weekday = |field: &str| WEEKDAYS.iter().any(|name| name[..3] == *field);
    let is_right = match fields[..] {
        [weekday, name, day, _] | [weekday, name, day, _, _, _] => {
            is_weekday(weekday) && name == &month[..3] && day.parse() == Ok(date.day)
        }
        _ => false,
    };
    if !is_right {
        let found = flaw(
            date.span,
            "rpm only reads a date in the form `Mon Mar 04 2024`",
        )?;
        let Some(civil) = date.civil().filter(|_| date.time.is_none()) else {
            return Some(found);
        };
        return Some(found.repaired(civil.strftime("%a %b %d %Y").to_string()));
    }
    if !(1990..3000).contains(&date.year) {
        return flaw(date.span, "rpm only reads years from 1990 to 2999");
    }
    let has_name = author.is_some() || date.span.end() < heading.end();
    if has_name {
        None
    } else {
        flaw(
            heading,
            "the header has no name after its date, which rpm rejects",
        )
    }
}

fn empty_stanza(releases: &[Release], detail: &'static str) -> Option<Flaw> {
    Some(Flaw::described(
        FlawKind::Header,
        releases.last()?.heading?,
        detail,
    ))
}
