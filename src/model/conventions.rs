//! How a changelog is written, and so how anything new in it should be.

use std::cmp::Reverse;
use std::hash::Hash;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::settings::Profile;
use super::{EntryKind, Forge};
use crate::text::Span;

/// The sections of Keep a Changelog, in the order of its own example.
pub(crate) const KEEP_A_CHANGELOG: [&str; 6] = [
    "Added",
    "Changed",
    "Deprecated",
    "Removed",
    "Fixed",
    "Security",
];

/// How many trailers on each side make up a local habit.
const NEIGHBOURS: usize = 10;

pub(crate) struct Conventions {
    pub profile: Profile,
    pub bullet: char,
    /// Generators list contributors and contents with a marker of their own.
    pub aside_bullet: char,
    pub indent: u16,
    pub gap: u16,
    /// `None` where the file has no clear habit, so that each sub-bullet stays as it is.
    pub nested_bullet: Option<char>,
    pub nested_indent: Option<u16>,
    /// What takes the place of those habits in the latest releases.
    pub recent: super::Changeovers,
    /// The sections that have another marker than the rest of their release, from the top.
    pub own_markers: Vec<(Span, char)>,
    /// Each marker tells the kind of its change, as `+` does for an addition, so none may change.
    pub markers_are_signs: bool,
    /// The repository that the file's numbers belong to, where that is known.
    pub forge: LazyLock<Option<Forge>, Box<dyn FnOnce() -> Option<Forge> + Send>>,
    /// What the file's links into that repository have before their number.
    pub usual_prefix: Option<String>,
    /// No pull request has a higher number than this, to judge by those that the file cites.
    pub ceiling: u64,
    /// The file links its references, or a setting names their repository.
    pub has_links: bool,
    /// Whether trailers are linked. `None` where that is for each one's neighbours to say.
    pub linked: Option<bool>,
    pub listed: Vec<ListedTrailer>,
}

/// A trailer of the form `(references, authors)`.
pub(crate) struct ListedTrailer {
    pub start: usize,
    pub is_linked: bool,
}

impl Conventions {
    /// Whether a trailer at `offset` should have links. Habits change over the years.
    pub fn links_at(&self, offset: usize) -> bool {
        if let Some(linked) = self.linked {
            return linked;
        }
        let at = self.listed.partition_point(|one| one.start < offset);
        let near = neighbourhood(&self.listed, at, NEIGHBOURS);
        let others = near.iter().filter(|one| one.start != offset);
        nearly_all(others, |other| other.is_linked)
    }

    /// Whether a reference should be a link where there is no other to model it on.
    pub fn links_with_no_model(&self) -> bool {
        self.linked.unwrap_or(self.has_links)
    }

    pub fn forge(&self) -> Option<&Forge> {
        self.forge.as_ref()
    }

    /// Whether `#number` can be a pull request or an issue here, and is no colour or the like.
    pub fn can_have(&self, number: u64) -> bool {
        (1..=self.ceiling).contains(&number)
    }

    /// The URL for a bare reference such as `#52`, if it is certain.
    pub fn url_for(&self, label: &str, number: u64) -> Option<String> {
        let forge = self
            .forge()
            .filter(|forge| label.starts_with(forge.pull_sign()))?;
        // GitHub leads from an issue's URL to the pull request with that number, and back.
        let usual = self
            .usual_prefix
            .as_ref()
            .filter(|_| forge.pull_sign() == '#');
        let url = usual.map_or_else(
            || forge.pull_url(number),
            |prefix| format!("{prefix}{number}"),
        );
        self.can_have(number).then_some(url)
    }
}

impl EntryKind {
    /// It is in a list that stands beside the changes, and may have a marker of its own.
    pub(crate) fn is_aside(self) -> bool {
        matches!(self, Self::Contributor | Self::Contents)
    }
}

/// The item at `at`, with up to `reach` others on each side.
pub(crate) fn neighbourhood<T>(items: &[T], at: usize, reach: usize) -> &[T] {
    &items[at.saturating_sub(reach)..items.len().min(at + reach + 1)]
}

/// There are some items, and nine in ten of them pass the test.
pub(crate) fn nearly_all<T>(items: impl Iterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    let (mut passed, mut all) = (0, 0);
    for item in items {
        passed += usize::from(test(item));
        all += 1;
    }
    passed > 0 && passed * 10 >= all * 9
}

/// The commonest vote. A tie goes to the first, which in a changelog is the newest.
pub(crate) fn commonest<T: Eq + Hash>(votes: impl Iterator<Item = T>) -> Option<T> {
    majority(votes, 0.0)
}

/// The vote that four in five agree on.
pub(crate) fn clear_majority<T: Eq + Hash>(votes: impl Iterator<Item = T>) -> Option<T> {
    majority(votes, 0.8)
}

/// The commonest vote, if it has at least `share` of them.
pub(crate) fn majority<T: Eq + Hash>(votes: impl Iterator<Item = T>, share: f64) -> Option<T> {
    let mut tally: FxHashMap<T, (u32, Reverse<u32>)> = FxHashMap::default();
    let mut total = 0;
    for vote in votes {
        let (count, _first_seen) = tally.entry(vote).or_insert((0, Reverse(total)));
        *count += 1;
        total += 1;
    }
    let (winner, (count, _)) = tally.into_iter().max_by_key(|&(_, rank)| rank)?;
    (f64::from(count) >= share * f64::from(total)).then_some(winner)
}
