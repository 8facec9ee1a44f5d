//! A line of an entry that falls out of it when rendered.

use crate::lint::prelude::*;

pub struct StrandedContinuation;

impl Lint for StrandedContinuation {
    fn meta(&self) -> Meta {
        Meta::new(
            "stranded-continuation",
            Group::Markup,
            Level::Warning,
            include_str!("stranded_continuation.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let help = if file.syntax() == Syntax::Rst {
            "indent it as far as the entry's text"
        } else {
            "indent it as far as the entry's text, or run `changelint fmt`"
        };
        for flaw in file.changelog.flaws(FlawKind::Stranded) {
            report
                .at(flaw.span, "this line is rendered outside its entry")
                .help(help);
        }
    }
}
