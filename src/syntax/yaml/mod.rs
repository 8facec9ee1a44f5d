//! YAML as a tree whose every node has its place in the file.

mod align;
mod shifted;
mod write;

use rustc_hash::FxHashSet;
use saphyr_parser::{Event, Parser, ScalarStyle};

pub(super) use self::align::{Run, align};
use self::shifted::Shifted;
pub(super) use self::write::{encode, reads_as, requote};
pub(crate) use self::write::{literal, replacing, scalar};
use super::MAX_DEPTH;
use crate::model::fragments::Fault;
use crate::text::Span;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Only the start is certain for a list, a map and a block of text.
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Scalar(String, Style),
    List(Vec<Node>),
    Map(Vec<Pair>),
    /// It repeats a value from elsewhere, which is not followed.
    Alias,
}

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub key: Node,
    pub value: Node,
}

/// How a text is written in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// As it is, outside any YAML.
    Raw,
    Plain,
    Single,
    Double,
    Literal,
    Folded,
}

impl Style {
    pub fn is_block(self) -> bool {
        matches!(self, Self::Literal | Self::Folded)
    }
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn pairs(&self) -> &[Pair] {
        match &self.value {
            Value::Map(pairs) => pairs,
            _ => &[],
        }
    }

    pub fn pair(&self, key: &str) -> Option<&Pair> {
        self.pairs().iter().find(|pair| pair.name() == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.pair(key).map(|pair| &pair.value)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// The texts in the list under `key`.
    pub fn texts_of(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        let items = self.get(key).map_or(&[][..], Node::items);
        items.iter().filter_map(Node::text)
    }

    /// Go's reader, which the tools here use, takes the words of YAML 1.1 for a boolean too.
    pub fn boolean(&self) -> Option<bool> {
        let Value::Scalar(text, style) = &self.value else {
            return None;
        };
        match text.to_lowercase().as_str() {
            "true" if *style == Style::Plain => Some(true),
            "false" if *style == Style::Plain => Some(false),
            "yes" | "y" | "on" => Some(true),
            "no" | "n" | "off" => Some(false),
            _ => None,
        }
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key).and_then(Node::boolean) == Some(true)
    }

    pub fn number(&self) -> Option<u64> {
        match &self.value {
            Value::Scalar(text, Style::Plain) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        match &self.value {
            Value::Null => true,
            Value::Scalar(text, _) => text.trim().is_empty(),
            Value::List(items) => items.is_empty(),
            Value::Map(pairs) => pairs.is_empty(),
            Value::Alias => false,
        }
    }

    /// Adds each key and each value that holds no other to `leaves`, with its depth.
    pub fn add_leaves<'a>(&'a self, depth: usize, leaves: &mut Vec<(usize, &'a Node)>) {
        let halves = self.pairs().iter().flat_map(|it| [&it.key, &it.value]);
        for inner in self.items().iter().chain(halves) {
            inner.add_leaves(depth + 1, leaves);
        }
        if self.items().is_empty() && self.pairs().is_empty() {
            leaves.push((depth, self));
        }
    }
}

impl Pair {
    pub fn name(&self) -> &str {
        self.key.text().unwrap_or_default()
    }
}

/// The documents in the `part` of `text`.
pub(crate) fn read(text: &str, part: Span) -> Result<Vec<Node>, Fault> {
    let mut shifted = Shifted::default();
    loop {
        let (input, starts) = shifted.apply(text, part);
        match parse(&input, &starts) {
            Err(fault) if shifted.forgives(&fault, text, part) => {}
            result => return result,
        }
    }
}

/// The parser counts characters. `starts` has the offset of each in the file, and of the end.
fn parse(input: &str, starts: &[u32]) -> Result<Vec<Node>, Fault> {
    let offset = |index: usize| starts[index.min(starts.len() - 1)] as usize;
    let mut documents = Vec::new();
    let mut open: Vec<(Span, Vec<Node>)> = Vec::new();
    for event in Parser::new_from_str(input) {
        let (event, place) = event.map_err(|error| Fault {
            span: Span::at(offset(error.marker().index())),
            cause: error.info().to_owned(),
        })?;
        let mut span = Span::new(offset(place.start.index()), offset(place.end.index()));
        let value = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                if open.len() == MAX_DEPTH {
                    let cause = format!("it is nested more than {MAX_DEPTH} deep");
                    return Err(Fault { span, cause });
                }
                open.push((span, Vec::new()));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (start, nodes) = open.pop().unwrap_or_default();
                span = start;
                match event {
                    Event::SequenceEnd => Value::List(nodes),
                    _ => Value::Map(paired(nodes)?),
                }
            }
            Event::Scalar(value, style, ..) => scalar_value(value.into_owned(), style),
            Event::Alias(_) => Value::Alias,
            _ => continue,
        };
        let siblings = open.last_mut().map_or(&mut documents, |(_, nodes)| nodes);
        siblings.push(Node { span, value });
    }
    Ok(documents)
}

fn scalar_value(text: String, style: ScalarStyle) -> Value {
    let is_null = matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL");
    let style = match style {
        ScalarStyle::Plain if is_null => return Value::Null,
        ScalarStyle::Plain => Style::Plain,
        ScalarStyle::SingleQuoted => Style::Single,
        ScalarStyle::DoubleQuoted => Style::Double,
        ScalarStyle::Literal => Style::Literal,
        ScalarStyle::Folded => Style::Folded,
    };
    Value::Scalar(text, style)
}

/// The tools refuse a key that is there twice.
fn paired(nodes: Vec<Node>) -> Result<Vec<Pair>, Fault> {
    let (mut pairs, mut seen) = (Vec::new(), FxHashSet::default());
    let mut nodes = nodes.into_iter();
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        if let Some(name) = key.text().filter(|&name| !seen.insert(name.to_owned())) {
            return Err(Fault {
                span: key.span,
                cause: format!("the key `{name}` is there twice"),
            });
        }
        pairs.push(Pair { key, value });
    }
    Ok(pairs)
}

/// How many characters stand before `offset` on its line.
pub(crate) fn column(text: &str, offset: usize) -> usize {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    line.chars().count()
}
