//! One release's notes, ready for a release page.

use std::cmp::Reverse;

use crate::model::{Parsed, Release};
use crate::text::Span;

/// How many versions a message offers in the place of one that is not there.
const MOST_OFFERED: usize = 5;

/// The release that `wanted` names, or else the latest that is out. The error says what there is.
pub(crate) fn find<'a>(
    file: Parsed<'a>,
    wanted: Option<&str>,
) -> Result<&'a Release, (String, String)> {
    let releases = &file.changelog.releases;
    let found = match wanted {
        None => latest(releases),
        Some(word) if word.eq_ignore_ascii_case("unreleased") => unreleased(releases),
        Some(version) => named(file, version),
    };
    found.ok_or_else(|| {
        let message = match wanted {
            Some(wanted) => format!("has no release `{wanted}`"),
            None => "has no release that is out".to_owned(),
        };
        (message, nearest(file, wanted.unwrap_or_default()))
    })
}

fn latest(releases: &[Release]) -> Option<&Release> {
    if let [only] = releases {
        return Some(only).filter(|only| !only.unreleased);
    }
    let is_out = |release: &&Release| !release.unreleased && release.heading.is_some();
    let first = releases.iter().find(is_out)?;
    let last = releases.iter().rfind(is_out)?;
    let date = |release: &Release| release.date?.civil();
    let dates = date(first).zip(date(last));
    let runs_from_oldest = dates.is_some_and(|(first, last)| first < last);
    Some(if runs_from_oldest { last } else { first })
}

fn unreleased(releases: &[Release]) -> Option<&Release> {
    let unheaded = releases.first().filter(|release| release.heading.is_none());
    releases
        .iter()
        .find(|release| release.unreleased)
        .or(unheaded)
}

fn named<'a>(file: Parsed<'a>, wanted: &str) -> Option<&'a Release> {
    let number = wanted.trim_start_matches(['v', 'V']);
    let is_exact = |release: &&Release| {
        let in_full = release.package.zip(release.version);
        release.number(file.text) == Some(number)
            || in_full.is_some_and(|(name, version)| &file.text[name.to(version)] == wanted)
    };
    // A package's version may be given without its revision.
    let is_upstream = |release: &&Release| {
        let parts = release
            .number(file.text)
            .and_then(|full| full.rsplit_once('-'));
        release.author.is_some() && parts.is_some_and(|(upstream, _)| upstream == number)
    };
    let releases = || file.changelog.releases.iter();
    releases()
        .find(is_exact)
        .or_else(|| releases().find(is_upstream))
}

fn nearest(file: Parsed, wanted: &str) -> String {
    let releases = file.changelog.releases.iter();
    let spans = releases.filter_map(|release| release.version);
    let mut versions: Vec<&str> = spans.map(|version| &file.text[version]).collect();
    if versions.is_empty() {
        return "no heading names a version".to_owned();
    }
    let typed = wanted.trim_start_matches(['v', 'V']);
    versions.sort_by_cached_key(|version| {
        let version = version.trim_start_matches(['v', 'V']);
        let pairs = version.bytes().zip(typed.bytes());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        (Reverse(shared), strsim::levenshtein(version, typed))
    });
    versions.truncate(MOST_OFFERED);
    format!("the nearest are {}", versions.join(", "))
}

/// The release's own text, without its heading, and then the definitions that its links use.
pub(crate) fn text(file: Parsed, release: &Release) -> String {
    let body = own_text(file, release);
    let lines = file.text[body].split_inclusive('\n');
    let lines: String = lines.skip_while(|line| line.trim().is_empty()).collect();
    let definitions = definitions_needed(file, body).join("\n");
    let parts = [lines, definitions]
        .into_iter()
        .filter(|part| !part.is_empty());
    parts.map(|part| part + "\n").collect::<Vec<_>>().join("\n")
}

/// The file's definitions stand at its foot, and so in its oldest release. They are left out.
fn own_text(file: Parsed, release: &Release) -> Span {
    let body = release.body;
    let mut end = body.trim(file.text).end();
    let definitions = body.select(&file.changelog.definitions, |definition| definition.span);
    for definition in definitions.iter().rev() {
        if definition.span.end() == end {
            end = file.text[..definition.span.start()].trim_end().len();
        }
    }
    Span::new(body.start(), end)
}

/// The link and footnote definitions that `body` uses and does not have.
fn definitions_needed(file: Parsed<'_>, body: Span) -> Vec<&str> {
    let text = file.text;
    let uses = body.select(&file.changelog.definition_uses, |(used, _)| *used);
    let mut spans: Vec<Span> = uses.iter().map(|&(_, definition)| definition).collect();
    spans.retain(|&definition| !body.contains(definition));
    spans.sort();
    spans.dedup();
    let mut needed: Vec<&str> = spans.into_iter().map(|span| &text[span]).collect();
    for line in text.lines().filter(|line| line.starts_with("[^")) {
        let label = line.split_once(':').map(|(label, _)| label);
        let is_used = label.is_some_and(|label| text[body].contains(label));
        if is_used && !text[body].contains(line) && !needed.contains(&line) {
            needed.push(line);
        }
    }
    needed
}
