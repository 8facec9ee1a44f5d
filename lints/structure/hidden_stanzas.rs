//! A stray word in column 1 of a Debian changelog, which hides every older stanza.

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
        for flaw in file.changelog.flaws(FlawKind::HiddenStanzas) {
            report
                .at(
                    flaw.span,
                    "dpkg stops reading here, and misses every stanza below",
                )
                .help("remove the word, or indent it");
        }
    }
}
