//! Learns a file's conventions: a setting decides, else the profile, else the file's own habit.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::changeover;
use crate::model::settings::{Marker, Profile, Settings};
use crate::model::{
    Bullet, Changeovers, Conventions, Entry, Forge, Form, KEEP_A_CHANGELOG, LineKind,
    ListedTrailer, Parsed, Reference, Remote, Role, Syntax, Tracker, clear_majority, commonest,
};

/// The newest links say where the project is now. This many are read.
const LINKS_READ: usize = 200;
/// A project's numbers may have doubled since the last that the file links, and gone this far more.
const SPARE_NUMBERS: u64 = 100;
/// With more spaces before a marker, Markdown reads the line as code.
const DEEPEST_INDENT: u16 = 3;
/// With more spaces after a marker, Markdown reads the text as code.
const WIDEST_GAP: u16 = 4;

/// Choices of layout from one source, each of which may be left open.
#[derive(Default)]
struct Choices {
    bullet: Option<char>,
    aside_bullet: Option<char>,
    indent: Option<u16>,
    gap: Option<u16>,
    nested_bullet: Option<char>,
    nested_indent: Option<u16>,
}

impl Conventions {
    pub fn of(parsed: Parsed, settings: &Settings, remote: Option<Remote>) -> Self {
        let prefixes = linked_prefixes(parsed);
        let known = known_forge(&prefixes, settings);
        let profile = profile(parsed, settings, &prefixes);
        let defaults = match profile {
            Profile::Kubernetes => Choices::of_kubernetes(),
            _ => Choices::of_habit(parsed),
        };
        let chosen = Choices::of_settings(settings);
        let bullet = chosen.bullet.or(defaults.bullet).unwrap_or('-');
        let recent = match profile {
            Profile::Kubernetes => Changeovers::default(),
            _ => changeovers(parsed, &defaults, &chosen),
        };

        let listed = listed_trailers(parsed);
        let is_mostly_linked =
            listed.iter().filter(|one| one.is_linked).count() * 2 >= listed.len();
        let is_profile_asked_for = settings.profile.is_some() || settings.repository.is_some();
        let linked_by_profile =
            (profile == Profile::Kubernetes).then_some(is_profile_asked_for || is_mostly_linked);
        Self {
            profile,
            bullet,
            aside_bullet: chosen
                .aside_bullet
                .or(defaults.aside_bullet)
                .unwrap_or(bullet),
            indent: chosen.indent.or(defaults.indent).unwrap_or(0),
            gap: chosen.gap.or(defaults.gap).unwrap_or(1),
            nested_bullet: chosen.nested_bullet.or(defaults.nested_bullet),
            nested_indent: chosen.nested_indent.or(defaults.nested_indent),
            recent,
            usual_prefix: known
                .as_ref()
                .and_then(|forge| usual_prefix(&prefixes, forge)),
            ceiling: ceiling(parsed),
            has_links: known.is_some(),
            forge: LazyLock::new(Box::new(move || known.or_else(|| remote?()))),
            linked: settings.format.link_references.or(linked_by_profile),
            listed,
        }
    }
}

impl Choices {
    fn of_settings(settings: &Settings) -> Self {
        let layout = &settings.format;
        Self {
            bullet: layout.bullet.map(Marker::character),
            aside_bullet: layout.bullet.map(Marker::character),
            indent: layout.indent.map(|spaces| spaces.0),
            gap: layout.gap.map(|spaces| spaces.0),
            nested_bullet: layout.nested_bullet.map(Marker::character),
            nested_indent: layout.nested_indent.map(|spaces| spaces.0),
        }
    }

    /// What the Kubernetes generator writes.
    fn of_kubernetes() -> Self {
        Self {
            bullet: Some('-'),
            aside_bullet: Some('-'),
            indent: Some(0),
            gap: Some(1),
            nested_bullet: Some('-'),
            nested_indent: Some(2),
        }
    }

