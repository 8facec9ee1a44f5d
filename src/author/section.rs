//! Which section a new entry goes in, from a name that may be loosely given.

use crate::model::settings::Profile;
use crate::model::{
    Entry, EntryKind, Error, KEEP_A_CHANGELOG, Parsed, Release, Role, Section, commonest,
};
use crate::syntax::placement::MODEL_RELEASES;
use crate::text::{List, capitalized, nearest, plain, words};

static KINDS: List = List::new(include_str!("../../data/section-kinds.txt"));

/// The sections that the Kubernetes generator writes, which a young file may not have yet.
const KUBERNETES: [&str; 7] = [
    "Deprecation",
    "API Change",
    "Feature",
    "Documentation",
    "Failing Test",
    "Bug or Regression",
    "Other (Cleanup or Flake)",
];

/// The section's title as the file spells it, or `None` where entries need no section.
pub(super) fn choose(
    parsed: Parsed,
    open: Option<&Release>,
    asked: Option<&str>,
    profile: Profile,
) -> Result<Option<String>, Error> {
    let recent = || {
        open.into_iter()
            .chain(with_entries(parsed).take(MODEL_RELEASES))
    };
    let usual = titles(parsed, recent());
    let Some(asked) = asked else {
        return match usual[..] {
            _ if !needs_section(recent()) => Ok(None),
            [only] => Ok(Some(only.to_owned())),
            _ => Err(with_choices(
                Error::new("the entry needs a section"),
                &usual,
            )),
        };
    };
    let all = titles(parsed, parsed.changelog.releases.iter());
    let own = titles(parsed, open.into_iter());
    let of_profile: &[&str] = if profile == Profile::Kubernetes {
        &KUBERNETES
    } else {
        &[]
    };
    let found = exact(asked, &usual)
        .or_else(|| loose(asked, &own))
        .or_else(|| loose(asked, &usual))
        .or_else(|| exact(asked, &all))
        .or_else(|| exact(asked, of_profile))
        .or_else(|| loose(asked, of_profile))
        .or_else(|| exact(asked, &KEEP_A_CHANGELOG));
    if let Some(title) = found {
        return Ok(Some(title.to_owned()));
    }
    // A name that is typed as a title, or is a kind of change, is meant as a new section.
    if asked.starts_with(|c: char| !c.is_lowercase()) || kind(asked).is_some() || usual.is_empty() {
        return Ok(Some(capitalized(asked)));
    }
    let error = with_choices(
        Error::new(format!("there is no section like `{asked}`")),
        &usual,
    );
    Err(error.help(format!(
        "to start a new one, give its title: `--section {}`",
        capitalized(asked)
    )))
}

fn with_choices(error: Error, choices: &[&str]) -> Error {
    error.help(format!("give `--section` one of: {}", choices.join(", ")))
}

fn with_entries<'a>(parsed: Parsed<'a>) -> impl Iterator<Item = &'a Release> {
    parsed
        .changelog
        .releases
        .iter()
        .filter(|release| release.entries().next().is_some())
}

/// The newest releases that have entries mostly have them under titles.
fn needs_section<'a>(releases: impl Iterator<Item = &'a Release>) -> bool {
    let mut votes = releases
        .filter(|release| !release.sections.is_empty())
        .peekable();
    let has_untitled = |release: &Release| {
        release
            .sections
            .iter()
            .any(|section| section.title.is_none())
    };
    let is_open_without = votes
        .peek()
        .is_some_and(|newest| newest.unreleased && has_untitled(newest));
    !is_open_without && commonest(votes.map(has_untitled)) == Some(false)
}

/// The titles that changes stand under, each once, in the order in which they first come.
fn titles<'a>(parsed: Parsed<'a>, releases: impl Iterator<Item = &'a Release>) -> Vec<&'a str> {
    let is_change = |entry: &Entry| matches!(entry.kind, EntryKind::Change | EntryKind::Dependency);
    let holds_changes =
        |section: &&Section| section.role == Role::Kind || section.entries.iter().any(is_change);
    let sections = releases
        .flat_map(|release| &release.sections)
        .filter(holds_changes);
    let mut seen = rustc_hash::FxHashSet::default();
    let titles = sections.filter_map(|section| Some(&parsed.text[section.title?]));
    titles.filter(|title| seen.insert(*title)).collect()
}

fn exact<'t>(asked: &str, titles: &[&'t str]) -> Option<&'t str> {
    let same = titles.iter().find(|title| **title == asked);
    same.or_else(|| titles.iter().find(|title| plain(title) == plain(asked)))
        .copied()
}

fn loose<'t>(asked: &str, titles: &[&'t str]) -> Option<&'t str> {
    // A name of several words is a title of its own, though one of its words may be a kind.
    let is_one_word = words(asked).count() == 1 || plain(asked) == "bug fixes";
    let wanted = kind(asked).filter(|_| is_one_word);
    let of_kind = titles
        .iter()
        .filter(|title| wanted.is_some() && kind(title) == wanted);
    let begun = || {
        titles
            .iter()
            .find(|title| wanted.is_none() && plain(title).starts_with(&plain(asked)))
    };
    let slip = || nearest(asked, titles.iter().copied()).filter(|_| wanted.is_none());
    of_kind
        .min_by_key(|title| words(title).count())
        .or_else(begun)
        .copied()
        .or_else(slip)
}

fn kind(title: &str) -> Option<&'static str> {
    words(title).find_map(|word| KINDS.get(&word.to_lowercase()))
}
