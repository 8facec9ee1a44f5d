//! One release's notes, ready for a release page.

use crate::model::Parsed;
use crate::model::Release;

/// The release that `wanted` names: by default the latest that is out. The error says what there is.
pub(crate) fn find<'a>(
    file: Parsed<'a>,
    wanted: Option<&str>,
) -> Result<&'a Release, (String, String)> {
    let releases = &file.changelog.releases;
    let mut released = releases
        .iter()
        .filter(|release| !release.unreleased && release.heading.is_some());
    let found = match wanted {
        None => {
            let (first, last) = (released.next(), released.next_back());
            let date = |release: Option<&Release>| release?.date?.civil();
            let runs_from_oldest = date(first)
                .zip(date(last))
                .is_some_and(|(first, last)| first < last);
            let only = releases
                .first()
                .filter(|release| releases.len() == 1 && !release.unreleased);
            if runs_from_oldest {
                last
            } else {
                first.or(only)
            }
        }
        Some(word) if word.eq_ignore_ascii_case("unreleased") => {
            let unheaded = || releases.first().filter(|release| release.heading.is_none());
            releases
                .iter()
                .find(|release| release.unreleased)
                .or_else(unheaded)
        }
        Some(version) => {
            let number = version.trim_start_matches(['v', 'V']);
            let with_package = |release: &&Release| {
                release
                    .package
                    .zip(release.version)
                    .is_some_and(|(name, found)| &file.text[name.to(found)] == version)
            };
            let exact = releases
                .iter()
                .find(|release| release.number(file.text) == Some(number) || with_package(release));
            // A package's version may be given without its revision.
            let upstream = |release: &&Release| {
                release.author.is_some()
                    && release
                        .number(file.text)
                        .and_then(|full| full.rsplit_once('-'))
                        .is_some_and(|(own, _)| own == number)
            };
            exact.or_else(|| releases.iter().find(upstream))
        }
    };
    found.ok_or_else(|| {
        let mut versions: Vec<&str> = releases
            .iter()
            .filter_map(|release| Some(&file.text[release.version?]))
            .collect();
        let typed = wanted.unwrap_or_default().trim_start_matches(['v', 'V']);
        versions.sort_by_cached_key(|version| {
            let version = version.trim_start_matches(['v', 'V']);
            let shared = version
                .bytes()
                .zip(typed.bytes())
                .take_while(|(a, b)| a == b)
                .count();
            (
                std::cmp::Reverse(shared),
                strsim::levenshtein(version, typed),
            )
        });
        versions.truncate(5);
        let help = if versions.is_empty() {
            "no heading names a version".to_owned()
        } else {
            format!("the nearest are {}", versions.join(", "))
        };
        (
            wanted.map_or("has no release that is out".to_owned(), |wanted| {
                format!("has no release `{wanted}`")
            }),
            help,
        )
    })
}

/// The release's own text, without its heading, and then the definitions that its links use.
pub(crate) fn text(file: Parsed, release: &Release) -> String {
    let Parsed { text, changelog } = file;
    // The file's definitions stand at its foot, and so in its oldest release.
    let mut end = release.body.trim(text).end();
    for definition in release
        .body
        .select(&changelog.definitions, |definition| definition.span)
        .iter()
        .rev()
    {
        if definition.span.end() == end {
            end = text[..definition.span.start()]
                .trim_end()
                .len()
                .max(release.body.start());
        }
    }
    let body = release
        .body
        .part(0, end.saturating_sub(release.body.start()));
    let uses = body.select(&changelog.definition_uses, |(used, _)| *used);
    let mut needed: Vec<_> = uses
        .iter()
        .map(|&(_, definition)| definition)
        .filter(|&definition| !body.contains(definition))
        .collect();
    needed.sort();
    needed.dedup();
    let lines = text[body]
        .split_inclusive('\n')
        .skip_while(|line| line.trim().is_empty())
        .collect::<String>();
    let mut definitions: Vec<&str> = needed
        .into_iter()
        .map(|definition| &text[definition])
        .collect();
    let is_needed_footnote = |line: &&str| {
        let label = line
            .split_once(':')
            .map(|(label, _)| label)
            .filter(|label| label.starts_with("[^"));
        label.is_some_and(|label| text[body].contains(label) && !text[body].contains(line))
    };
    let footnotes: Vec<&str> = text
        .lines()
        .filter(is_needed_footnote)
        .filter(|line| !definitions.contains(line))
        .collect();
    definitions.extend(footnotes);
    let parts = [lines, definitions.join("\n")]
        .into_iter()
        .filter(|part| !part.is_empty());
    parts.map(|part| part + "\n").collect::<Vec<_>>().join("\n")
}
