//! The short word lists of `data/`, and the nearest of a set of names.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) static FUNCTION_WORDS: List = List::new(include_str!("../data/function-words.txt"));
pub(crate) static TERMS: List = List::new(include_str!("../data/terms.txt"));

/// A list whose lines are `key` or `key = value`, with `#` comments. It is read on first use.
pub(crate) struct List {
    text: &'static str,
    map: OnceLock<FxHashMap<&'static str, &'static str>>,
}

impl List {
    pub const fn new(text: &'static str) -> Self {
        Self { text, map: OnceLock::new() }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let lines = self.text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(|line| line.split_once(" = ").unwrap_or((line, "")))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.pairs().map(|(key, _)| key)
    }

    pub fn get(&self, key: &str) -> Option<&'static str> {
        self.map.get_or_init(|| self.pairs().collect()).get(key).copied()
    }

    pub fn contains(&self, key: &str) -> bool {
        self.get(key).is_some()
    }
}

/// The name that `typed` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let limit = typed.len().div_ceil(4).min(3);
    names
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= limit)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The runs of letters and digits in `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of `text` in lower case, one space apart.
pub(crate) fn plain(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ").to_lowercase()
}
