//! The header of an RPM stanza: `* Mon Mar 04 2024 Name <address> - 1.0-1`.

use std::ops::Range;

use crate::model::{Date, DayOrder, Edit, Flaw, HeaderFault, Release, WEEKDAYS};
use crate::syntax::date::{self, MONTHS, is_abbreviation};
use crate::text::Span;

/// The years that rpm accepts.
const YEARS: Range<i16> = 1990..3000;

/// The weekday, the month, the day and the year.
const DATE_FIELDS: usize = 4;

/// The stanza that `line` opens, whose header ends at `end`.
pub(super) fn stanza(text: &str, line: Span, end: usize) -> Release {
    let date = date(text, line);
    let signed = date.map(|date| signature(text, Span::new(date.span.end(), end)));
    let (author, version) = signed.unwrap_or_default();
    let next_line = line.whole_lines(text).end();
    Release {
        span: line,
        heading: Some(Span::new(line.start(), end).trim(text)),
        body: Span::at(if end < line.end() { end } else { next_line }),
        date,
        author,
        version,
        ..Release::default()
    }
}

/// The date that follows the `*` of a header.
pub(super) fn date(text: &str, line: Span) -> Option<Date> {
    let after_star = text[line].strip_prefix('*')?.trim_start();
    let mut date = date::find(text, line)?;
    let is_first = date.span.start() == Span::of(after_star, text).start();
    if !is_first || date.order == Some(DayOrder::Unsettled) {
        return None;
    }
    // What looks like a time or a zone after the year is the packager's name to rpm.
    let year = date.year.to_string();
    let up_to_year = date.span.part(0, text[date.span].find(&year)? + year.len());
    let is_zone_before_year = date.zone.is_some_and(|zone| up_to_year.contains(zone.span));
    if !is_zone_before_year && text[up_to_year.end()..date.span.end()].contains(':') {
        date.span = up_to_year;
        date.time = None;
        date.zone = None;
    }
    Some(date)
}

/// The packager and the version in `Name <address> - 1.0-1`.
fn signature(text: &str, span: Span) -> (Option<Span>, Option<Span>) {
    let after_address = text[span].rsplit('>').next().unwrap_or_default();
    let version = after_address
        .split_whitespace()
        .map(|word| word.trim_start_matches('-'))
        .find(|word| is_version(word))
        .map(|word| Span::of(word, text));
    let name = &text[span.start()..version.map_or(span.end(), Span::start)];
    let name = name.trim_end_matches([' ', '\t', '-']).trim_start();
    ((!name.is_empty()).then(|| Span::of(name, text)), version)
}

fn is_version(word: &str) -> bool {
    let number = word.trim_start_matches('v');
    number.starts_with(|c: char| c.is_ascii_digit()) && !word.contains('@')
}

/// Whether a macro writes the date, or a part of it, when the package is built.
pub(super) fn has_macro_for_date(text: &str, stanza: &Release) -> bool {
    let header = stanza.heading.map_or("", |heading| &text[heading]);
    let mut fields = header
        .trim_start_matches('*')
        .split_whitespace()
        .take(DATE_FIELDS);
    stanza.date.is_none() && fields.any(|field| field.starts_with('%'))
}

/// What rpm would object to in a stanza's header.
pub(super) fn flaw(text: &str, stanza: &Release) -> Option<Flaw> {
    let heading = stanza.heading?;
    let Some(date) = stanza.date else {
        let flaw = Flaw::header(HeaderFault::RpmNoDate, heading);
        return (!has_macro_for_date(text, stanza)).then_some(flaw);
    };
    // To rpm, the comma of `2024,` is part of the year.
    let attached = text[date.span.end()..heading.end()]
        .split(char::is_whitespace)
        .next()?;
    let written = date.span.part(0, date.span.len() + attached.len());
    if !attached.is_empty() || !is_in_rpms_form(&text[date.span]) {
        if date.time.is_some() {
            return Some(Flaw::header(HeaderFault::RpmTimeForm, written));
        }
        // With neither a weekday nor an address, the line may be an entry that starts with a date.
        let is_header = date.weekday.is_some() || text[heading].contains('@');
        let day = date
            .civil()
            .filter(|_| is_header && matches!(attached, "" | ","));
        let right = day.map(|day| Edit::replace(written, day.strftime("%a %b %d %Y").to_string()));
        return Some(Flaw::header(HeaderFault::RpmDateForm, written).mended_by(right));
    }
    if !YEARS.contains(&date.year) {
        return Some(Flaw::header(HeaderFault::RpmYear, date.span));
    }
    let has_name = date.span.end() < heading.end();
    (!has_name).then(|| Flaw::header(HeaderFault::RpmNoName, heading))
}

/// `Mon Mar 04 2024`, or `Mon Mar 04 10:00:00 UTC 2024`.
fn is_in_rpms_form(date: &str) -> bool {
    let fields: Vec<&str> = date.split_whitespace().collect();
    let (weekday, month, day) = match fields[..] {
        [weekday, month, day, _year] => (weekday, month, day),
        [weekday, month, day, time, _zone, _year] if date::is_full_time(time) => {
            (weekday, month, day)
        }
        _ => return false,
    };
    is_abbreviation(&WEEKDAYS, weekday)
        && is_abbreviation(&MONTHS, month)
        && day.parse::<u8>().is_ok()
}
