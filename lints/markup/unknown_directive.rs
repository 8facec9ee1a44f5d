//! A `changelint:` comment that names no known action or rule.

use crate::lint::prelude::*;
use crate::text::nearest;

const ACTIONS: [&str; 3] = ["ignore", "off", "on"];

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
        let project = &file.document.location.project;
        let names = file.workspace.rule_names_of(project);
        let rules: Vec<&str> = names.iter().chain(["fmt"]).collect();
        for directive in &file.changelog.directives {
            check_word(file, directive.verb, "action", &ACTIONS, report);
            for &name in &directive.rules {
                check_word(file, name, "rule", &rules, report);
            }
        }
    }
}

fn check_word(file: &File, word: Span, what: &str, known: &[&str], report: &mut Report) {
    let written = file.text(word);
    if known.contains(&written) {
        return;
    }
    let help = match nearest(written, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "write `ignore`, `off` or `on`, then any names from `changelint rules`".to_owned(),
    };
    report
        .at(word, format!("unknown {what} `{written}`"))
        .help(help);
}
