//! Kubernetes maps: what one says of its pull request's note, and how to make it say more.

use rustc_hash::FxHashMap;

use crate::model::Edit;
use crate::syntax::yaml::{self, Node};

/// What a map is made to say.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Override {
    Text(String),
    DoNotPublish,
}

pub(crate) fn number(map: &Node) -> Option<u64> {
    map.get("pr")?.number()
}

pub(crate) fn note(map: &Node) -> Option<&Node> {
    map.get("releasenote")
}

/// The notes of a file's `maps`, without those that the last word on their pull request withdraws.
pub(super) fn published_notes(maps: &[Node]) -> impl Iterator<Item = &Node> {
    let verdict = |map| Some((number(map), note(map)?.get("do_not_publish")?.boolean()?));
    let is_withdrawn: FxHashMap<Option<u64>, bool> = maps.iter().filter_map(verdict).collect();
    let published = maps
        .iter()
        .filter(move |map| is_withdrawn.get(&number(map)) != Some(&true));
    published.filter_map(note)
}

impl Override {
    fn key(&self) -> &'static str {
        match self {
            Self::Text(_) => "text",
            Self::DoNotPublish => "do_not_publish",
        }
    }

    fn value(&self, column: usize) -> String {
        match self {
            Self::Text(text) => yaml::literal(text, column),
            Self::DoNotPublish => "true".to_owned(),
        }
    }

    /// A map that says only this.
    pub fn new_map(&self, number: u64) -> String {
        let (key, value) = (self.key(), self.value(2));
        format!("pr: {number}\nreleasenote:\n  {key}: {value}\n")
    }

    /// The edit to `file` that makes its map for pull request `number` say this.
    pub fn edit(&self, file: &str, maps: &[Node], number: u64) -> Edit {
        let own = maps.iter().rfind(|map| self::number(map) == Some(number));
        if let Some(edit) = own.and_then(|map| self.edit_in(file, note(map)?)) {
            return edit;
        }
        // The generator applies a pull request's maps in order, so one more always works.
        let line_break = if file.ends_with('\n') { "" } else { "\n" };
        let map = self.new_map(number);
        Edit::insert(file.len(), format!("{line_break}---\n{map}"))
    }

    fn edit_in(&self, file: &str, note: &Node) -> Option<Edit> {
        if file[note.span.start()..].starts_with('{') {
            return None;
        }
        let first = note.pairs().first()?.key.span.start();
        let column = yaml::column(file, first);
        let (key, value) = (self.key(), self.value(column));
        match note.get(key) {
            Some(old) => old.boolean().map(|_| Edit::replace(old.span, value)),
            None => {
                let indent = " ".repeat(column);
                Some(Edit::insert(first, format!("{key}: {value}\n{indent}")))
            }
        }
    }
}
