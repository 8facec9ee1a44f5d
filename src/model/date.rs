//! A date as it was written, which may be one that never was.

use std::fmt;

use crate::text::Span;

pub(crate) const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Date {
    pub span: Span,
    pub year: i16,
    pub month: i8,
    pub day: i8,
    pub weekday: Option<Span>,
    /// Seconds after midnight.
    pub time: Option<i32>,
    pub zone: Option<Span>,
}

impl Date {
    /// The day in the calendar, if there is one.
    pub fn civil(&self) -> Option<jiff::civil::Date> {
        jiff::civil::Date::new(self.year, self.month, self.day).ok()
    }

    /// Seconds since 1970, for a zone that is `offset` seconds east. With no time, it is noon.
    pub fn instant(&self, offset: i32) -> Option<i64> {
        let midnight = self
            .civil()?
            .duration_since(jiff::civil::date(1970, 1, 1))
            .as_secs();
        Some(midnight + i64::from(self.time.unwrap_or(12 * 3600) - offset))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
