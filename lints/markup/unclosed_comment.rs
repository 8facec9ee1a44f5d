//! An HTML comment that is never closed.

use crate::lint::prelude::*;

pub struct UnclosedComment;

impl Lint for UnclosedComment {
    fn meta(&self) -> Meta {
        Meta::new(
            "unclosed-comment",
            Group::Markup,
            Level::Error,
            include_str!("unclosed_comment.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::UnclosedComment) {
            report
                .at(
                    flaw.span,
                    "this comment is never closed, and hides what follows it",
                )
                .help("end it with `-->`");
        }
    }
}
