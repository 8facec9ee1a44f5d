//! What this file does: inferred from it, then overridden by a profile and by settings.

use crate::model::settings::{Marker, Profile, Settings};
use crate::model::{
    Changelog, Conventions, Entry, EntryKind, Form, LineKind, Role, Syntax, Tracker, majority,
};

impl Conventions {
    pub fn of(text: &str, changelog: &Changelog, settings: &Settings) -> Self {
        let linked = changelog
            .references
            .iter()
            .filter(|cited| cited.tracker == Tracker::Forge);
        let sample = linked
            .step_by(changelog.references.len() / 100 + 1)
            .filter_map(|cited| cited.target(text));
        let usual_prefix = majority(sample.map(|target| &text[target.prefix]), 0.0);
        let pull_prefix = match &settings.repository {
            Some(address)
                if usual_prefix
                    .is_none_or(|usual| !usual.starts_with(&format!("{}/", address.0))) =>
            {
                let route = if address.0.contains("gitlab") {
                    "-/merge_requests"
                } else {
                    "pull"
                };
                Some(format!("{}/{route}/", address.0))
            }
            _ => usual_prefix.map(|usual| usual.replace("/pulls/", "/pull/")),
        };
        let trailers = changelog
            .entries()
            .filter_map(Entry::trailer)
            .filter(|trailer| trailer.listed);
        let listed: Vec<_> = trailers
            .map(|trailer| (trailer.span.start(), text[trailer.group].starts_with("([")))
            .collect();

        let profile = match (changelog.syntax, settings.profile) {
            (Syntax::Debian, _) => Profile::Debian,
            (Syntax::Rpm | Syntax::RpmQuery | Syntax::Opensuse, _) => Profile::Rpm,
            (_, Some(profile)) => profile,
            (_, None) => infer_profile(text, changelog, pull_prefix.as_deref()),
        };
        let is_kubernetes = profile == Profile::Kubernetes;
        let mostly_linked = listed.iter().filter(|(_, linked)| *linked).count() * 2 >= listed.len();
        let is_asked = settings.profile.is_some() || settings.repository.is_some();
        let linked = is_kubernetes.then_some(is_asked || mostly_linked);

        let marker = |entry: &Entry| {
            text[entry.bullet.marker]
                .chars()
                .next()
                .filter(|c| !c.is_ascii_digit())
        };
        let bullets = changelog
            .entries()
            .filter(|entry| marker(entry).is_some())
            .collect::<Vec<_>>();
        let is_aside =
            |entry: &Entry| matches!(entry.kind, EntryKind::Contributor | EntryKind::Contents);
        let markers = |aside| {
            bullets
                .iter()
                .filter(move |entry| is_aside(entry) == aside)
                .filter_map(|entry| marker(entry))
        };
        let nested = bullets.iter().filter_map(|entry| {
            entry.lines.iter().find_map(|line| match line.kind {
                LineKind::Bullet(inner) if inner.marker.len() == 1 => Some((entry.bullet, inner)),
                _ => None,
            })
        });
        let layout = &settings.format;
        let chosen = |setting: Option<Marker>| {
            setting
                .map(Marker::character)
                .or(is_kubernetes.then_some('-'))
        };
        let bullet = chosen(layout.bullet)
            .or_else(|| majority(markers(false), 0.0))
            .unwrap_or('-');
        let spaces =
            |setting: Option<u16>, kubernetes| setting.or(is_kubernetes.then_some(kubernetes));
        Self {
            profile,
            bullet,
            aside_bullet: chosen(layout.bullet)
                .or_else(|| majority(markers(true).filter(|&c| c != '+'), 0.0))
                .unwrap_or(bullet),
            indent: spaces(layout.indent.map(|spaces| spaces.0), 0)
                .or_else(|| majority(bullets.iter().map(|entry| entry.bullet.indent), 0.0))
                .map_or(0, |indent| indent.min(3)),
            gap: spaces(layout.gap.map(|spaces| spaces.0), 1)
                .or_else(|| {
                    majority(
                        bullets
                            .iter()
                            .map(|entry| entry.bullet.content - entry.bullet.indent),
                        0.0,
                    )
                    .map(|width| width.saturating_sub(1))
                })
                .map_or(1, |gap| gap.clamp(1, 4)),
            nested_bullet: chosen(layout.nested_bullet).or_else(|| {
                majority(
                    nested
                        .clone()
                        .filter_map(|(_, inner)| text[inner.marker].chars().next()),
                    0.8,
                )
            }),
            nested_indent: spaces(layout.nested_indent.map(|spaces| spaces.0), 2).or_else(|| {
                majority(
                    nested.map(|(outer, inner)| inner.indent.saturating_sub(outer.indent)),
                    0.8,
                )
            }),
            pull_prefix,
            linked: layout.link_references.or(linked),
            listed,
        }
    }
}

fn infer_profile(text: &str, changelog: &Changelog, pull_prefix: Option<&str>) -> Profile {
    let trailers = || changelog.entries().filter_map(Entry::trailer);
    let titles = || {
        changelog
            .sections()
            .filter_map(|section| Some((&text[section.title?], section.role)))
    };
    let is_generated = trailers()
        .filter(|trailer| trailer.signed || trailer.tag.is_some())
        .count()
        * 2
        >= trailers().count();
    let has_tags = trailers().any(|trailer| trailer.tag.as_ref().is_some_and(|tag| tag.prefixed));
    let is_kubernetes =
        pull_prefix.is_some_and(|prefix| prefix.contains("/kubernetes/kubernetes/"));
    if is_kubernetes
        || is_generated && (has_tags || titles().any(|(title, _)| title == "Changes by Kind"))
    {
        return Profile::Kubernetes;
    }
    let kinds = || titles().filter(|&(_, role)| role == Role::Kind);
    let standard = kinds()
        .filter(|(title, _)| KEEP_A_CHANGELOG.contains(title))
        .count();
    let introduction = &text[..changelog
        .releases
        .first()
        .map_or(0, |release| release.span.start())];
    let has_defined_versions = changelog
        .references
        .iter()
        .all(|cited| cited.form != Form::Url)
        && changelog.releases.iter().any(|release| {
            release
                .version
                .is_some_and(|version| text[..version.start()].ends_with('['))
        });
    if introduction.contains("keepachangelog.com")
        || standard * 2 > kinds().count()
        || standard > 0 && has_defined_versions
    {
        Profile::KeepAChangelog
    } else {
        Profile::Generic
    }
}

pub(crate) const KEEP_A_CHANGELOG: [&str; 6] = [
    "Added",
    "Changed",
    "Deprecated",
    "Removed",
    "Fixed",
    "Security",
];
