//! The short word lists of `data/`.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) static FUNCTION_WORDS: List = List::new(include_str!("../../data/function-words.txt"));
pub(crate) static TERMS: List = List::new(include_str!("../../data/terms.txt"));

/// A list whose lines are `key` or `key = value`, with `#` comments. It is read on first use.
pub(crate) struct List {
    text: &'static str,
    map: OnceLock<FxHashMap<&'static str, &'static str>>,
}

impl List {
    pub const fn new(text: &'static str) -> Self {
        Self {
            text,
            map: OnceLock::new(),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let lines = self
            .text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(|line| line.split_once(" = ").unwrap_or((line, "")))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.pairs().map(|(key, _)| key)
    }

    pub fn get(&self, key: &str) -> Option<&'static str> {
        self.map
            .get_or_init(|| self.pairs().collect())
            .get(key)
            .copied()
    }

    pub fn contains(&self, key: &str) -> bool {
        self.get(key).is_some()
    }
}