    fn of_habit(Parsed { text, changelog }: Parsed) -> Self {
        let marker = |bullet: Bullet| {
            text[bullet.marker]
                .chars()
                .next()
                .filter(|c| !c.is_ascii_digit())
        };
        let bulleted: Vec<&Entry> = changelog
            .entries()
            .filter(|entry| marker(entry.bullet).is_some())
            .collect();
        let markers = |of_asides: bool| {
            let entries = bulleted
                .iter()
                .filter(move |entry| entry.kind.is_aside() == of_asides);
            entries.filter_map(|entry| marker(entry.bullet))
        };
        let bullets = || bulleted.iter().map(|entry| entry.bullet);
        let nested = || {
            bulleted
                .iter()
                .filter_map(|entry| Some((entry.bullet, first_sub_bullet(entry)?)))
        };
        let width = commonest(bullets().map(|bullet| bullet.content - bullet.indent));
        Self {
            bullet: commonest(markers(false)),
            // No generator writes `+`, so it is a slip however few the others are.
            aside_bullet: commonest(markers(true).filter(|&marker| marker != '+')),
            indent: commonest(bullets().map(|bullet| bullet.indent))
                .map(|indent| indent.min(DEEPEST_INDENT)),
            gap: width.map(|width| width.saturating_sub(1).clamp(1, WIDEST_GAP)),
            nested_bullet: clear_majority(nested().filter_map(|(_, inner)| marker(inner))),
            nested_indent: clear_majority(
                nested().map(|(outer, inner)| inner.indent.saturating_sub(outer.indent)),
            ),
        }
    }
}

/// A choice that the settings make holds for the whole file.
fn changeovers(parsed: Parsed, habits: &Choices, chosen: &Choices) -> Changeovers {
    fn unless<T>(habit: Option<T>, choice: Option<T>) -> Option<T> {
        habit.filter(|_| choice.is_none())
    }
    let releases = &parsed.changelog.releases;
    // No generator writes `+`, so no project goes over to it.
    let marker = |bullet: Bullet| {
        parsed.text[bullet.marker]
            .parse()
            .ok()
            .filter(|&it| it != '+')
    };
    let gap = |bullet: Bullet| {
        (bullet.content - bullet.indent)
            .saturating_sub(1)
            .clamp(1, WIDEST_GAP)
    };
    Changeovers {
        bullet: changeover::find(releases, unless(habits.bullet, chosen.bullet), |entry| {
            marker(entry.bullet)
        }),
        indent: changeover::find(releases, unless(habits.indent, chosen.indent), |entry| {
            Some(entry.bullet.indent.min(DEEPEST_INDENT))
        }),
        gap: changeover::find(releases, unless(habits.gap, chosen.gap), |entry| {
            Some(gap(entry.bullet))
        }),
        nested_bullet: changeover::find(
            releases,
            unless(habits.nested_bullet, chosen.nested_bullet),
            |entry| marker(first_sub_bullet(entry)?),
        ),
        nested_indent: changeover::find(
            releases,
            unless(habits.nested_indent, chosen.nested_indent),
            |entry| {
                Some(
                    first_sub_bullet(entry)?
                        .indent
                        .saturating_sub(entry.bullet.indent),
                )
            },
        ),
    }
}

fn first_sub_bullet(entry: &Entry) -> Option<Bullet> {
    entry.lines.iter().find_map(|line| match line.kind {
        LineKind::Bullet(inner) if inner.marker.len() == 1 => Some(inner),
        _ => None,
    })
}

fn listed_trailers(Parsed { text, changelog }: Parsed) -> Vec<ListedTrailer> {
    let trailers = changelog.entries().filter_map(Entry::trailer);
    let listed = trailers
        .filter(|trailer| trailer.listed)
        .map(|trailer| ListedTrailer {
            start: trailer.span.start(),
            is_linked: text[trailer.group].starts_with("(["),
        });
    listed.collect()
}

/// The references that entries cite on a forge. Prose has no vote, since it links to anything.
fn cited<'a>(Parsed { changelog, .. }: Parsed<'a>) -> impl Iterator<Item = &'a Reference> {
    let all = changelog.entries().flat_map(|entry| changelog.cited(entry));
    all.filter(|cited| cited.tracker == Tracker::Forge)
}

/// The URL of each linked citation, up to its number.
fn linked_prefixes<'a>(parsed: Parsed<'a>) -> Vec<&'a str> {
    let targets = cited(parsed).filter_map(|cited| cited.target);
    targets
        .take(LINKS_READ)
        .map(|target| &parsed.text[target.prefix])
        .collect()
}

