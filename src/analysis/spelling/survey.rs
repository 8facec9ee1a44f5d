//! One reading of a file's prose: how often each word comes, and which are in no dictionary.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::dictionary;
use super::language::Passages;
use crate::model::Parsed;
use crate::text::{Span, spelt_words};

/// Anything shorter is as likely to be an abbreviation as a word.
const SHORTEST_WORD: usize = 3;
/// Anything longer is a hash or encoded data.
const LONGEST_WORD: usize = 60;
/// The shorter humps of a name are mostly abbreviations, such as `Cfg` and `Impl`.
const SHORTEST_HUMP: usize = 5;
/// A changelog has about one new word in this many bytes, until its vocabulary is used up.
const BYTES_FOR_A_NEW_WORD: usize = 32;
const USUAL_VOCABULARY: usize = 4096;

pub(crate) struct Survey {
    /// Each word, by its [`key`].
    seen: FxHashMap<u64, Seen>,
    /// The words that the settings accept, in lower case.
    pub project_words: FxHashSet<String>,
    /// Each use of a word that is in no dictionary.
    pub suspects: Vec<Suspect>,
    /// Each hump of a `CamelCase` word that is in no dictionary.
    pub humps: Vec<Suspect>,
    /// The first word of each hyphenated one.
    pub hyphenated: Vec<Span>,
    /// Each pair of equal words with only blanks between.
    pub doubled: Vec<(Span, Span)>,
    /// The suspects that also stand outside the prose. Few files need them.
    names: OnceLock<FxHashSet<String>>,
    pub(super) passages: Passages,
}

pub(crate) struct Suspect {
    pub span: Span,
    pub lower: String,
    /// It is one hump of a `CamelCase` word.
    pub is_hump: bool,
}

struct Seen {
    count: u32,
    /// How many of those uses start with a capital.
    capitalized: u32,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A plain word, with a capital at most, that no dictionary has.
    Unknown,
    Humped,
    Other,
}

impl Survey {
    pub fn of(parsed: Parsed, project_words: &[String]) -> Self {
        let project_words = project_words
            .iter()
            .flat_map(|word| word.split(|c: char| !c.is_alphabetic()))
            .map(str::to_lowercase)
            .collect();
        let vocabulary = (parsed.text.len() / BYTES_FOR_A_NEW_WORD).min(USUAL_VOCABULARY);
        let mut survey = Self {
            seen: FxHashMap::with_capacity_and_hasher(vocabulary, FxBuildHasher),
            project_words,
            suspects: Vec::new(),
            humps: Vec::new(),
            hyphenated: Vec::new(),
            doubled: Vec::new(),
            names: OnceLock::new(),
            passages: Passages::default(),
        };
        for &prose in &parsed.changelog.prose {
            survey.read(parsed.text, prose);
        }
        survey
    }

    /// How often the prose has `lower`, with or without a capital.
    pub fn uses(&self, lower: &str) -> u32 {
        self.seen.get(&key(lower)).map_or(0, |seen| seen.count)
    }

    /// The words that differ from `lower` in their first letter alone, and have `least` uses.
    pub fn with_other_initials(&self, lower: &str, least: u32) -> impl Iterator<Item = String> {
        let own = lower.as_bytes()[0];
        let ending = key(lower) ^ u64::from(own);
        let is_used = move |letter: &u8| {
            let seen = self.seen.get(&(ending ^ u64::from(*letter)));
            *letter != own && seen.is_some_and(|seen| seen.count >= least)
        };
        let initials = (b'a'..=b'z').filter(is_used);
        initials.map(move |letter| format!("{}{}", char::from(letter), &lower[1..]))
    }

    /// The words in no dictionary that the prose uses, in lower case, at least `least` times.
    pub fn own_words(&self, least: u32) -> FxHashSet<&str> {
        self.suspect_words()
            .filter(|word| self.uses_in_lower_case(word) >= least)
            .collect()
    }

    /// Whether `lower` also stands in the file's code, URLs or user names, and so is a name.
    pub fn is_name(&self, parsed: Parsed, lower: &str) -> bool {
        let names = self.names.get_or_init(|| self.find_names(parsed));
        names.contains(lower)
    }

    fn read(&mut self, text: &str, prose: Span) {
        let mut previous = Span::at(0);
        for span in spelt_words(text, prose) {
            let before = text.as_bytes()[..span.start()].last();
            let after = text.as_bytes().get(span.end());
            // Most unknown words are in the middle of a module path, and none of those is a typo.
            if before == Some(&b'/') && after == Some(&b'/') {
                continue;
            }
            if is_doubled(text, previous, span) {
                self.doubled.push((previous, span));
            }
            if after == Some(&b'-') && before != Some(&b'-') {
                self.hyphenated.push(span);
            }
            if span.len() >= SHORTEST_WORD {
                self.read_word(&text[span], span);
            }
            previous = span;
        }
    }

