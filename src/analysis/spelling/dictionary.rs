//! The built-in words and misspellings. Every word here is in lower case.

use std::sync::LazyLock;

use fst::raw::{Fst, Node, Output};
use fst::{IntoStreamer, Streamer};

use crate::text::List;

static AFFIXES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    List::new(include_str!("../../../data/affixes.txt"))
        .pairs()
        .collect()
});
static FIELD_WORDS: List = List::new(include_str!("../../../data/field-words.txt"));
static WORDS: LazyLock<Fst<&[u8]>> =
    LazyLock::new(|| open(include_bytes!(concat!(env!("OUT_DIR"), "/words.fst"))));
static MISSPELLINGS: LazyLock<Fst<&[u8]>> = LazyLock::new(|| {
    open(include_bytes!(concat!(
        env!("OUT_DIR"),
        "/misspellings.fst"
    )))
});

fn open(bytes: &'static [u8]) -> Fst<&'static [u8]> {
    Fst::new(bytes).expect("the build script wrote it")
}

/// How likely a writer is to have meant a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Rare,
    Technical,
    Common,
}

impl Standing {
    fn from_output(output: Output) -> Self {
        [Self::Rare, Self::Technical, Self::Common][output.value().min(2) as usize]
    }
}

pub(crate) fn standing(word: &str) -> Option<Standing> {
    WORDS.get(word).map(Standing::from_output)
}

/// It is as common here as an English word, but may be a program's name.
pub(crate) fn is_field_word(word: &str) -> bool {
    FIELD_WORDS.contains(word)
}

/// What a known misspelling may stand for.
pub(crate) fn corrections(word: &str) -> Option<Vec<String>> {
    let mut node = MISSPELLINGS.root();
    for byte in word.bytes().chain([b' ']) {
        node = MISSPELLINGS.node(node.transition_addr(node.find_input(byte)?));
    }
    let mut rest = Vec::new();
    while let Some(only) = node.transitions().next() {
        rest.push(only.inp);
        node = MISSPELLINGS.node(only.addr);
    }
    Some(
        String::from_utf8(rest)
            .ok()?
            .split(',')
            .map(str::to_owned)
            .collect(),
    )
}

/// The known words that `word` becomes when a letter after the first is added, dropped or changed,
/// or two are swapped.
pub(crate) fn one_slip_from(word: &str) -> Vec<(String, Standing)> {
    let (bytes, mut found) = (word.as_bytes(), Vec::new());
    let mut place = step((WORDS.root(), Output::zero()), &bytes[..1]);
    for at in 1..=bytes.len() {
        let Some(here) = place else { break };
        let mut try_ending = |from, middle: &[u8], rest: &[u8]| {
            if let Some((node, output)) = step(from, rest).filter(|(node, _)| node.is_final()) {
                let spelt =
                    String::from_utf8_lossy(&[&bytes[..at], middle, rest].concat()).into_owned();
                found.push((
                    spelt,
                    Standing::from_output(output.cat(node.final_output())),
                ));
            }
        };
        let after = bytes.get(at + 1..);
        for next in here.0.transitions() {
            let there = (WORDS.node(next.addr), here.1.cat(next.out));
            try_ending(there, &[next.inp], &bytes[at..]);
            after.inspect(|after| try_ending(there, &[next.inp], after));
        }
        after.inspect(|after| try_ending(here, &[], after));
        if let [first, second, rest @ ..] = &bytes[at..] {
            step(here, &[*second, *first])
                .inspect(|&swapped| try_ending(swapped, &[*second, *first], rest));
        }
        place = bytes.get(at..=at).and_then(|byte| step(here, byte));
    }
    found
}

/// The common words that start and end like `word`, and are two slips from it.
pub(crate) fn two_slips_from(word: &str) -> Vec<String> {
    let (start, end) = (&word[..3], &word[word.len() - 2..]);
    let (mut alike, mut found) = (
        WORDS
            .range()
            .ge(start)
            .lt(format!("{start}~"))
            .into_stream(),
        Vec::new(),
    );
    while let Some((other, output)) = alike.next() {
        if other.len().abs_diff(word.len()) <= 1
            && other.ends_with(end.as_bytes())
            && Standing::from_output(output) == Standing::Common
        {
            found.extend(
                str::from_utf8(other)
                    .ok()
                    .filter(|other| strsim::osa_distance(word, other) == 2)
                    .map(str::to_owned),
            );
        }
    }
    found
}

fn step(from: (Node<'static>, Output), bytes: &[u8]) -> Option<(Node<'static>, Output)> {
    bytes.iter().try_fold(from, |(node, output), &byte| {
        let next = node.transition(node.find_input(byte)?);
        Some((WORDS.node(next.addr), output.cat(next.out)))
    })
}

/// Whether `word` is a known one with a prefix, a suffix or both, as `unmounts` and `pluggable` are.
pub(crate) fn is_derived(word: &str, is_known: &dyn Fn(&str) -> bool) -> bool {
    let is_stem = |stem: &str| stem.len() >= 3 && is_known(stem);
    let has_suffix = |word: &str| {
        AFFIXES.iter().any(|(affix, replaced)| {
            let Some(stem) = affix
                .strip_prefix('-')
                .and_then(|suffix| word.strip_suffix(suffix))
            else {
                return false;
            };
            let undoubled = stem.strip_suffix(|last| stem[..stem.len() - 1].ends_with(last));
            is_stem(stem)
                || undoubled.is_some_and(is_stem)
                || replaced
                    .split_whitespace()
                    .any(|end| is_stem(&format!("{stem}{end}")))
        })
    };
    let mut unprefixed = AFFIXES
        .iter()
        .filter_map(|(affix, _)| word.strip_prefix(affix.strip_suffix('-')?));
    has_suffix(word)
        || unprefixed.any(|rest| rest.len() >= 4 && (is_stem(rest) || has_suffix(rest)))
}

/// Whether `word` is two known ones run together, as `nodepool` is.
pub(crate) fn is_compound(word: &str, is_known: &dyn Fn(&str) -> bool) -> bool {
    (3..word.len().saturating_sub(2)).any(|at| is_known(&word[..at]) && is_known(&word[at..]))
}
