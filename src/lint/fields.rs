//! The fields that each release tool reads, laid over those that a fragment or a map has.

use super::File;
use crate::model::fragments::{Folder, Kind, Tool, file_name};
use crate::syntax::fragment::text_keys;
use crate::syntax::yaml::{Node, Value};

/// What a field holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Text,
    Number,
    Boolean,
    Time,
    Texts,
    Numbers,
    List,
    Map,
}

type Fields = &'static [(&'static str, Shape)];

const CHANGIE: Fields = &[
    ("project", Shape::Text),
    ("component", Shape::Text),
    ("kind", Shape::Text),
    ("body", Shape::Text),
    ("time", Shape::Time),
    ("custom", Shape::Map),
    ("kindKey", Shape::Text),
    ("kindLabel", Shape::Text),
];
const CHLOGGEN: Fields = &[
    ("change_type", Shape::Text),
    ("component", Shape::Text),
    ("note", Shape::Text),
    ("issues", Shape::Numbers),
    ("subtext", Shape::Text),
    ("change_logs", Shape::Texts),
    ("user", Shape::Text),
];
const MAP: Fields = &[
    ("pr", Shape::Number),
    ("commit", Shape::Text),
    ("releasenote", Shape::Map),
    ("datafields", Shape::Map),
    ("pr_body", Shape::Text),
];
const NOTE: Fields = &[
    ("text", Shape::Text),
    ("author", Shape::Text),
    ("sigs", Shape::Texts),
    ("kinds", Shape::Texts),
    ("areas", Shape::Texts),
    ("documentation", Shape::List),
    ("feature", Shape::Boolean),
    ("action_required", Shape::Boolean),
    ("do_not_publish", Shape::Boolean),
];

/// A YAML map, with the fields that its tool looks for in it.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub node: &'a Node,
    pub known: Fields,
}

impl Record<'_> {
    pub fn shape_of(&self, key: &str) -> Option<Shape> {
        let field = self.known.iter().find(|(name, _)| *name == key);
        field.map(|&(_, shape)| shape)
    }
}

impl<'a> File<'a> {
    /// The folder of a fragment or a map that parses.
    pub(crate) fn folder(&self) -> Option<&'a Folder> {
        let folder = self.document.location.part.folder()?;
        self.document.fault().is_none().then_some(folder)
    }

    /// The YAML of a changie or chloggen fragment, or each map and its note.
    pub(crate) fn records(&self) -> Vec<Record<'a>> {
        let mut records = Vec::new();
        let documents = self.document.fields().iter();
        for node in documents.filter(|node| !matches!(node.value, Value::Null)) {
            let known = match self.folder().map(|folder| folder.tool) {
                Some(Tool::Changie) => CHANGIE,
                Some(Tool::Chloggen) => CHLOGGEN,
                Some(Tool::Maps) => MAP,
                _ => break,
            };
            records.push(Record { node, known });
            if let Some(node) = node.get("releasenote").filter(|_| known == MAP) {
                records.push(Record { node, known: NOTE });
            }
        }
        records
    }

    /// The kind that a fragment's name or its `kind` gives it.
    pub(crate) fn kind(&self) -> Option<&'a Kind> {
        let folder = self.folder()?;
        if folder.tool != Tool::Changie {
            return Some(folder.read_name(file_name(self.document.path()))?.kind);
        }
        let typed = self.document.fields().first()?.text_of("kind")?;
        let mut kinds = folder.kinds.iter();
        kinds.find(|kind| kind.name == typed || kind.title == typed)
    }

    /// Nothing in its YAML has been filled in.
    pub(crate) fn is_unfilled(&self) -> bool {
        let is_unfilled = |node: &Node| match &node.value {
            Value::Map(pairs) => pairs.iter().all(|pair| pair.value.is_blank()),
            _ => node.is_blank(),
        };
        self.document.fields().iter().all(is_unfilled)
    }

    /// The values that are the text of an entry.
    pub(crate) fn text_values(&self) -> Vec<&'a Node> {
        let keys = self.folder().map_or(&[][..], |it| text_keys(it.tool));
        let mut values = Vec::new();
        for record in self.records() {
            let known = keys.iter().filter(|key| record.shape_of(key).is_some());
            values.extend(known.filter_map(|key| record.node.get(key)));
        }
        values
    }
}

/// What to do about a word that is not one of `names`.
pub(crate) fn advice<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    /// A longer list would bury the message.
    const MOST_LISTED: usize = 12;
    if let Some(name) = crate::text::nearest(typed, names.clone()) {
        return format!("did you mean `{name}`?");
    }
    let mut listed: Vec<String> = (names.take(MOST_LISTED + 1))
        .map(|name| format!("`{name}`"))
        .collect();
    if let Some(surplus) = listed.get_mut(MOST_LISTED) {
        "and others".clone_into(surplus);
    }
    format!("choose from {}", listed.join(", "))
}
