//! Which entries a change added, reworded or dropped. Entries are compared, not lines.
//!
//! Each entry of the new text is paired with one of the base in four passes: in its order, moved
//! within its release, moved to another release, and reworded.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::model::{Entry, Parsed, Placed, sigs};
use crate::text::words;

/// How many of a release's lost entries a new one is held against, which bounds the work.
const CANDIDATES: usize = 200;
/// How many words of an entry are compared, which bounds the work.
const WORDS_COMPARED: usize = 200;
/// An entry that keeps less than this percentage of its words is another entry.
const LEAST_SHARED_PERCENT: usize = 50;
/// An entry that grows by more bytes than this says something new, and was not just repaired.
const GROWTH_OF_A_REPAIR: usize = 20;

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// It says what it said before, though it may have moved or been reformatted.
    Kept(Placed<'a>),
    Reworded(Placed<'a>),
    New,
}

pub(crate) struct Change<'a> {
    pub base: Parsed<'a>,
    /// By the start of each entry of the new text.
    origins: FxHashMap<usize, Origin<'a>>,
    /// The entries of the base that nothing in the new text comes from.
    pub dropped: Vec<Placed<'a>>,
}

impl<'a> Change<'a> {
    pub fn between(base: Parsed<'a>, new: Parsed) -> Self {
        let (before, after) = (Side::of(base), Side::of(new));
        let mut pairing = Pairing {
            sources: vec![None; after.keys.len()],
            is_taken: vec![false; before.keys.len()],
        };
        pairing.pair_in_order(&before.keys, &after.keys);
        pairing.pair_equal(&before.keys, &after.keys, |key| key);
        pairing.pair_equal(&before.keys, &after.keys, |key| key.wording);

        let mut lost = Lost::of(&before, &pairing.is_taken);
        let mut origins = FxHashMap::default();
        for (at, placed) in after.placed.iter().enumerate() {
            let origin = if let Some(old) = pairing.sources[at] {
                Origin::Kept(before.placed[old])
            } else if let Some(old) = lost.take_likest(new, placed.entry, after.keys[at].release) {
                pairing.is_taken[old] = true;
                Origin::Reworded(before.placed[old])
            } else {
                Origin::New
            };
            origins.insert(placed.entry.span.start(), origin);
        }
        let old_entries = before.placed.iter().zip(&pairing.is_taken);
        let dropped = old_entries
            .filter(|(_, is_taken)| !**is_taken)
            .map(|(old, _)| *old);
        Self {
            base,
            origins,
            dropped: dropped.collect(),
        }
    }

    pub fn origin(&self, entry: &Entry) -> Origin<'a> {
        self.origins
            .get(&entry.span.start())
            .copied()
            .unwrap_or(Origin::New)
    }

    pub fn is_new(&self, entry: &Entry) -> bool {
        matches!(self.origin(entry), Origin::New)
    }

    /// `new` is the text that the change led to.
    pub fn adds_an_entry(&self, new: Parsed) -> bool {
        new.changelog
            .entries()
            .any(|entry| match self.origin(entry) {
                Origin::New => true,
                Origin::Kept(_) => false,
                // A second pull request may be added to the entry of the first.
                Origin::Reworded(old) => {
                    let says_more = entry.span.len() > old.entry.span.len() + GROWTH_OF_A_REPAIR;
                    let cites_more =
                        new.numbers(entry).count() > self.base.numbers(old.entry).count();
                    (says_more || cites_more) && !self.base.has_shipped(old.release)
                }
            })
    }
}

/// The entries of one of the two texts.
struct Side<'a> {
    parsed: Parsed<'a>,
    placed: Vec<Placed<'a>>,
    keys: Vec<Key>,
}

/// What makes an entry the same one in two texts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    release: u64,
    wording: u64,
}

impl<'a> Side<'a> {
    fn of(parsed: Parsed<'a>) -> Self {
        let mut keys = Vec::new();
        for release in &parsed.changelog.releases {
            let mut hasher = FxHasher::default();
            parsed.release_name(release).hash(&mut hasher);
            let name = hasher.finish();
            keys.extend(release.entries().map(|entry| Key {
                release: name,
                wording: wording(parsed, entry),
            }));
        }
        Self {
            parsed,
            placed: parsed.placed(),
            keys,
        }
    }
}

