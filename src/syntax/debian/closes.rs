//! `Closes #N`, which closes no bug without its colon.

use crate::model::{Changelog, Flaw, FlawKind, Tracker};
use crate::text::Span;

pub(super) fn find_missing_colons(text: &str, changelog: &mut Changelog) {
    let references = changelog.references.iter();
    for bug in references.filter(|cited| cited.tracker == Tracker::Bugs) {
        let before = text[..bug.span.start()].trim_end();
        let lead = before.trim_end_matches(char::is_alphabetic);
        let word = &before[lead.len()..];
        if !word.eq_ignore_ascii_case("closes") {
            continue;
        }
        // In the middle of a sentence, it may be about a bug in another tracker.
        let may_be_foreign = word == "closes" && lead.trim_end().ends_with(char::is_alphabetic);
        let after = text[bug.span.end()..].trim_start();
        if may_be_foreign && after.starts_with(char::is_lowercase) {
            continue;
        }
        let span = Span::of(word, text);
        let flaw = Flaw::new(FlawKind::ClosesWithoutColon { may_be_foreign }, span);
        changelog.flaws.push(flaw.replaced_by(format!("{word}:")));
    }
}
