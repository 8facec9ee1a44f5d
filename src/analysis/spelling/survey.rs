//! One reading of a file's prose: how often each word comes, and which are in no dictionary.

use std::cell::{OnceCell, RefCell};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::dictionary;
use crate::model::Parsed;
use crate::text::Span;

pub(crate) struct Survey<'a> {
    parsed: Parsed<'a>,
    /// By the `key` of the word as it is written: its count and its shape.
    seen: FxHashMap<u64, (u32, Shape)>,
    pub project_words: FxHashSet<String>,
    /// Each use of a word that is in no dictionary.
    pub suspects: Vec<Suspect>,
    /// Each hump of a `CamelCase` word that is in no dictionary.
    pub humps: Vec<Suspect>,
    /// The first word of each hyphenated one.
    pub hyphenated: Vec<Span>,
    /// Each pair of equal words with only blanks between.
    pub doubled: Vec<(Span, Span)>,
    names: OnceCell<FxHashSet<String>>,
}

pub(crate) struct Suspect {
    pub span: Span,
    pub lower: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A plain word, with a capital at most, that no dictionary has.
    Unknown,
    Humped,
    Other,
}

thread_local! {
    /// The files of a run share most of their words, and a hash is quicker than the dictionary.
    static KNOWN: RefCell<FxHashSet<u64>> = RefCell::default();
}

impl<'a> Survey<'a> {
    pub fn of(parsed: Parsed<'a>, project_words: &[String]) -> Self {
        let project_words = project_words
            .iter()
            .flat_map(|word| word.split(|c: char| !c.is_alphabetic()))
            .map(str::to_lowercase)
            .collect();
        let seen = FxHashMap::with_capacity_and_hasher(
            (parsed.text.len() / 32).min(4096),
            Default::default(),
        );
        let mut survey = Self {
            parsed,
            seen,
            project_words,
            suspects: Vec::new(),
            humps: Vec::new(),
            hyphenated: Vec::new(),
            doubled: Vec::new(),
            names: OnceCell::new(),
        };
        let text = parsed.text;
        for &prose in &parsed.changelog.prose {
            let mut previous = Span::at(0);
            for span in tokens(text, prose) {
                let word = &text[span];
                // A part of a module path is never looked at again, and most unknown words are those.
                if text.as_bytes()[..span.start()].ends_with(b"/")
                    && text.as_bytes().get(span.end()) == Some(&b'/')
                {
                    continue;
                }
                if previous.len() == span.len()
                    && text[previous].eq_ignore_ascii_case(word)
                    && text[previous.end()..span.start()]
                        .chars()
                        .all(char::is_whitespace)
                {
                    survey.doubled.push((previous, span));
                }
                if text.as_bytes().get(span.end()) == Some(&b'-')
                    && !text[..span.start()].ends_with('-')
                {
                    survey.hyphenated.push(span);
                }
                previous = span;
                if word.len() >= 3 {
                    survey.count(word, span);
                }
            }
        }
        survey
    }

    fn count(&mut self, word: &'a str, span: Span) {
        match self.look_up(word) {
            Shape::Unknown => self.suspects.push(Suspect {
                span,
                lower: word.to_ascii_lowercase(),
            }),
            Shape::Humped => {
                let starts = word
                    .match_indices(|c: char| c.is_ascii_uppercase())
                    .map(|(at, _)| at);
                for (start, end) in starts
                    .clone()
                    .zip(starts.skip(1).chain([word.len()]))
                    .filter(|(start, end)| end - start >= 5)
                {
                    if self.look_up(&word[start..end]) == Shape::Unknown {
                        self.humps.push(Suspect {
                            span: span.part(start, end),
                            lower: word[start..end].to_ascii_lowercase(),
                        });
                    }
                }
            }
            Shape::Other => {}
        }
    }

    fn look_up(&mut self, word: &'a str) -> Shape {
        let (count, shape) = self
            .seen
            .entry(key(word))
            .or_insert_with_key(|&own| (0, shape(word, own, &self.project_words)));
        *count += 1;
        *shape
    }

    /// How often the prose has `lower`, with or without a capital.
    pub fn uses(&self, lower: &str) -> u32 {
        let count = |word: &str| self.seen.get(&key(word)).map_or(0, |(count, _)| *count);
        let mut capitalized = lower.to_owned();
        capitalized
            .get_mut(..1)
            .into_iter()
            .for_each(str::make_ascii_uppercase);
        count(lower) + count(&capitalized)
    }

