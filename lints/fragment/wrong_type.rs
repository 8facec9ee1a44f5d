//! A value that is not the kind of thing that its tool reads there.

use crate::lint::fields::Shape;
use crate::lint::prelude::*;
use crate::model::fragments::Tool;
use crate::syntax::yaml::{Node, Value};

pub struct WrongType;

impl Lint for WrongType {
    fn meta(&self) -> Meta {
        Meta::new(
            "wrong-type",
            Group::Fragment,
            Level::Error,
            include_str!("wrong_type.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_changeset = file
            .folder()
            .is_some_and(|folder| folder.tool == Tool::Changesets);
        for node in file
            .document
            .fields()
            .iter()
            .filter(|node| !fits(node, Shape::Map))
        {
            let form = if is_changeset {
                "\"package\": patch"
            } else {
                "key: value"
            };
            report.at(
                node.span.as_field(),
                format!("this has to be lines of `{form}`"),
            );
        }
        for record in file.records() {
            for pair in record.node.pairs() {
                let shape = record.shape_of(pair.name());
                if let Some(shape) = shape.filter(|&shape| !fits(&pair.value, shape)) {
                    let message = format!("`{}` has to be {}", pair.name(), description(shape));
                    report.at(pair.key.span.as_field(), message);
                }
            }
        }
    }
}

fn fits(node: &Node, shape: Shape) -> bool {
    let holds = |inner| node.items().iter().all(|item| fits(item, inner));
    match (&node.value, shape) {
        (Value::Null | Value::Alias, _)
        | (Value::Scalar(..), Shape::Text)
        | (Value::List(_), Shape::List)
        | (Value::Map(_), Shape::Map) => true,
        (Value::Scalar(..), Shape::Number) => node.number().is_some(),
        (Value::Scalar(..), Shape::Boolean) => node.boolean().is_some(),
        (Value::Scalar(time, _), Shape::Time) => {
            regex::regex!(r"^[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}($|[Tt ][0-9])").is_match(time)
        }
        (Value::List(_), Shape::Texts) => holds(Shape::Text),
        (Value::List(_), Shape::Numbers) => holds(Shape::Number),
        _ => false,
    }
}

fn description(shape: Shape) -> &'static str {
    match shape {
        Shape::Text => "a text; put it in quotes",
        Shape::Number => "a number, with no quotes",
        Shape::Boolean => "`true` or `false`",
        Shape::Time => "a time, such as `2024-03-04T10:00:00Z`",
        Shape::Texts => "a list of names, such as `[one, two]`",
        Shape::Numbers => "a list of numbers, such as `[12, 34]`",
        Shape::List => "a list",
        Shape::Map => "lines of `key: value`",
    }
}
