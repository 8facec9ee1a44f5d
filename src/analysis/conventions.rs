//! Learns a file's conventions: a setting decides, else the profile, else the file's own habit.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::layout::Choices;
use super::{own_marker, signs};
use crate::model::settings::{Profile, Settings};
use crate::model::{
    Conventions, Entry, Forge, Form, KEEP_A_CHANGELOG, ListedTrailer, Parsed, Reference, Remote,
    Role, Syntax, Tracker, clear_majority, commonest,
};

/// The newest links say where the project is now. This many are read.
const LINKS_READ: usize = 200;
/// A project's numbers may have doubled since the last that the file links, and gone this far more.
const SPARE_NUMBERS: u64 = 100;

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
        let (recent, own_markers) = match profile {
            Profile::Kubernetes => Default::default(),
            _ => {
                // A choice that the settings make holds for the whole file.
                let habits = defaults.left_open_by(&chosen);
                let own_markers = habits.bullet.map(|it| own_marker::sections(parsed, it));
                (habits.changeovers(parsed), own_markers.unwrap_or_default())
            }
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
            own_markers,
            markers_are_signs: profile != Profile::Kubernetes && signs::are_used(parsed),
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
