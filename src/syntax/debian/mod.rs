//! `debian/changelog`: a header, the changes, and a signed and dated footer.

use std::path::Path;

use regex::Regex;

use super::{Comment, Draft, Grammar, stanza};
use crate::model::{Changelog, Flaw, FlawKind, Release};
use crate::model::{Edit, Syntax};
use crate::syntax::date::{self, MONTHS};
use crate::text::Span;

/// The format that dpkg reads.
pub(super) struct Debian;

impl Grammar for Debian {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        opens(&stanza::opening(text))
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        stanza::read(text, Syntax::Debian, trackers, stanzas)
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

/// An upload manifest also counts, and has no stanzas: that keeps every command off it.
pub(super) fn opens(opening: &[&str]) -> bool {
    let Some(first) = opening.iter().find(|line| !line.starts_with("# ")) else {
        return false;
    };
    let has_footer = opening
        .iter()
        .any(|line| line.starts_with(" -- ") && line.contains('<'));
    let is_manifest = opening
        .iter()
        .take(4)
        .any(|line| line.starts_with("Format: 1."));
    header(first).is_some() && (has_footer || first.contains("urgency=")) || is_manifest
}

pub(super) fn stanzas(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    let (mut releases, mut open) = (Vec::new(), None::<Release>);
    let mut lines = changelog.extent.lines(text);
    let is_complete_header =
        |line: &str| header(line).is_some_and(|(_, rest)| header_fault(rest).is_none());
    if text
        .lines()
        .take(4)
        .any(|line| line.starts_with("Format: 1."))
    {
        changelog.extent = Span::at(0);
        return releases;
    }
    while let Some(line) = lines.next() {
        let (written, flaws) = (text[line].trim_end(), &mut changelog.flaws);
        if let Some((version, rest)) = header(written).filter(|_| !starts_tail(written)) {
            releases.extend(unsigned(open.take(), line.start(), flaws));
            let heading = Span::of(written, text);
            flaws.extend(
                header_fault(rest).map(|detail| Flaw::described(FlawKind::Header, heading, detail)),
            );
            open = Some(Release {
                span: line,
                heading: Some(heading),
                package: written
                    .split([' ', '('])
                    .next()
                    .map(|name| Span::of(name, text)),
                version: Some(Span::of(version, text)),
                unreleased: rest.trim_start().starts_with("UNRELEASED"),
                body: Span::at(line.whole_lines(text).end()),
                ..Release::default()
            });
        } else if let Some(mut release) = open.take_if(|_| is_footer(written)) {
            release.body = release.body.to(Span::at(line.start()));
            release.span = release.span.to(line);
            flaws.extend(footer(text, Span::of(written, text), &mut release));
            releases.push(release);
        } else if written.is_empty()
            || written.starts_with("# ")
            || written.len() - written.trim_start().len() >= 2 && open.is_some()
        {
        } else if starts_tail(written) {
            let is_declared = written.contains(':') || written.contains(' ');
            if !is_declared && lines.any(|later| is_complete_header(&text[later])) {
                flaws.push(Flaw::new(FlawKind::HiddenStanzas, Span::of(written, text)));
            }
            changelog.extent = Span::new(0, line.start());
            break;
        } else if open.is_none() {
            flaws.push(Flaw::described(
                FlawKind::Header,
                line.trim(text),
                "dpkg expects a header here: `package (version) distribution; urgency=medium`",
            ));
        } else {
            let flaw = Flaw::described(
                FlawKind::Header,
                Span::of(written, text),
                "dpkg only reads a change line that is indented by two spaces or more",
            );
            flaws.push(flaw);
        }
    }
    releases.extend(unsigned(open, changelog.extent.end(), &mut changelog.flaws));
    releases
}

/// The version in `package (version)`, and what follows it.
fn header(line: &str) -> Option<(&str, &str)> {
    let (package, rest) = line.split_once('(')?;
    let package = package.strip_suffix(' ').unwrap_or(package);
    let is_name = package.starts_with(|c: char| c.is_ascii_alphanumeric())
        && package
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-+._".contains(&byte));
    rest.split_once(')').filter(|(version, _)| {
        is_name && version.contains(|c: char| c.is_ascii_digit()) && !version.contains(' ')
    })
}

fn header_fault(rest: &str) -> Option<&'static str> {
    let Some((distributions, options)) = rest.split_once(';') else {
        return Some("the header has no `;` after its distribution");
    };
    if distributions.trim().is_empty() || !distributions.starts_with([' ', '\t']) {
        return Some("the header names no distribution");
    }
    let is_option = |option: &str| {
        option
            .trim()
            .split_once('=')
            .is_some_and(|(key, value)| !key.contains(' ') && !value.is_empty())
    };
    let is_valid = options.trim().is_empty() || options.split(',').all(is_option);
    (!is_valid).then_some("the header's options are not in the form `urgency=medium`")
}

