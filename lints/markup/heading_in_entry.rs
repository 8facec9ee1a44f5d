//! An entry that starts with `# `, and so renders as a title.

use crate::lint::prelude::*;

pub struct HeadingInEntry;

impl Lint for HeadingInEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "heading-in-entry",
            Group::Markup,
            Level::Warning,
            include_str!("heading_in_entry.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::HeadingInEntry) {
            report
                .at(flaw.span, "this entry is rendered as a heading")
                .help("say what changed, and put a pasted command in a code block");
        }
    }
}