/// A hash of an entry without what `fmt` may change: blanks, markers, and its trailer's form.
pub(crate) fn wording(parsed: Parsed, entry: &Entry) -> u64 {
    let Parsed { text, changelog } = parsed;
    let mut hasher = FxHasher::default();
    let said = entry.body(text).into_iter();
    for piece in said.flat_map(str::split_ascii_whitespace) {
        if !matches!(piece, "-" | "*" | "+") {
            piece.hash(&mut hasher);
        }
    }
    for cited in changelog.cited(entry) {
        let opened = cited.target.map(|target| target.number);
        (cited.number, opened.or(cited.number)).hash(&mut hasher);
        if cited.number.is_none() {
            text[cited.label].hash(&mut hasher);
        }
    }
    for author in changelog.credited(entry) {
        text[author.name].hash(&mut hasher);
    }
    if let Some(trailer) = entry.trailer() {
        let names = trailer.tag.iter().flat_map(|tag| &tag.names);
        let names = names.map(|&name| sigs::letters(&text[name]).collect::<String>());
        names
            .collect::<std::collections::BTreeSet<_>>()
            .hash(&mut hasher);
        trailer
            .fault
            .as_ref()
            .map(std::mem::discriminant)
            .hash(&mut hasher);
    }
    hasher.finish()
}

/// The entries that are paired so far, by their indexes.
struct Pairing {
    /// For each new entry, the old one that it is.
    sources: Vec<Option<usize>>,
    /// For each old entry, whether a new one is paired with it.
    is_taken: Vec<bool>,
}

impl Pairing {
    fn pair(&mut self, old: usize, new: usize) {
        self.sources[new] = Some(old);
        self.is_taken[old] = true;
    }

    /// Pairs what stands in the same order, which tells a new copy from the entry that it copies.
    ///
    /// The common start and end are paired. Then each entry that comes once in both texts is, with
    /// the equal entries on both sides of it. That takes a fixed number of steps for each entry.
    fn pair_in_order(&mut self, old: &[Key], new: &[Key]) {
        self.pair_run(old, new, (0..old.len()).zip(0..new.len()));
        self.pair_run(old, new, (0..old.len()).rev().zip((0..new.len()).rev()));
        let (in_old, in_new) = (only_places(old), only_places(new));
        for (at, key) in new.iter().enumerate() {
            if let (Some(&Some(source)), Some(Some(_))) = (in_old.get(key), in_new.get(key)) {
                self.pair_run(old, new, (source..old.len()).zip(at..new.len()));
                self.pair_run(old, new, (0..source).rev().zip((0..at).rev()));
            }
        }
    }

    /// Pairs the indexes of `run` for as long as their entries are equal and free.
    fn pair_run(&mut self, old: &[Key], new: &[Key], run: impl Iterator<Item = (usize, usize)>) {
        for (source, at) in run {
            if old[source] != new[at] || self.is_taken[source] || self.sources[at].is_some() {
                return;
            }
            self.pair(source, at);
        }
    }

    /// Pairs the free entries that agree on `part` of their keys, wherever they stand.
    fn pair_equal<T: Eq + Hash>(&mut self, old: &[Key], new: &[Key], part: impl Fn(Key) -> T) {
        let mut free: FxHashMap<T, Vec<usize>> = FxHashMap::default();
        for source in (0..old.len())
            .rev()
            .filter(|&source| !self.is_taken[source])
        {
            free.entry(part(old[source])).or_default().push(source);
        }
        for (at, &key) in new.iter().enumerate() {
            if self.sources[at].is_none()
                && let Some(source) = free.get_mut(&part(key)).and_then(Vec::pop)
            {
                self.pair(source, at);
            }
        }
    }
}

/// The index of each key, or `None` for one that comes twice.
fn only_places(keys: &[Key]) -> FxHashMap<Key, Option<usize>> {
    let mut places = FxHashMap::default();
    for (at, &key) in keys.iter().enumerate() {
        places
            .entry(key)
            .and_modify(|place| *place = None)
            .or_insert(Some(at));
    }
    places
}

/// The old entries that no new one repeats word for word.
struct Lost<'s, 'a> {
    side: &'s Side<'a>,
    /// Their indexes, last first, by their release. The unreleased ones are under `None`.
    by_release: FxHashMap<Option<u64>, Vec<usize>>,
    /// What was compared of them so far.
    gists: FxHashMap<usize, Gist>,
}

impl<'s, 'a> Lost<'s, 'a> {
    fn of(side: &'s Side<'a>, is_taken: &[bool]) -> Self {
        let mut by_release: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for old in (0..is_taken.len()).rev().filter(|&old| !is_taken[old]) {
            let release = (!side.placed[old].release.unreleased).then_some(side.keys[old].release);
            by_release.entry(release).or_default().push(old);
        }
        Self {
            side,
            by_release,
            gists: FxHashMap::default(),
        }
    }

    /// The entry that `entry` rewords: one of its own release, or else an unreleased one.
    fn take_likest(&mut self, new: Parsed, entry: &Entry, release: u64) -> Option<usize> {
        let gist = Gist::of(new, entry);
        self.take_from(Some(release), &gist)
            .or_else(|| self.take_from(None, &gist))
    }

