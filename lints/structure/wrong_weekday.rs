//! A date whose weekday is wrong.

use crate::lint::prelude::*;

pub struct WrongWeekday;

impl Lint for WrongWeekday {
    fn meta(&self) -> Meta {
        Meta::new(
            "wrong-weekday",
            Group::Structure,
            Level::Warning,
            include_str!("wrong_weekday.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for date in file.releases().iter().filter_map(|release| release.date) {
            let (Some(span), Some(civil)) = (date.weekday, date.civil()) else {
                continue;
            };
            let (written, right) = (
                file.text(span),
                WEEKDAYS[civil.weekday().to_monday_zero_offset() as usize],
            );
            if !written[..3].eq_ignore_ascii_case(&right[..3]) {
                let spelt = if written.len() > 5 {
                    right
                } else {
                    &right[..3]
                };
                report
                    .at(span, format!("{date} was a {right}"))
                    .help(format!("write `{spelt}`"))
                    .replace_with(Safety::Safe, spelt);
            }
        }
    }
}
