//! Entries that say again what another in their release does.
//!
//! Similarity does not decide, since different changes are often written to one pattern. What is
//! left when the shared words are taken away does. Hashes pick the few pairs that are compared.

use rustc_hash::FxHashMap;

use crate::analysis::change::{Change, Origin};
use crate::analysis::sentence;
use crate::analysis::spelling::dictionary;
use crate::model::Parsed;
use crate::model::{Entry, EntryKind, Release, Role, Tracker};
use crate::text::FUNCTION_WORDS;
use crate::text::Span;

/// How many earlier entries with the same hash are compared, which bounds the work.
const LOOK_BACK: usize = 4;

pub(crate) struct Repeat<'a> {
    pub entry: &'a Entry,
    pub first: &'a Entry,
    pub likeness: Likeness,
    pub cites_the_same: bool,
    pub is_in_same_section: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// The same words in another order or tense.
    Reworded,
    /// The same but for function words or a slip of spelling.
    Near,
    /// The same but for case, punctuation and code spans.
    Same,
}

struct Candidate<'a> {
    entry: &'a Entry,
    section: usize,
    /// The candidate before it with the same words, the same skeleton, and the same pull request.
    earlier: [Option<usize>; 3],
    /// The candidate that it is a copy of.
    original: Option<usize>,
}

pub(crate) fn all<'a>(parsed: Parsed<'a>, change: Option<&Change>) -> Vec<Repeat<'a>> {
    let mut repeats = Vec::new();
    let mut latest: FxHashMap<(usize, u64), usize> = FxHashMap::default();
    for release in &parsed.changelog.releases {
        let sections = release.sections.iter().enumerate();
        let entries = sections
            .flat_map(|(section, found)| found.entries.iter().map(move |entry| (section, entry)));
        let mut candidates: Vec<Candidate> = entries
            .filter(|(_, entry)| {
                entry.kind != EntryKind::Contents
                    && !sentence::is_placeholder(parsed.text, entry)
                    && !parsed.text[entry.text].starts_with("TODO")
            })
            .map(|(section, entry)| Candidate {
                entry,
                section,
                earlier: [None; 3],
                original: None,
            })
            .collect();
        if let Some(change) = change {
            // A new copy of an old entry is the one to report, wherever it stands.
            candidates.sort_by_key(|candidate| {
                !matches!(change.origin(candidate.entry), Origin::Kept(_))
            });
        }
        latest = if latest.capacity() > 4096 {
            FxHashMap::default()
        } else {
            latest
        };
        latest.clear();
        for at in 0..candidates.len() {
            let [words, skeleton] = hashes(note(parsed, candidates[at].entry));
            let keys = [
                Some(words),
                Some(skeleton),
                parsed.numbers(candidates[at].entry).next(),
            ];
            candidates[at].earlier = [0, 1, 2].map(|kind| latest.insert((kind, keys[kind]?), at));
            if let Some((first, repeat)) = best_match(parsed, release, &candidates, at) {
                candidates[at].original = (repeat.likeness == Likeness::Same).then_some(first);
                repeats.push(repeat);
            }
        }
    }
    repeats
}

fn best_match<'a>(
    parsed: Parsed<'a>,
    release: &Release,
    candidates: &[Candidate<'a>],
    at: usize,
) -> Option<(usize, Repeat<'a>)> {
    let this = &candidates[at];
    let chain = |kind: usize| {
        std::iter::successors(this.earlier[kind], move |&before| {
            candidates[before].earlier[kind]
        })
        .take(LOOK_BACK)
    };
    let mut others: Vec<usize> = (0..3)
        .flat_map(chain)
        .flat_map(|other| [Some(other), candidates[other].original])
        .flatten()
        .collect();
    others.sort_unstable();
    others.dedup();
    others.retain(|&other| !is_meant(parsed, release, this, &candidates[other]));
    let own = (!others.is_empty()).then(|| tokens(parsed, this.entry))?;
    let mut best: Option<(usize, Repeat)> = None;
    for other in others {
        let first = candidates[other].entry;
        let cites_the_same = parsed.numbers(this.entry).eq(parsed.numbers(first));
        let Some(likeness) = likeness(
            &own,
            &tokens(parsed, first),
            cites_the_same && parsed.numbers(first).next().is_some(),
        ) else {
            continue;
        };
        let found = Repeat {
            entry: this.entry,
            first,
            likeness,
            cites_the_same,
            is_in_same_section: this.section == candidates[other].section,
        };
        let rank = |repeat: &Repeat| {
            (
                repeat.likeness,
                repeat.cites_the_same,
                repeat.is_in_same_section,
            )
        };
        if rank(&found) == (Likeness::Same, true, true) {
            return Some((other, found));
        }
        if best
            .as_ref()
            .is_none_or(|(_, best)| rank(&found) > rank(best))
        {
            best = Some((other, found));
        }
    }
    best
}

