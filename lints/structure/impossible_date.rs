//! A release date that is not in the calendar.

use crate::lint::prelude::*;

pub struct ImpossibleDate;

impl Lint for ImpossibleDate {
    fn meta(&self) -> Meta {
        Meta::new(
            "impossible-date",
            Group::Structure,
            Level::Error,
            include_str!("impossible_date.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for date in file.releases().iter().filter_map(|release| release.date) {
            if date.civil().is_none() {
                let message = format!("there is no such date as `{}`", file.text(date.span));
                report.at(date.span, message);
            }
        }
    }
}
