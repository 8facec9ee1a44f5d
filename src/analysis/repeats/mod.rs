//! Entries that say again what another in their release does.
//!
//! Comparing every pair would be quadratic, so hashes pick the few pairs that are compared.

mod likeness;
mod meant;

use std::hash::{BuildHasher, Hasher};
use std::iter::successors;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

pub(crate) use likeness::Likeness;
use likeness::Wording;

use crate::analysis::change::{Change, Origin};
use crate::analysis::sentence;
use crate::model::{Entry, EntryKind, Parsed, Release};
use crate::text::{FUNCTION_WORDS, compared_words};

/// How many earlier entries with the same key are compared, which bounds the work.
const LOOK_BACK: usize = 4;
/// Nearly all function words are shorter, so a skeleton can leave them out without a lookup.
const SHORTEST_WORD_OF_A_SKELETON: usize = 5;
/// Text of this length before a trailer is a whole note, and not the title of what follows.
const LONGEST_TITLE: usize = 80;

/// The hash of each.
static LONG_FUNCTION_WORDS: LazyLock<FxHashSet<u64>> = LazyLock::new(|| {
    let long = FUNCTION_WORDS
        .keys()
        .filter(|word| word.len() >= SHORTEST_WORD_OF_A_SKELETON);
    let bare = long.filter(|word| FUNCTION_WORDS.has_bare(word));
    bare.map(|word| FxBuildHasher.hash_one(word.as_bytes()))
        .collect()
});

pub(crate) struct Repeat<'a> {
    pub entry: &'a Entry,
    pub first: &'a Entry,
    pub likeness: Likeness,
    pub cites_the_same: bool,
    pub is_in_same_section: bool,
}

impl Repeat<'_> {
    /// An entry that repeats several others is reported with the one that ranks highest.
    fn rank(&self) -> (Likeness, bool, bool) {
        (self.likeness, self.cites_the_same, self.is_in_same_section)
    }
}

const HIGHEST_RANK: (Likeness, bool, bool) = (Likeness::Same, true, true);

/// What an entry has to share with another for the two to be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// A hash of all its words.
    Words(u64),
    /// A hash that function words and slips of spelling leave unchanged.
    Skeleton(u64),
    PullRequest(u64),
}

const KEYS: usize = 3;

struct Candidate<'a> {
    entry: &'a Entry,
    /// Its section's index in the release.
    section: usize,
    /// For each of its keys, the last candidate before it that has the same.
    earlier: [Option<usize>; KEYS],
    /// The candidate that it is a copy of.
    original: Option<usize>,
}

pub(crate) fn all<'a>(parsed: Parsed<'a>, change: Option<&Change>) -> Vec<Repeat<'a>> {
    let mut repeats = Vec::new();
    let mut buffer = String::new();
    for release in &parsed.changelog.releases {
        let mut candidates = candidates(parsed, release, change);
        if candidates.len() < 2 {
            continue;
        }
        let mut latest: FxHashMap<Key, usize> = FxHashMap::default();
        latest.reserve(candidates.len() * KEYS);
        for at in 0..candidates.len() {
            let keys = keys(parsed, candidates[at].entry, &mut buffer);
            candidates[at].earlier = keys.map(|key| latest.insert(key?, at));
            if let Some((first, repeat)) = best_match(parsed, release, &candidates, at) {
                candidates[at].original = (repeat.likeness == Likeness::Same).then_some(first);
                repeats.push(repeat);
            }
        }
    }
    repeats
}

/// What an entry has to share with one of another file for the two to be compared.
pub(crate) fn text_keys(parsed: Parsed, entry: &Entry) -> Vec<u64> {
    let hashes = keys(parsed, entry, &mut String::new())
        .into_iter()
        .flatten();
    let of_text = hashes.filter_map(|key| match key {
        Key::Words(hash) | Key::Skeleton(hash) => Some(hash),
        Key::PullRequest(_) => None,
    });
    of_text.collect()
}

/// How alike two entries of different files are.
pub(crate) fn across(a: (Parsed, &Entry), b: (Parsed, &Entry)) -> Option<Likeness> {
    let code = |(parsed, entry): (Parsed, &Entry)| -> Vec<String> {
        let spans = entry.text.select(&parsed.changelog.code, |code| *code);
        spans
            .iter()
            .map(|&span| parsed.text[span].to_owned())
            .collect()
    };
    // In code, case and punctuation are meaning: `-v` is not `-V`.
    let (ours, theirs) = (code(a), code(b));
    if ours.len() == theirs.len() && ours != theirs {
        return None;
    }
    Wording::of(note(a.0, a.1)).likeness(&Wording::of(note(b.0, b.1)), false)
}