fn is_meant(parsed: Parsed, release: &Release, this: &Candidate, other: &Candidate) -> bool {
    let commits = |entry| {
        parsed
            .changelog
            .cited(entry)
            .filter(|cited| cited.tracker == Tracker::Commit)
            .map(|cited| &parsed.text[cited.label])
    };
    // A generator lists every commit, whatever its subject.
    if !commits(this.entry).eq(commits(other.entry)) {
        return true;
    }
    let code = |entry: &Entry| {
        entry
            .text
            .select(&parsed.changelog.code, |code| *code)
            .iter()
            .map(|&code| &parsed.text[code])
    };
    let (own, others) = (code(this.entry).count(), code(other.entry).count());
    // In code, case and punctuation are meaning: `-v` is not `-V`. Where a span ends is not.
    let differ =
        |(a, b): (&str, &str)| !a.contains(b.trim_matches('`')) && !b.contains(a.trim_matches('`'));
    if own == others && code(this.entry).zip(code(other.entry)).any(differ) {
        return true;
    }
    let (here, there) = (
        &release.sections[this.section],
        &release.sections[other.section],
    );
    if this.entry.list == other.entry.list {
        // Instructions may have one step twice, though not twice running.
        let is_step = this.entry.trailers.is_empty()
            && (this.entry.kind == EntryKind::Note || here.role == Role::Urgent);
        let between = Span::new(other.entry.span.end(), this.entry.span.start());
        return is_step && !parsed.text[between].trim_start().is_empty();
    }
    let both = |holds: &dyn Fn(&Entry) -> bool| holds(this.entry) && holds(other.entry);
    let are_kinds = here.role == Role::Kind
        && there.role == Role::Kind
        && here.parent == there.parent
        && this.section != other.section;
    let is_whole_section =
        here.repeats == Some(other.section) || there.repeats == Some(this.section);
    let is_summary = |role| matches!(role, Role::Urgent | Role::Dependencies);
    // Sections named for components each list a change that they share.
    let are_components =
        this.section != other.section && here.role == Role::Unknown && there.role == Role::Unknown;
    is_summary(here.role) != is_summary(there.role)
        || are_components
        || is_whole_section
        || !both(&|entry| entry.kind == EntryKind::Change)
        || !are_kinds && !both(&|entry| parsed.numbers(entry).next().is_some())
}

fn likeness(a: &[Token], b: &[Token], under_one_pr: bool) -> Option<Likeness> {
    if a.iter()
        .map(|token| &token.word)
        .eq(b.iter().map(|token| &token.word))
    {
        return (!a.is_empty()).then_some(Likeness::Same);
    }
    let content = |tokens: &[Token]| -> Vec<String> {
        // The `a` of "option a" is a name, as is the `at` of "at-rule".
        let is_function = |at: usize| {
            tokens[at].is_alone
                && FUNCTION_WORDS.get(&tokens[at].word) == Some("")
                && at + 1 < tokens.len()
        };
        (0..tokens.len())
            .filter(|&at| !is_function(at))
            .map(|at| tokens[at].word.clone())
            .collect()
    };
    let (a, b) = (content(a), content(b));
    if under_one_pr && (is_cut_short(&a, &b) || is_cut_short(&b, &a)) {
        return Some(Likeness::Reworded);
    }
    if a.len() != b.len() || a.len() < 3 {
        return None;
    }
    let mut differing = a.iter().zip(&b).filter(|(a, b)| a != b);
    if differing.next().is_none_or(|(a, b)| is_slip(a, b)) && differing.next().is_none() {
        return Some(Likeness::Near);
    }
    (under_one_pr && bag(&a) == bag(&b)).then_some(Likeness::Reworded)
}

/// `part` breaks off at a word such as "by", having said nearly all that `whole` does.
fn is_cut_short(part: &[String], whole: &[String]) -> bool {
    let Some((last, part)) = part.split_last().filter(|_| (4..200).contains(&part.len())) else {
        return false;
    };
    let has_all = |stems: Vec<String>| bag(part).iter().all(|stem| stems.contains(stem));
    FUNCTION_WORDS.get(last) == Some("") && whole.len() <= part.len() + 2 && has_all(bag(whole))
}

