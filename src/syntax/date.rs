//! Dates in headings and stanza headers. Only English names are read, whatever the locale.

use crate::model::{Date, WEEKDAYS};
use crate::text::Span;

pub(super) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The first date in `span`. One such as `03/04/2024`, which has two readings, is not taken.
pub(super) fn find(text: &str, span: Span) -> Option<Date> {
    let is_part = |c: char| c.is_alphanumeric() || c == ':' || c == '+';
    let tokens: Vec<&str> = text[span]
        .split(|c| !is_part(c))
        .filter(|token| !token.is_empty())
        .take(40)
        .collect();
    (0..tokens.len()).find_map(|at| {
        let mut date = numeric(text, &tokens[at..]).or_else(|| named(text, &tokens[at..]))?;
        date.weekday = at
            .checked_sub(1)
            .map(|at| tokens[at])
            .filter(|name| index(&WEEKDAYS, name).is_some())
            .map(|name| Span::of(name, text));
        date.span = date.weekday.unwrap_or(date.span).to(date.span);
        Some(date)
    })
}

/// `2024-03-04` or `2024/3/4`. With dots it may be a version, so it needs two digits throughout.
fn numeric(text: &str, tokens: &[&str]) -> Option<Date> {
    let &[first, month, day, ..] = tokens else {
        return None;
    };
    let day = day.split('T').next()?;
    let span = Span::of(first, text).to(Span::of(day, text));
    let separator = text[span]
        .chars()
        .nth(4)
        .filter(|&c| "-/‐‑–".contains(c) || c == '.' && span.len() == 10)?;
    let is_alone =
        !text[..span.start()].ends_with(['.', 'v']) && text[span].matches(separator).count() == 2;
    is_alone.then_some(Date {
        span,
        year: year(first)?,
        month: small(month)?,
        day: small(day)?,
        ..Date::default()
    })
}

/// `March 4th, 2024`, `4 Mar 2024`, `Mar 4 10:00:00 UTC 2024` or `04 Mar 2024 10:00:00 +0100`.
fn named(text: &str, tokens: &[&str]) -> Option<Date> {
    let &[first, second, ref rest @ ..] = tokens else {
        return None;
    };
    let (month, day) = match index(&MONTHS, first) {
        Some(month) => (month, second),
        None => (index(&MONTHS, second)?, first),
    };
    let day = small(day.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']))?;
    let (written_year, time, zone) = match *rest {
        [time, zone, later, ..] if clock(time).is_some() && year(later).is_some() => {
            (later, Some(time), Some(zone))
        }
        [time, later, ..] if clock(time).is_some() => (later, Some(time), None),
        [year, time, ref zone @ ..] if clock(time).is_some() => {
            (year, Some(time), zone.first().copied())
        }
        [year, ..] => (year, None, None),
        [] => return None,
    };
    // A minus sign is not part of any token.
    let zone = zone.map(|zone| Span::of(zone, text));
    let zone = zone.map(|zone| {
        Span::new(
            zone.start() - usize::from(text[..zone.start()].ends_with('-')),
            zone.end(),
        )
    });
    let ends = [
        Some(Span::of(written_year, text)),
        time.map(|time| Span::of(time, text)),
        zone,
    ];
    Some(Date {
        span: Span::of(first, text).to(ends.into_iter().flatten().max()?),
        year: year(written_year)?,
        month: month as i8 + 1,
        day,
        weekday: None,
        time: time.and_then(clock),
        zone,
    })
}

/// Which of `names` is written, in full or cut to three letters or more.
pub(super) fn index(names: &[&str], written: &str) -> Option<usize> {
    let starts = |name: &&str| {
        name.get(..written.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(written))
    };
    names.iter().position(starts).filter(|_| written.len() >= 3)
}

fn year(token: &str) -> Option<i16> {
    token
        .parse()
        .ok()
        .filter(|year| token.len() == 4 && *year >= 1000)
}

fn small(token: &str) -> Option<i8> {
    token.parse().ok().filter(|_| token.len() <= 2)
}

fn clock(token: &str) -> Option<i32> {
    let parts: Option<Vec<i8>> = token.split(':').map(small).collect();
    match parts?[..] {
        [hour, minute] => Some(i32::from(hour) * 3600 + i32::from(minute) * 60),
        [hour, minute, second] => {
            Some(i32::from(hour) * 3600 + i32::from(minute) * 60 + i32::from(second))
        }
        _ => None,
    }
}