    fn read_word(&mut self, word: &str, span: Span) {
        match self.count(word) {
            Shape::Unknown => self.suspects.push(Suspect::word(word, span)),
            Shape::Humped => self.read_humps(word, span),
            Shape::Other => {}
        }
    }

    fn read_humps(&mut self, word: &str, span: Span) {
        let capitals = word.match_indices(|c: char| c.is_ascii_uppercase());
        let starts = capitals.map(|(at, _)| at);
        let ends = starts.clone().skip(1).chain([word.len()]);
        for (start, end) in starts.zip(ends) {
            let hump = &word[start..end];
            if hump.len() >= SHORTEST_HUMP && self.count(hump) == Shape::Unknown {
                self.humps.push(Suspect::hump(hump, span.part(start, end)));
            }
        }
    }

    /// Counts one use of `word`, and says what it is.
    fn count(&mut self, word: &str) -> Shape {
        let seen = self.seen.entry(key(word)).or_insert_with(|| Seen {
            count: 0,
            capitalized: 0,
            shape: shape(word, &self.project_words),
        });
        seen.count += 1;
        seen.capitalized += u32::from(word.as_bytes()[0].is_ascii_uppercase());
        seen.shape
    }

    fn uses_in_lower_case(&self, lower: &str) -> u32 {
        let seen = self.seen.get(&key(lower));
        seen.map_or(0, |seen| seen.count - seen.capitalized)
    }

    fn suspect_words(&self) -> impl Iterator<Item = &str> {
        self.suspects.iter().map(|suspect| suspect.lower.as_str())
    }

    fn find_names(&self, parsed: Parsed) -> FxHashSet<String> {
        let suspects: FxHashSet<&str> = self.suspect_words().collect();
        let mut names = FxHashSet::default();
        let mut lower = String::new();
        for place in places_of_names(parsed) {
            lower.clear();
            lower.push_str(&parsed.text[place]);
            lower.make_ascii_lowercase();
            for run in lower.split(|c: char| !c.is_ascii_alphabetic()) {
                if run.len() >= SHORTEST_WORD && suspects.contains(run) {
                    names.insert(run.to_owned());
                }
            }
        }
        names
    }
}

impl Suspect {
    fn word(word: &str, span: Span) -> Self {
        Self {
            span,
            lower: word.to_ascii_lowercase(),
            is_hump: false,
        }
    }

    fn hump(hump: &str, span: Span) -> Self {
        Self {
            is_hump: true,
            ..Self::word(hump, span)
        }
    }
}

#[inline]
fn is_doubled(text: &str, first: Span, second: Span) -> bool {
    first.len() == second.len()
        && text[first].eq_ignore_ascii_case(&text[second])
        && text[first.end()..second.start()].trim_start().is_empty()
}

/// The authors' names, and all that is neither prose, a reference nor a trailer.
fn places_of_names(Parsed { text, changelog }: Parsed) -> Vec<Span> {
    let trailers = changelog.entries().flat_map(|entry| &entry.trailers);
    let mut passed = changelog.prose.clone();
    passed.extend(changelog.references.iter().map(|cited| cited.span));
    passed.extend(trailers.map(|trailer| trailer.span));
    passed.push(Span::at(text.len()));
    passed.sort();

    let mut places: Vec<Span> = changelog.authors.iter().map(|author| author.name).collect();
    let mut end = 0;
    for span in passed {
        places.push(Span::new(end, span.start()));
        end = end.max(span.end());
    }
    places
}

/// Counting by a 64-bit hash saves comparing each word, and a collision could only hide a typo.
/// The first letter is added by itself, so that a capital makes no difference.
fn key(word: &str) -> u64 {
    let Some((first, ending)) = word.as_bytes().split_first() else {
        return 0;
    };
    FxBuildHasher.hash_one(ending) ^ u64::from(first.to_ascii_lowercase())
}

fn shape(word: &str, project_words: &FxHashSet<String>) -> Shape {
    if word.len() > LONGEST_WORD || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Shape::Other;
    }
    if word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) {
        return Shape::Humped;
    }
    let lower = if word.as_bytes()[0].is_ascii_uppercase() {
        Cow::Owned(word.to_ascii_lowercase())
    } else {
        Cow::Borrowed(word)
    };
    if dictionary::standing(&lower).is_some() || project_words.contains(&*lower) {
        return Shape::Other;
    }
    Shape::Unknown
}
