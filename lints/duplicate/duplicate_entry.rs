//! The same entry twice in one release.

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
        for repeat in file
            .repeats()
            .iter()
            .filter(|repeat| repeat.likeness == Likeness::Same && repeat.cites_the_same)
        {
            let finding = report.at(repeat.entry.span, "this entry is already in the release");
            finding.label(repeat.first.span, "the first copy");
            if !repeat.is_in_same_section {
                finding.help("keep the copy that is in the right section");
            } else if file.text[..repeat.entry.span.start()]
                .trim_end_matches([' ', '\t'])
                .ends_with('\n')
            {
                let loses_nothing = spelling(file, repeat.entry) == spelling(file, repeat.first);
                finding.help("remove this copy").fix(
                    Safety::safe_if(loses_nothing),
                    [Edit::delete_lines(file.text, repeat.entry.span)],
                );
            }
        }
    }
}

/// All that could tell two copies apart: `-v` is not `-V`, though `Fixed.` is `fixed`.
fn spelling(file: &File, entry: &Entry) -> String {
    let said = file.text(entry.text).trim_end_matches('.');
    let (first, rest) = said.split_at(said.ceil_char_boundary(1));
    let lead = entry.lead.map_or("", |lead| file.text(lead));
    let whole = [
        lead,
        &first.to_lowercase(),
        rest,
        &file.text[entry.text.end()..entry.span.end()],
    ]
    .concat();
    whole.replace(|c: char| c == '`' || c.is_whitespace(), "")
}