/// The repository of the settings, or the one that the file's citations agree on. That comes
/// before a git remote, which in a contributor's clone is a fork.
fn known_forge(prefixes: &[&str], settings: &Settings) -> Option<Forge> {
    let address = match &settings.repository {
        Some(address) => address.0.clone(),
        None => clear_majority(prefixes.iter().map(|prefix| repository_of(prefix)))?.to_owned(),
    };
    let own_link = prefixes
        .iter()
        .find(|prefix| repository_of(prefix) == address);
    match own_link {
        Some(prefix) => Forge::of_link(prefix),
        None => Some(Forge::at(&address)),
    }
}

fn repository_of(prefix: &str) -> &str {
    let route = prefix.trim_end_matches('/').rsplit_once('/');
    route.map_or(prefix, |(address, _)| {
        address.strip_suffix("/-").unwrap_or(address)
    })
}

fn usual_prefix(prefixes: &[&str], forge: &Forge) -> Option<String> {
    let is_sound = |prefix: &&&str| matches!(forge.path_of(prefix), Some("pull/" | "issues/"));
    commonest(prefixes.iter().filter(is_sound)).map(|prefix| (*prefix).to_owned())
}

fn ceiling(parsed: Parsed) -> u64 {
    let highest_linked = cited(parsed)
        .filter_map(|cited| Some(cited.target?.number))
        .max();
    // Where nothing is linked, the highest number cannot vouch for itself.
    let highest = highest_linked.or_else(|| {
        let numbers: BTreeSet<u64> = cited(parsed).filter_map(|cited| cited.number).collect();
        numbers.into_iter().nth_back(1)
    });
    highest.map_or(u64::MAX, |highest| {
        highest.saturating_mul(2).saturating_add(SPARE_NUMBERS)
    })
}

fn profile(parsed: Parsed, settings: &Settings, prefixes: &[&str]) -> Profile {
    match (parsed.changelog.syntax, settings.profile) {
        (Syntax::Debian, _) => Profile::Debian,
        (Syntax::Rpm | Syntax::RpmQuery | Syntax::Opensuse, _) => Profile::Rpm,
        (_, Some(profile)) => profile,
        _ if is_of_kubernetes(parsed, prefixes) => Profile::Kubernetes,
        _ if keeps_a_changelog(parsed) => Profile::KeepAChangelog,
        _ => Profile::Generic,
    }
}

fn is_of_kubernetes(Parsed { text, changelog }: Parsed, prefixes: &[&str]) -> bool {
    if commonest(prefixes.iter()).is_some_and(|prefix| prefix.contains("/kubernetes/kubernetes/")) {
        return true;
    }
    let trailers = || changelog.entries().filter_map(Entry::trailer);
    let generated = trailers().filter(|trailer| trailer.signed || trailer.tag.is_some());
    if generated.count() * 2 < trailers().count() {
        return false;
    }
    let mut tags = trailers().filter_map(|trailer| trailer.tag.as_ref());
    let mut titles = changelog.sections().filter_map(|section| section.title);
    tags.any(|tag| tag.prefixed) || titles.any(|title| &text[title] == "Changes by Kind")
}

fn keeps_a_changelog(Parsed { text, changelog }: Parsed) -> bool {
    let first_release = changelog
        .releases
        .first()
        .map_or(0, |release| release.span.start());
    if text[..first_release].contains("keepachangelog.com") {
        return true;
    }
    let kinds = || {
        changelog
            .sections()
            .filter(|section| section.role == Role::Kind)
    };
    let titles = || kinds().filter_map(|section| section.title);
    let standard = titles()
        .filter(|&title| KEEP_A_CHANGELOG.contains(&&text[title]))
        .count();
    if standard * 2 > titles().count() {
        return true;
    }
    let mut versions = changelog
        .releases
        .iter()
        .filter_map(|release| release.version);
    let has_bracketed_versions = versions.any(|version| text[..version.start()].ends_with('['));
    // Generators also put versions in brackets, and cite by bare URLs.
    let has_bare_urls = changelog
        .references
        .iter()
        .any(|cited| cited.form == Form::Url);
    standard > 0 && has_bracketed_versions && !has_bare_urls
}