/// The entries of a release that say something, with the older ones first.
fn candidates<'a>(
    parsed: Parsed,
    release: &'a Release,
    change: Option<&Change>,
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for (index, section) in release.sections.iter().enumerate() {
        for entry in &section.entries {
            let says_nothing = entry.kind == EntryKind::Contents
                || sentence::is_placeholder(parsed.text, entry)
                || parsed.text[entry.text].starts_with("TODO");
            if !says_nothing {
                candidates.push(Candidate {
                    entry,
                    section: index,
                    earlier: [None; KEYS],
                    original: None,
                });
            }
        }
    }
    if let Some(change) = change {
        // A new copy of an old entry is the one to report, wherever it stands.
        candidates.sort_by_key(|it| !matches!(change.origin(it.entry), Origin::Kept(_)));
    }
    candidates
}

/// `lower` is only a buffer, which saves an allocation for each entry.
fn keys(parsed: Parsed, entry: &Entry, lower: &mut String) -> [Option<Key>; KEYS] {
    let [text, rest] = note(parsed, entry);
    lower.clear();
    lower.extend([text, " ", rest]);
    lower.make_ascii_lowercase();

    let long_function_words = &*LONG_FUNCTION_WORDS;
    let (mut words, mut skeleton) = (FxHasher::default(), FxHasher::default());
    for word in compared_words(lower) {
        let bytes = word.as_bytes();
        let (first, last) = (bytes[0], bytes[bytes.len() - 1]);
        let hash = FxBuildHasher.hash_one(bytes);
        words.write_u64(hash);
        if last.is_ascii_digit() {
            skeleton.write_u64(hash);
        } else if word.len() >= SHORTEST_WORD_OF_A_SKELETON && !long_function_words.contains(&hash)
        {
            skeleton.write_u16(u16::from_le_bytes([first, last]));
        }
    }
    [
        Some(Key::Words(words.finish())),
        Some(Key::Skeleton(skeleton.finish())),
        parsed.numbers(entry).next().map(Key::PullRequest),
    ]
}

/// The earlier candidate that the one `at` this index repeats most closely.
fn best_match<'a>(
    parsed: Parsed<'a>,
    release: &Release,
    candidates: &[Candidate<'a>],
    at: usize,
) -> Option<(usize, Repeat<'a>)> {
    let this = &candidates[at];
    let mut others = sharing_a_key(candidates, at);
    others.retain(|&other| !meant::is_meant(parsed, release, this, &candidates[other]));
    if others.is_empty() {
        return None;
    }
    let wording = Wording::of(note(parsed, this.entry));
    let mut best: Option<(usize, Repeat)> = None;
    for other in others {
        let Some(repeat) = compare(parsed, this, &wording, &candidates[other]) else {
            continue;
        };
        if repeat.rank() == HIGHEST_RANK {
            return Some((other, repeat));
        }
        if best
            .as_ref()
            .is_none_or(|(_, best)| repeat.rank() > best.rank())
        {
            best = Some((other, repeat));
        }
    }
    best
}

/// The last few candidates that share each key of the one `at` this index, and their originals.
fn sharing_a_key(candidates: &[Candidate], at: usize) -> Vec<usize> {
    let mut others = Vec::new();
    for key in 0..KEYS {
        let earlier = |&later: &usize| candidates[later].earlier[key];
        for other in successors(earlier(&at), earlier).take(LOOK_BACK) {
            others.push(other);
            others.extend(candidates[other].original);
        }
    }
    others.sort_unstable();
    others.dedup();
    others
}

fn compare<'a>(
    parsed: Parsed,
    this: &Candidate<'a>,
    wording: &Wording,
    other: &Candidate<'a>,
) -> Option<Repeat<'a>> {
    let cites_the_same = parsed.numbers(this.entry).eq(parsed.numbers(other.entry));
    let under_one_pr = cites_the_same && parsed.numbers(other.entry).next().is_some();
    let others_wording = Wording::of(note(parsed, other.entry));
    Some(Repeat {
        entry: this.entry,
        first: other.entry,
        likeness: wording.likeness(&others_wording, under_one_pr)?,
        cites_the_same,
        is_in_same_section: this.section == other.section,
    })
}

/// What is compared. A full sentence closed by a trailer is the note, whatever stands under it.
fn note<'a>(parsed: Parsed<'a>, entry: &Entry) -> [&'a str; 2] {
    let [text, rest] = entry.body(parsed.text);
    let is_closed = entry.is_signed() && text.len() > LONGEST_TITLE && !text.ends_with(':');
    [text, if is_closed { "" } else { rest }]
}