fn is_footer(line: &str) -> bool {
    line.starts_with(" --")
        || line.trim_start().starts_with("--")
            && line.contains('<')
            && line.contains(':')
            && line.contains('@')
}

/// Fills in the author and the date, and says what dpkg would object to.
fn footer(text: &str, line: Span, release: &mut Release) -> Option<Flaw> {
    let flaw = |span, detail| Flaw::described(FlawKind::Footer, span, detail);
    let signed = text[line].trim_start_matches([' ', '\t', '-']);
    let Some(author) = signed
        .rfind('>')
        .map(|end| Span::of(&signed[..=end], text))
        .filter(|&author| text[author].contains(" <"))
    else {
        release.date = date::find(text, line);
        return Some(flaw(line, "the footer has no `Name <address>`"));
    };
    let stamp = Span::new(author.end(), line.end()).trim(text);
    (release.author, release.date) = (Some(author), date::find(text, stamp));
    let fields: Vec<&str> = text[stamp].rsplit(',').next()?.split_whitespace().collect();
    let is_zone = |zone: &str| {
        zone.len() == 5 && zone.starts_with(['+', '-']) && zone[1..].parse::<u16>().is_ok()
    };
    let is_rfc_2822 = matches!(fields[..], [day, month, _, time, zone]
        if day.parse::<u8>().is_ok() && MONTHS.iter().any(|name| name[..3] == *month) && time.matches(':').count() == 2 && is_zone(zone));
    if !is_rfc_2822 || release.date.is_none() {
        return Some(flaw(
            if stamp.is_empty() { line } else { stamp },
            "dpkg only reads a date in the form `Mon, 04 Mar 2024 10:00:00 +0000`",
        ));
    }
    let right = format!(" -- {}  {}", &text[author], &text[stamp]);
    (right != text[line]).then(|| {
        flaw(
            line,
            "a footer has one space on each side of `--`, and two before the date",
        )
        .repaired(right)
    })
}

fn unsigned(release: Option<Release>, end: usize, flaws: &mut Vec<Flaw>) -> Option<Release> {
    let release = release?;
    flaws.push(Flaw::described(
        FlawKind::Footer,
        release.heading?,
        "the stanza has no footer",
    ));
    Some(Release {
        span: release.span.to(Span::at(end)),
        body: release.body.to(Span::at(end)),
        ..release
    })
}

/// The lines at which dpkg stops reading, and keeps the rest as it is.
fn starts_tail(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    let fields: Vec<&str> = lower.split_whitespace().collect();
    let is_word = |word: &str| {
        word.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_.+~-:".contains(&byte))
    };
    let is_gnu_date = line.contains(['<', '('])
        && fields.first().is_some_and(|name| name.len() == 3)
        && fields
            .get(1)
            .is_some_and(|name| date::index(&MONTHS, name).is_some());
    let is_old_header = header(line).is_some_and(|(_, rest)| {
        !rest.contains("urgency") && !rest.trim_start().starts_with(char::is_alphanumeric)
    });
    let openings = [
        "local variables:",
        ";; local variables:",
        "vim:",
        "old changelog:",
        "changes from version",
        "changes for",
    ];
    !line.starts_with([' ', '\t'])
        && (openings.iter().any(|opening| lower.starts_with(opening))
            || matches!(fields[..], [word] if is_word(word) && word.starts_with(char::is_alphanumeric))
            || matches!(fields[..], [_, _, "debian", _] | [_, "debian", _])
            || is_gnu_date
            || is_old_header)
}
