//! A code span or a fence that is never closed.

use crate::lint::prelude::*;

pub struct UnclosedCode;

impl Lint for UnclosedCode {
    fn meta(&self) -> Meta {
        Meta::new(
            "unclosed-code",
            Group::Markup,
            Level::Error,
            include_str!("unclosed_code.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::UnclosedFence) {
            report.at(flaw.span, "this code fence is never closed");
        }
        for flaw in file.changelog.flaws(FlawKind::TextOnFence) {
            let line = file.text(flaw.span.whole_lines(file.text));
            let (indent, after) = (
                &line[..line.len() - line.trim_start().len()],
                flaw.span.trim(file.text),
            );
            let is_trailer = file.text(after).starts_with("([#");
            report
                .at(after, "text after a closing fence keeps it open")
                .help("move the text to the next line")
                .fix(
                    Safety::Safe,
                    is_trailer.then(|| {
                        Edit::replace(
                            Span::new(flaw.span.start(), after.start()),
                            format!("\n{indent}"),
                        )
                    }),
                );
        }
        let mut reported = Span::default();
        for flaw in file.changelog.flaws(FlawKind::StrayBacktick) {
            if flaw.span.start() < reported.end() {
                continue;
            }
            reported = file
                .changelog
                .entry_at(flaw.span)
                .map_or_else(|| flaw.span.whole_lines(file.text), |entry| entry.span);
            let next = file.text[flaw.span.end()..reported.end().max(flaw.span.end())]
                .split_whitespace()
                .take(3)
                .find(|word| word.contains('\''));
            // `this' is an old way of quoting.
            if next.is_none() {
                report
                    .at(flaw.span, "this backtick has no partner")
                    .help("close the code span, or write \\` for a backtick");
            }
        }
    }
}
