//! The same entry twice in one release.

use crate::analysis::beside::Beside;
use crate::analysis::repeats::Likeness;
use crate::lint::prelude::*;

pub struct DuplicateEntry;

impl Lint for DuplicateEntry {
    fn meta(&self) -> Meta {
        Meta::new(
            "duplicate-entry",
            Group::Duplicate,
            Level::Error,
            include_str!("duplicate_entry.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for repeat in file.repeats() {
            if repeat.likeness != Likeness::Same || !repeat.cites_the_same {
                continue;
            }
            let copy = repeat.entry;
            let finding = report.at(copy.span, "this entry is already in the release");
            finding.label(repeat.first.span, "the first copy");
            if !repeat.is_in_same_section {
                finding.help("keep the copy that is in the right section");
            } else if Beside::of(file.text, copy.span).starts_line() {
                let loses_nothing = spelling(file, copy) == spelling(file, repeat.first);
                let removal = Edit::delete_lines(file.text, copy.span);
                finding
                    .help("remove this copy")
                    .fix(Safety::safe_if(loses_nothing), [removal]);
            }
        }
    }
}

/// All that could tell two copies apart: `-v` is not `-V`, though `Fixed.` is `fixed`.
fn spelling(file: &File, entry: &Entry) -> String {
    let lead = entry.lead.map_or("", |lead| file.text(lead));
    let said = file.text(entry.text).trim_end_matches('.');
    let (initial, rest) = said.split_at(said.ceil_char_boundary(1));
    let tail = file.text(Span::new(entry.text.end(), entry.span.end()));
    let whole = [lead, &initial.to_lowercase(), rest, tail].concat();
    whole.replace(|c: char| c == '`' || c.is_whitespace(), "")
}
