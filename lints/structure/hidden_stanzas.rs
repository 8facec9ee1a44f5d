//! A line at which dpkg or rpm stops reading, which hides every older stanza.

use crate::lint::prelude::*;

pub struct HiddenStanzas;

impl Lint for HiddenStanzas {
    fn meta(&self) -> Meta {
        Meta::new(
            "hidden-stanzas",
            Group::Structure,
            Level::Error,
            include_str!("hidden_stanzas.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let (message, help) = match file.syntax() {
            Syntax::Rpm => (
                "rpm takes this for a new section, and ends the changelog here",
                "write `%%`",
            ),
            _ => (
                "dpkg stops reading here, and misses every stanza below",
                "remove the line, indent it, or make it a whole header",
            ),
        };
        for flaw in file.changelog.flaws(FlawKind::HiddenStanzas) {
            report.at(flaw.span, message).help(help);
        }
    }
}
