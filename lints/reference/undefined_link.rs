//! A reference-style link with no definition, which renders as text in brackets.

use crate::lint::prelude::*;

pub struct UndefinedLink;

impl Lint for UndefinedLink {
    fn meta(&self) -> Meta {
        Meta::new(
            "undefined-link",
            Group::Reference,
            Level::Error,
            include_str!("undefined_link.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let undefined = || file.changelog.flaws(FlawKind::UndefinedLink);
        let is_habit = |sign: &str| {
            let defined = file
                .changelog
                .definition_uses
                .iter()
                .filter(|(used, _)| file.text(*used).starts_with(sign))
                .count();
            defined > 0
                && defined
                    >= undefined()
                        .filter(|flaw| file.text(flaw.span).starts_with(sign))
                        .count()
        };
        let habits: Vec<&str> = ["[#", "[@"]
            .into_iter()
            .filter(|sign| is_habit(sign))
            .collect();
        let mut spans: Vec<Span> = undefined()
            .filter(|flaw| {
                let (before, written, after) = (
                    &file.text[..flaw.span.start()],
                    file.text(flaw.span),
                    &file.text[flaw.span.end()..],
                );
                // `matrix[i][j]` and `[scope][area]` are no links.
                let is_phrase = written.split("][").next().is_some_and(|shown| {
                    shown.contains([' ', '`']) && shown.contains(char::is_lowercase)
                });
                let is_link = (written.contains("][") || after.starts_with("[]"))
                    && (is_phrase || written.starts_with("[#") || written.starts_with("[@"));
                let is_apart = !before.ends_with(|c: char| c.is_alphanumeric() || c == ']')
                    && !after.starts_with('(')
                    && !after.starts_with(" (http");
                is_apart && (is_link || habits.iter().any(|sign| written.starts_with(sign)))
            })
            .map(|flaw| flaw.span)
            .collect();
        spans.sort();
        spans.dedup_by(|next, kept| kept.overlaps(*next));
        for span in spans {
            let label = file
                .text(span)
                .trim_end_matches("[]")
                .rsplit('[')
                .next()
                .unwrap_or_default();
            report
                .at(span, format!("`[{label}` is not defined"))
                .help(format!("add a line `[{label}: URL`"));
        }
    }
}
