//! A text that YAML ends early, because it takes the rest of the line for a comment.

use crate::lint::prelude::*;
use crate::syntax::yaml::{self, Style, Value};

pub struct CutText;

impl Lint for CutText {
    fn meta(&self) -> Meta {
        Meta::new(
            "cut-text",
            Group::Fragment,
            Level::Error,
            include_str!("cut_text.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let text = file.document.file().text();
        for node in file.text_values() {
            let Value::Scalar(said, Style::Plain) = &node.value else {
                continue;
            };
            let rest = text[node.span.end()..]
                .lines()
                .next()
                .unwrap_or_default()
                .trim_end();
            // A comment that is meant has a space after its sign, and a reference has a number.
            let after_sign = rest.trim_start().strip_prefix('#');
            if !after_sign.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit())) {
                continue;
            }
            let lost = Span::of(rest.trim_start(), text);
            let quoted = yaml::scalar(&format!("{said}{rest}"));
            report
                .at(
                    lost.as_field(),
                    "YAML reads this as a comment, so it is lost",
                )
                .help("put the text in quotes")
                .fix(
                    Safety::Unsafe,
                    [Edit::replace(node.span.to(lost).as_field(), quoted)],
                );
        }
    }
}
