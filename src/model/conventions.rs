//! How a changelog is written, and so how anything new in it should be.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::settings::Profile;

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
    /// A pull request's URL, up to its number.
    pub pull_prefix: Option<String>,
    /// Whether trailers are linked. `None` where that is for each one's neighbours to say.
    pub linked: Option<bool>,
    /// The start of each `(references, authors)` trailer, and whether it has links.
    pub listed: Vec<(usize, bool)>,
}

/// How many trailers on each side make up a local habit.
const NEIGHBOURS: usize = 10;

impl Conventions {
    /// Whether a trailer at `offset` should have links. Habits change over the years.
    pub fn links_at(&self, offset: usize) -> bool {
        self.linked.unwrap_or_else(|| {
            let at = self.listed.partition_point(|&(start, _)| start < offset);
            let near = &self.listed
                [at.saturating_sub(NEIGHBOURS)..self.listed.len().min(at + NEIGHBOURS + 1)];
            let others = near.iter().filter(|&&(start, _)| start != offset);
            let linked = others.clone().filter(|(_, linked)| *linked).count();
            linked > 0 && linked * 10 >= others.count() * 9
        })
    }

    /// The repository's address: the pull request prefix without its route.
    pub fn repository(&self) -> Option<&str> {
        let (address, _) = self
            .pull_prefix
            .as_deref()?
            .trim_end_matches('/')
            .rsplit_once('/')?;
        Some(address.trim_end_matches("/-"))
    }

    /// The scheme and host of the repository, under which users have their pages.
    pub fn host(&self) -> Option<&str> {
        let address = self.repository()?;
        Some(&address[..address.match_indices('/').nth(2)?.0])
    }
}

/// The commonest vote, if it has at least `share` of them. A tie goes to the first, which is the newest.
pub(crate) fn majority<T: Eq + Hash>(votes: impl Iterator<Item = T>, share: f64) -> Option<T> {
    let mut tally: FxHashMap<T, (u32, std::cmp::Reverse<u32>)> = FxHashMap::default();
    let mut total = 0;
    for vote in votes {
        tally.entry(vote).or_insert((0, std::cmp::Reverse(total))).0 += 1;
        total += 1;
    }
    let (winner, (count, _)) = tally.into_iter().max_by_key(|&(_, rank)| rank)?;
    (f64::from(count) >= share * f64::from(total)).then_some(winner)
}
