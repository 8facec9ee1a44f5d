//! Finds where a project changed a habit of layout, so that `fmt` does not undo the change.

use std::hash::Hash;

use crate::model::{Changeover, Entry, Release, clear_majority, commonest};

/// One release may be a contributor's slip, but this many in a row show what the project does now.
const RECENT_RELEASES: usize = 3;

/// Where the latest releases clearly have another habit than the `usual` one of the file.
pub(super) fn find<T: Copy + Default + Eq + Hash>(
    releases: &[Release],
    usual: Option<T>,
    habit_of: impl Fn(&Entry) -> Option<T>,
) -> Changeover<T> {
    let Some(usual) = usual else {
        return Changeover::default();
    };
    let recent = recent_releases(releases).flat_map(changes);
    let Some(habit) = clear_majority(recent.filter_map(&habit_of)).filter(|it| *it != usual) else {
        return Changeover::default();
    };
    // The new habit reaches as far down as the place where it most leads the old one.
    let (mut lead, mut best_lead, mut end) = (0_isize, 0, 0);
    for release in releases {
        for written in changes(release).filter_map(&habit_of) {
            lead += isize::from(written == habit) - isize::from(written == usual);
        }
        if lead >= best_lead {
            (best_lead, end) = (lead, release.span.end());
        }
    }
    // A long list that was pasted in can outnumber all that the project wrote itself.
    let is_settled = recent_releases(releases)
        .filter_map(|release| commonest(changes(release).filter_map(&habit_of)))
        .all(|of_release| of_release == habit);
    Changeover {
        habit: is_settled.then_some(habit),
        end,
    }
}

/// The latest releases that are out, with any notes between them that have no version of their own.
fn recent_releases(releases: &[Release]) -> impl Iterator<Item = &Release> {
    let mut out = (0..releases.len()).filter(|&at| releases[at].is_out());
    let end = out.nth(RECENT_RELEASES).unwrap_or(releases.len());
    releases[..end].iter().filter(|release| !release.unreleased)
}

fn changes(release: &Release) -> impl Iterator<Item = &Entry> {
    let is_bulleted = |entry: &&Entry| entry.bullet.marker.len() == 1;
    let bulleted = release.entries().filter(is_bulleted);
    bulleted.filter(|entry| !entry.kind.is_aside())
}
