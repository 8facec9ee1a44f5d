//! `Closes #N`, which closes no bug without its colon.

use crate::model::{Changelog, Flaw, FlawKind, Tracker};
use crate::text::Span;

/// Debian's bugs passed this number in 2001, and few other trackers have reached it.
const LOWEST_LIKELY_BUG: u64 = 100_000;

pub(super) fn find_missing_colons(text: &str, changelog: &mut Changelog) {
    let nested = nested_parts(changelog);
    let references = changelog.references.iter();
    for bug in references.filter(|cited| cited.tracker == Tracker::Bugs) {
        let before = text[..bug.span.start()].trim_end();
        let lead = before.trim_end_matches(char::is_alphabetic);
        let word = &before[lead.len()..];
        if !word.eq_ignore_ascii_case("closes") {
            continue;
        }
        let is_in_sentence = word == "closes" && lead.trim_end().ends_with(char::is_alphabetic);
        let goes_on = text[bug.span.end()..]
            .trim_start()
            .starts_with(char::is_lowercase);
        let is_low = bug.number.is_some_and(|number| number < LOWEST_LIKELY_BUG);
        let is_nested = bug.span.enclosing(&nested, |part| *part).is_some();
        // Either of these is about a bug in another tracker, such as upstream's.
        let is_narrated = is_in_sentence && goes_on;
        let is_quoted = is_nested && is_low;
        if is_narrated || is_quoted {
            continue;
        }
        // As in `LP: closes #N` and `closes #N partially`.
        let is_qualified = goes_on || lead.trim_end().ends_with(':');
        let may_be_foreign = is_in_sentence || is_qualified || is_nested || is_low;
        let span = Span::of(word, text);
        let flaw = Flaw::new(FlawKind::ClosesWithoutColon { may_be_foreign }, span);
        changelog.flaws.push(flaw.replaced_by(format!("{word}:")));
    }
}

/// The part of each entry from its first sub-bullet on, which often quotes upstream's changelog.
fn nested_parts(changelog: &Changelog) -> Vec<Span> {
    let nested = changelog.entries().filter_map(|entry| {
        let first = entry.lines.iter().find(|line| line.kind.is_bullet())?;
        Some(first.span.to(entry.span))
    });
    nested.collect()
}