fn is_slip(a: &str, b: &str) -> bool {
    let is_common = |word| dictionary::standing(word) == Some(dictionary::Standing::Common);
    let is_unknown = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_alphabetic()) && dictionary::standing(word).is_none()
    };
    (5..30).contains(&a.len().max(b.len()))
        && (is_common(a) && is_unknown(b) || is_common(b) && is_unknown(a))
        && strsim::osa_distance(a, b) == 1
}

/// Stems in any order, except that "to" and its like keep the word after them.
fn bag(words: &[String]) -> Vec<String> {
    let stem = |word: &'_ String| {
        let word = FUNCTION_WORDS
            .get(word)
            .filter(|synonym| !synonym.is_empty())
            .unwrap_or(word);
        let stem = ["ing", "ed", "es", "s"]
            .iter()
            .find_map(|ending| word.strip_suffix(ending))
            .unwrap_or(word);
        stem.trim_end_matches('e').to_owned()
    };
    let directed = words.windows(2).filter(|pair| {
        matches!(
            pair[0].as_str(),
            "to" | "from" | "into" | "than" | "before" | "after"
        )
    });
    let mut bag: Vec<String> = words
        .iter()
        .map(stem)
        .chain(directed.map(|pair| format!("{} {}", pair[0], stem(&pair[1]))))
        .collect();
    bag.sort();
    bag
}

/// What is compared. A full sentence closed by a trailer is the note, whatever stands under it.
fn note<'a>(parsed: Parsed<'a>, entry: &Entry) -> [&'a str; 2] {
    let [text, rest] = entry.body(parsed.text);
    let is_closed = entry.is_signed() && text.len() > 80 && !text.ends_with(':');
    [text, if is_closed { "" } else { rest }]
}

struct Token {
    word: String,
    /// It has blanks on both sides.
    is_alone: bool,
}

fn tokens(parsed: Parsed, entry: &Entry) -> Vec<Token> {
    let pieces = note(parsed, entry)
        .into_iter()
        .flat_map(str::split_whitespace);
    let tokens = pieces.flat_map(|piece| {
        let words = piece
            .split(|c: char| c.is_ascii() && FOLDED[c as usize] == 0)
            .filter(|word| !word.is_empty());
        // A minus sign or a flag's hyphens are part of what they stand before.
        let sign = if piece.trim_start_matches('`').starts_with('-') {
            "-"
        } else {
            ""
        };
        words.map(move |word| Token {
            word: sign.to_owned() + &word.to_ascii_lowercase(),
            is_alone: word.len() == piece.len(),
        })
    });
    tokens.collect()
}

/// One hash of all the words, and one of a skeleton that function words and slips leave unchanged.
fn hashes(body: [&str; 2]) -> [u64; 2] {
    let mix =
        |hash: u64, value: u64| (hash.rotate_left(5) ^ value).wrapping_mul(0x517c_c1b7_2722_0a95);
    let (mut words, mut skeleton) = (0, 0);
    for part in body {
        for word in part
            .as_bytes()
            .split(|&byte| FOLDED[usize::from(byte)] == 0)
            .filter(|word| !word.is_empty())
        {
            let folded = word.iter().fold(0_u64, |hash, &byte| {
                hash.rotate_left(7) ^ u64::from(FOLDED[usize::from(byte)])
            });
            words = mix(words, folded);
            if word[word.len() - 1].is_ascii_digit() {
                skeleton = mix(skeleton, folded);
            } else if word.len() > 4 && !matches!(word, b"during" | b"which") {
                skeleton = mix(
                    skeleton,
                    u64::from(word[0] | 0x20) << 8 | u64::from(word[word.len() - 1] | 0x20),
                );
            }
        }
    }
    [words, skeleton]
}

/// Each byte of a word in lower case, and 0 for the rest. Operators count as words.
static FOLDED: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let byte = index as u8;
        // These two bytes make a no-break space. Splitting other characters at them does a hash no harm.
        if matches!(byte, 0xC2 | 0xA0) {
            table[index] = 0;
        } else if byte.is_ascii_alphanumeric()
            || matches!(
                byte,
                b'#' | b'<' | b'>' | b'=' | b'+' | b'%' | b'$' | b'&' | b'|' | b'^' | 0x80..
            )
        {
            table[index] = byte.to_ascii_lowercase();
        }
        index += 1;
    }
    table
};
