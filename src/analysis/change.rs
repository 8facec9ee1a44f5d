//! Which entries a change added, reworded or dropped. Entries are compared, not lines.

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffOp};

use crate::model::{Entry, Parsed, Placed};
use crate::text::words;

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// It says what it said before, though it may have moved or been reformatted.
    Kept(Placed<'a>),
    Reworded(Placed<'a>),
    New,
}

pub(crate) struct Change<'a> {
    pub base: Parsed<'a>,
    /// By the start of each entry of the new version.
    origins: FxHashMap<usize, Origin<'a>>,
    /// The entries of the base that nothing in the new version comes from.
    pub dropped: Vec<Placed<'a>>,
}

/// How many of a release's lost entries a new one is held against, which bounds the work.
const CANDIDATES: usize = 200;

impl<'a> Change<'a> {
    pub fn between(base: Parsed<'a>, new: Parsed) -> Self {
        let (before, after) = (base.placed(), new.placed());
        let mut ids = FxHashMap::default();
        let mut id = |key: String| {
            let next = ids.len();
            *ids.entry(key).or_insert(next)
        };
        let mut keys = |parsed: Parsed, placed: &[Placed]| -> Vec<[usize; 2]> {
            placed
                .iter()
                .map(|one| {
                    [
                        id(parsed.release_name(one.release)),
                        id(parsed.wording(one.entry)),
                    ]
                })
                .collect()
        };
        let (old_keys, new_keys) = (keys(base, &before), keys(new, &after));

        // Order tells a new copy from the entry that it copies.
        let mut sources: Vec<Option<usize>> = vec![None; after.len()];
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(1);
        for operation in similar::capture_diff_slices_deadline(
            Algorithm::Patience,
            &old_keys,
            &new_keys,
            Some(deadline),
        ) {
            if let DiffOp::Equal {
                old_index,
                new_index,
                len,
            } = operation
            {
                (0..len).for_each(|step| sources[new_index + step] = Some(old_index + step));
            }
        }
        let mut unmatched: FxHashSet<usize> = (0..before.len()).collect();
        sources
            .iter()
            .flatten()
            .for_each(|old| _ = unmatched.remove(old));
        for part in [0..2, 1..2] {
            let mut moved: FxHashMap<&[usize], Vec<usize>> = FxHashMap::default();
            for old in (0..before.len())
                .rev()
                .filter(|old| unmatched.contains(old))
            {
                moved
                    .entry(&old_keys[old][part.clone()])
                    .or_default()
                    .push(old);
            }
            for (source, key) in sources
                .iter_mut()
                .zip(&new_keys)
                .filter(|(source, _)| source.is_none())
            {
                *source = moved
                    .get_mut(&key[part.clone()])
                    .and_then(Vec::pop)
                    .inspect(|old| _ = unmatched.remove(old));
            }
        }

        let mut lost: FxHashMap<Option<usize>, Vec<usize>> = FxHashMap::default();
        for old in (0..before.len())
            .rev()
            .filter(|old| unmatched.contains(old))
        {
            lost.entry((!before[old].release.unreleased).then_some(old_keys[old][0]))
                .or_default()
                .push(old);
        }
        let mut origins = FxHashMap::default();
        for ((placed, source), key) in after.iter().zip(sources).zip(&new_keys) {
            let mut reworded = |release: Option<usize>| {
                let candidates = lost.get_mut(&release)?;
                let scores = candidates.iter().enumerate().rev().take(CANDIDATES);
                let scores = scores.map(|(at, &old)| {
                    (likeness((base, before[old].entry), (new, placed.entry)), at)
                });
                let (_, at) = scores.filter(|&(score, _)| score >= 50).max()?;
                Some(candidates.remove(at)).inspect(|old| _ = unmatched.remove(old))
            };
            let origin = match source {
                Some(old) => Origin::Kept(before[old]),
                None => reworded(Some(key[0]))
                    .or_else(|| reworded(None))
                    .map_or(Origin::New, |old| Origin::Reworded(before[old])),
            };
            origins.insert(placed.entry.span.start(), origin);
        }
        let dropped = (0..before.len())
            .filter(|old| unmatched.contains(old))
            .map(|old| before[old])
            .collect();
        Self {
            base,
            origins,
            dropped,
        }
    }

    pub fn origin(&self, entry: &Entry) -> Origin<'a> {
        self.origins
            .get(&entry.span.start())
            .copied()
            .unwrap_or(Origin::New)
    }

    /// `new` is the version that the change led to.
    pub fn adds_an_entry(&self, new: Parsed) -> bool {
        new.changelog
            .entries()
            .any(|entry| match self.origin(entry) {
                Origin::New => true,
                // A second pull request may be added to the entry of the first.
                Origin::Reworded(old) => {
                    let grows = entry.span.len() > old.entry.span.len() + 20
                        || new.numbers(entry).count() > self.base.numbers(old.entry).count();
                    grows && !self.base.has_shipped(old.release)
                }
                Origin::Kept(_) => false,
            })
    }
}

impl Parsed<'_> {
    /// An entry without what `fmt` may change: blanks, markers, and the form of its trailer.
    fn wording(self, entry: &Entry) -> String {
        let mut wording = String::with_capacity(entry.span.len());
        let tokens = entry
            .body(self.text)
            .into_iter()
            .flat_map(str::split_whitespace);
        wording.extend(
            tokens
                .filter(|token| !matches!(*token, "-" | "*" | "+"))
                .flat_map(|token| [token, " "]),
        );
        for cited in self.changelog.cited(entry) {
            let numbers = [
                cited.number,
                cited
                    .target(self.text)
                    .map(|target| target.number)
                    .or(cited.number),
            ];
            wording += &format!(
                "{numbers:?}{}",
                if cited.number.is_none() {
                    &self.text[cited.label]
                } else {
                    ""
                }
            );
        }
        wording.extend(
            self.changelog
                .credited(entry)
                .map(|author| &self.text[author.name]),
        );
        if let Some(trailer) = entry.trailer() {
            let names = trailer.tag.iter().flat_map(|tag| &tag.names);
            let mut names: Vec<String> = names
                .map(|&name| crate::model::sigs::letters(&self.text[name]).collect())
                .collect();
            names.sort();
            names.dedup();
            wording += &format!("{names:?}{:?}", trailer.fault);
        }
        wording
    }
}

/// From 0 to 200. Citing one pull request makes two entries alike, and citing two makes them unlike.
fn likeness((base, old): (Parsed, &Entry), (parsed, new): (Parsed, &Entry)) -> usize {
    let bag = |parsed: Parsed, entry: &Entry| -> FxHashSet<String> {
        entry
            .body(parsed.text)
            .into_iter()
            .flat_map(words)
            .take(200)
            .map(str::to_lowercase)
            .collect()
    };
    let (before, after) = (bag(base, old), bag(parsed, new));
    let shared = before.intersection(&after).count() * 200 / (before.len() + after.len()).max(1);
    let both_cite = base.numbers(old).next().is_some() && parsed.numbers(new).next().is_some();
    match base
        .numbers(old)
        .any(|number| parsed.numbers(new).any(|other| other == number))
    {
        true => 100 + shared,
        false if both_cite && shared < 100 => 0,
        false => shared,
    }
}
