//! A `changelint:` comment that names no known action or rule.

use crate::lint::prelude::*;
use crate::text::nearest;

pub struct UnknownDirective;

impl Lint for UnknownDirective {
    fn meta(&self) -> Meta {
        Meta::new(
            "unknown-directive",
            Group::Markup,
            Level::Error,
            include_str!("unknown_directive.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let names = file
            .workspace
            .rule_names_of(&file.document.location.project);
        let rules: Vec<&str> = names.iter().chain(["fmt"]).collect();
        for directive in &file.changelog.directives {
            let names = directive
                .rules
                .iter()
                .map(|&name| (name, "rule", rules.as_slice()));
            for (span, what, known) in
                std::iter::once((directive.verb, "action", &["ignore", "off", "on"][..]))
                    .chain(names)
            {
                let written = file.text(span);
                if !known.contains(&written) {
                    let finding = report.at(span, format!("unknown {what} `{written}`"));
                    match nearest(written, known.iter().copied()) {
                        Some(near) => finding.help(format!("did you mean `{near}`?")),
                        None => finding.help(
                            "write `ignore`, `off` or `on`, then any names from `changelint rules`",
                        ),
                    };
                }
            }
        }
    }
}