    /// The words in no dictionary that the prose uses, in lower case, at least `least` times.
    pub fn own_words(&self, least: u32) -> FxHashSet<&str> {
        let is_used = |word: &&str| {
            self.seen
                .get(&key(word))
                .is_some_and(|(count, _)| *count >= least)
        };
        self.suspects
            .iter()
            .map(|suspect| suspect.lower.as_str())
            .filter(is_used)
            .collect()
    }

    /// Whether `lower` also stands in the file's code, URLs or user names, and so is a name.
    pub fn is_name(&self, lower: &str) -> bool {
        let Parsed { text, changelog } = self.parsed;
        let names = self.names.get_or_init(|| {
            let mut passed: Vec<Span> = changelog
                .references
                .iter()
                .map(|cited| cited.span)
                .collect();
            passed.extend(
                changelog
                    .entries()
                    .flat_map(|entry| &entry.trailers)
                    .map(|trailer| trailer.span),
            );
            passed.extend(&changelog.prose);
            passed.sort();
            let mut end = 0;
            let gaps = passed
                .into_iter()
                .chain([Span::at(text.len())])
                .map(|span| {
                    let gap = Span::new(end, span.start());
                    end = end.max(span.end());
                    gap
                });
            let gaps = gaps.chain(changelog.authors.iter().map(|author| author.name));
            let suspects: FxHashSet<&str> = self
                .suspects
                .iter()
                .map(|suspect| suspect.lower.as_str())
                .collect();
            let (mut found, mut lower) = (FxHashSet::default(), String::new());
            for word in gaps.flat_map(|gap| {
                text.as_bytes()[gap.start()..gap.end()].split(|byte| !byte.is_ascii_alphabetic())
            }) {
                if word.len() >= 3 {
                    lower.clear();
                    lower.extend(
                        word.iter()
                            .map(|byte| char::from(byte.to_ascii_lowercase())),
                    );
                    if suspects.contains(lower.as_str()) {
                        found.insert(lower.clone());
                    }
                }
            }
            found
        });
        names.contains(lower)
    }
}

/// Counting by a 64-bit hash saves comparing each word, and a collision could only hide a typo.
fn key(word: &str) -> u64 {
    FxBuildHasher.hash_one(word.as_bytes())
}

fn shape(word: &str, own_key: u64, project_words: &FxHashSet<String>) -> Shape {
    KNOWN.with_borrow_mut(|known| {
        if known.contains(&own_key)
            || word.len() > 60
            || !word.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            return Shape::Other;
        }
        if word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) {
            return Shape::Humped;
        }
        let lower = word.to_ascii_lowercase();
        if known.contains(&key(&lower)) || dictionary::standing(&lower).is_some() {
            known.extend([own_key, key(&lower)]);
            return Shape::Other;
        }
        if project_words.contains(&lower) {
            Shape::Other
        } else {
            Shape::Unknown
        }
    })
}

/// Runs of letters, digits and `_`, with their apostrophes. `résumé` is one word, and is not `sum`.
fn tokens(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let (text, mut at) = (&text[..span.end()], span.start());
    let bytes = text.as_bytes();
    let is_ascii_part = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    std::iter::from_fn(move || {
        at += bytes[at..]
            .iter()
            .position(|&byte| is_ascii_part(byte) || !byte.is_ascii())?;
        if !bytes[at].is_ascii() {
            at += text[at..].find(|c: char| c.is_alphanumeric() || c == '_')?;
        }
        let start = at;
        loop {
            at += bytes[at..]
                .iter()
                .position(|&byte| !is_ascii_part(byte))
                .unwrap_or(bytes.len() - at);
            if bytes.get(at).is_none_or(|&byte| byte == b' ') {
                return Some(Span::new(start, at));
            }
            let rest = &text[at..];
            let apostrophe = ["'", "\\'", "’"].into_iter().find(|mark| {
                rest.strip_prefix(mark)
                    .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
            });
            // An accent may be a character of its own, after its letter.
            let letter = rest
                .chars()
                .next()
                .filter(|&c| c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c));
            match apostrophe.map(str::len).or(letter.map(char::len_utf8)) {
                Some(length) => at += length,
                None => return Some(Span::new(start, at)),
            }
        }
    })
}
