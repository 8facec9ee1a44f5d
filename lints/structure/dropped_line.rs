//! A line of a spec's changelog that starts with `#`, which rpm drops as a comment.

use crate::lint::prelude::*;

pub struct DroppedLine;

impl Lint for DroppedLine {
    fn meta(&self) -> Meta {
        Meta::new(
            "dropped-line",
            Group::Structure,
            Level::Error,
            include_str!("dropped_line.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for flaw in file.changelog.flaws(FlawKind::Comment) {
            let Some(entry) = file.changelog.entry_at(flaw.span) else {
                continue;
            };
            let before = &file.text[..flaw.span.start()];
            let gap = Span::new(before.trim_end().len(), flaw.span.start());
            let is_number = file.text(flaw.span)[1..].starts_with(|c: char| c.is_ascii_digit());
            let follows_text =
                entry.span.start() < flaw.span.start() && file.text(gap).matches('\n').count() == 1;
            // Set apart in column 1, it is a comment by intent.
            if is_number || follows_text || !before.ends_with('\n') {
                report
                    .at(flaw.span, "rpm drops this line as a comment")
                    .help("start the line with something other than `#`")
                    .fix(
                        Safety::Safe,
                        (is_number && follows_text).then(|| Edit::replace(gap, " ")),
                    );
            }
        }
    }
}
