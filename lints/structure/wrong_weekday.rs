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
            let written = file.text(span);
            let right = WEEKDAYS[civil.weekday().to_monday_zero_offset() as usize];
            let short = &right[.."Mon".len()];
            if written[..short.len()].eq_ignore_ascii_case(short) {
                continue;
            }
            let spelt = if written.len() > "Thurs".len() {
                right
            } else {
                short
            };
            // The packaging tools go by the date. In a heading, the weekday may be the true one.
            let safety = Safety::safe_if(file.syntax().is_package());
            report
                .at(span, format!("{date} was a {right}"))
                .help(format!("write `{spelt}`"))
                .replace_with(safety, spelt)
                .effect(Effect::Date);
        }
    }
}
