//! An entry that tells a reader nothing, such as "Fix bug".

use crate::analysis::sentence;
use crate::lint::prelude::*;
use crate::text::words;

pub struct VagueEntry;

impl Lint for VagueEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "vague-entry",
            Group::Style,
            Level::Warning,
            include_str!("vague_entry.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let least = file.settings.style.min_words.unwrap_or(1);
        for entry in file.changes() {
            if !entry.lines.is_empty() || sentence::is_placeholder(file.text, entry) {
                continue;
            }
            let said = || words(file.text(entry.text));
            let is_short = said().take(least).count() < least;
            if is_short || said().all(sentence::is_vague) {
                report
                    .at(entry.text, "this entry does not say what changed")
                    .help("name the part, and what a user will notice");
            }
        }
    }
}
