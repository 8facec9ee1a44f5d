//! An entry with no SIG tag.

use crate::lint::prelude::*;

pub struct MissingSigTag;

impl Lint for MissingSigTag {
    fn meta(&self) -> Meta {
        Meta::new(
            "missing-sig-tag",
            Group::Sig,
            Level::Warning,
            include_str!("missing_sig_tag.md"),
        )
        .off_by_default()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_tagged = |entry: &&Entry| entry.trailers.iter().any(|trailer| trailer.tag.is_some());
        for entry in file
            .changes()
            .filter(|entry| file.syntax() == Syntax::Markdown && !is_tagged(entry))
        {
            report
                .at(entry.span, "this entry has no SIG tag")
                .help("end it with `[SIG Name]`");
        }
    }
}