    fn take_from(&mut self, release: Option<u64>, gist: &Gist) -> Option<usize> {
        let candidates = self.by_release.get_mut(&release)?;
        let scored = candidates
            .iter()
            .enumerate()
            .rev()
            .take(CANDIDATES)
            .filter_map(|(at, &old)| {
                let read = || Gist::of(self.side.parsed, self.side.placed[old].entry);
                Some((
                    self.gists.entry(old).or_insert_with(read).likeness(gist)?,
                    at,
                ))
            });
        let (_, at) = scored.max()?;
        Some(candidates.remove(at))
    }
}

/// What is compared of two entries that are not equal.
struct Gist {
    words: FxHashSet<String>,
    numbers: Vec<u64>,
}

/// How alike two entries are. A shared pull request counts for more than any words.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    shares_a_number: bool,
    shared_percent: usize,
}

impl Gist {
    fn of(parsed: Parsed, entry: &Entry) -> Self {
        let said = entry.body(parsed.text).into_iter().flat_map(words);
        Self {
            words: said.take(WORDS_COMPARED).map(str::to_lowercase).collect(),
            numbers: parsed.numbers(entry).collect(),
        }
    }

    /// `None` if they are two different entries.
    fn likeness(&self, other: &Self) -> Option<Likeness> {
        let shared = self.words.intersection(&other.words).count();
        let shared_percent = shared * 2 * 100 / (self.words.len() + other.words.len()).max(1);
        let shares_a_number = self
            .numbers
            .iter()
            .any(|number| other.numbers.contains(number));
        // Under two pull requests, only the very same words make one entry.
        let both_cite = !self.numbers.is_empty() && !other.numbers.is_empty();
        let least = if both_cite { 100 } else { LEAST_SHARED_PERCENT };
        (shares_a_number || shared_percent >= least).then_some(Likeness {
            shares_a_number,
            shared_percent,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Syntax;
    use crate::syntax;

    /// The origin of each new entry with the line that it had, and the dropped entries.
    fn compare(before: &str, after: &str) -> (Vec<String>, Vec<String>) {
        let trees = [before, after].map(|text| syntax::parse(Syntax::Markdown, text, &[]));
        let base = Parsed {
            text: before,
            changelog: &trees[0],
        };
        let change = Change::between(
            base,
            Parsed {
                text: after,
                changelog: &trees[1],
            },
        );
        let line = |old: Placed| before[..old.entry.span.start()].matches('\n').count() + 1;
        let origins = trees[1].entries().map(|entry| match change.origin(entry) {
            Origin::Kept(old) => format!("kept {}", line(old)),
            Origin::Reworded(old) => format!("reworded {}", line(old)),
            Origin::New => "new".to_owned(),
        });
        let dropped = change
            .dropped
            .iter()
            .map(|old| before[old.entry.text].to_owned());
        (origins.collect(), dropped.collect())
    }

    #[test]
    fn layout_and_links_do_not_make_another_entry() {
        let after = "- Add a\n  proxy ([#1](https://github.com/acme/demo/pull/1))\n";
        assert_eq!(compare("*   Add a proxy (#1)\n", after).0, ["kept 1"]);
    }

    #[test]
    fn the_copy_is_new_and_the_entry_among_its_old_neighbours_is_kept() {
        let before = "- Alpha\n- Beta\n- Gamma\n- Delta\n";
        let after = "- Gamma\n- Alpha\n- Beta\n- Gamma\n- Omega\n";
        let (origins, dropped) = compare(before, after);
        assert_eq!(origins, ["new", "kept 1", "kept 2", "kept 3", "new"]);
        assert_eq!(dropped, ["Delta"]);
    }

    #[test]
    fn an_entry_is_followed_into_the_release_that_is_cut() {
        let before = "## Unreleased\n- Add a proxy\n- Fix the slow leak\n";
        let after = "## 1.0.0\n- Fix the slow memory leak\n- Add a proxy\n";
        assert_eq!(compare(before, after).0, ["reworded 3", "kept 2"]);
    }

    #[test]
    fn a_shared_number_pairs_entries_and_two_numbers_part_them() {
        assert_eq!(
            compare("- Add a proxy (#1)\n", "- Something else (#1)\n").0,
            ["reworded 1"]
        );
        assert_eq!(
            compare("- Bump lib to 1 (#1)\n", "- Bump lib to 2 (#2)\n").0,
            ["new"]
        );
    }

    #[test]
    fn a_long_list_in_reverse_is_all_kept() {
        let lines: Vec<String> = (0..5000)
            .map(|count| format!("- Change {count}\n"))
            .collect();
        let reversed: String = lines.iter().rev().map(String::as_str).collect();
        let trees = [lines.concat(), reversed]
            .map(|text| (syntax::parse(Syntax::Markdown, &text, &[]), text));
        let [base, new] = trees
            .each_ref()
            .map(|(changelog, text)| Parsed { text, changelog });
        let change = Change::between(base, new);
        assert!(change.dropped.is_empty() && !change.adds_an_entry(new));
    }
}
