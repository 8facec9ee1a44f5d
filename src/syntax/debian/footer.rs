//! The footer of a Debian stanza: ` -- Name <address>  Mon, 04 Mar 2024 10:00:00 +0000`.

use crate::model::{Flaw, FooterFault, Release, WEEKDAYS};
use crate::syntax::date::{self, MONTHS, is_abbreviation};
use crate::text::Span;

/// Whether `line` was meant as a footer, even with the wrong indent.
pub(super) fn is_meant(line: &str) -> bool {
    let has_address_and_time = ['<', '@', ':'].iter().all(|&sign| line.contains(sign));
    let is_misplaced = line.trim_start().starts_with("--") && has_address_and_time;
    line.starts_with(" --") || is_misplaced
}

/// Fills in the author and the date, and says what dpkg would object to.
pub(super) fn read(text: &str, line: Span, stanza: &mut Release) -> Option<Flaw> {
    let Some(author) = author(&text[line]).map(|author| Span::of(author, text)) else {
        stanza.date = date::find(text, line);
        return Some(Flaw::footer(FooterFault::NoAddress, line));
    };
    let stamp = Span::new(author.end(), line.end()).trim(text);
    stanza.author = Some(author);
    stanza.date = date::find(text, stamp);
    if stanza.date.is_none() || !is_in_dpkgs_form(&text[stamp]) {
        let span = if stamp.is_empty() { line } else { stamp };
        return Some(Flaw::footer(FooterFault::DateForm, span));
    }
    let right = format!(" -- {}  {}", &text[author], &text[stamp]);
    (right != text[line]).then(|| Flaw::footer(FooterFault::Spacing, line).replaced_by(right))
}

fn author(line: &str) -> Option<&str> {
    let signed = line.trim_start_matches([' ', '\t', '-']);
    let author = &signed[..=signed.rfind('>')?];
    author.contains(" <").then_some(author)
}

fn is_in_dpkgs_form(stamp: &str) -> bool {
    let (weekday, after_weekday) = stamp.split_once(',').unwrap_or(("Mon", stamp));
    let fields: Vec<&str> = after_weekday.split_whitespace().collect();
    let [day, month, _year, time, zone] = fields[..] else {
        return false;
    };
    let offset = zone.strip_prefix(['+', '-']).unwrap_or_default();
    is_abbreviation(&WEEKDAYS, weekday)
        && day.parse::<u8>().is_ok()
        && is_abbreviation(&MONTHS, month)
        && date::is_full_time(time)
        && time.split(':').skip(1).all(|part| part.len() == 2)
        && offset.len() == "0000".len()
        && offset.parse::<u16>().is_ok()
}
