//! A trailer that is cut off, has a link that does not render, or has lost a parenthesis or an `@`.

use crate::lint::prelude::*;
use crate::syntax::trailer::print;

pub struct BrokenTrailer;

impl Lint for BrokenTrailer {
    fn meta(&self) -> Meta {
        Meta::new(
            "broken-trailer",
            Group::Reference,
            Level::Error,
            include_str!("broken_trailer.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for trailer in file.entries().flat_map(|entry| &entry.trailers) {
            match trailer.fault {
                Some(fault) => offer_fix(file, trailer, report.at(trailer.group, message(fault))),
                None => unsigned_authors(file, trailer, report),
            }
        }
    }
}

fn message(fault: TrailerFault) -> &'static str {
    match fault {
        TrailerFault::CutOff => "the trailer is cut off",
        TrailerFault::BrokenLink => "a link in the trailer is broken",
        TrailerFault::Unclosed => "the trailer's parenthesis is never closed",
        TrailerFault::StrayParenthesis => "the trailer has a stray parenthesis",
    }
}

fn offer_fix(file: &File, trailer: &Trailer, finding: &mut Finding) {
    let has_parentheses = trailer.parenthesized || trailer.signed;
    if let [only] = file.changelog.references_in(trailer.group)
        && !has_parentheses
    {
        // With no parentheses to mend, only the link is printed afresh.
        let link = print::reference(&file.draft(), only, false);
        let link = link.filter(|link| link != file.text(only.span));
        finding.fix(
            Safety::Safe,
            link.map(|link| Edit::replace(only.span, link)),
        );
    } else if let Some(printed) = print::trailer(&file.draft(), trailer, false)
        && printed != file.text(trailer.span)
    {
        finding
            .help(format!("write `{printed}`"))
            .fix(Safety::Safe, [Edit::replace(trailer.span, printed)]);
    }
}

/// Other generators write `[dev](…)` by habit, but the Kubernetes one never does.
fn unsigned_authors(file: &File, trailer: &Trailer, report: &mut Report) {
    if !trailer.listed || file.conventions.profile != Profile::Kubernetes {
        return;
    }
    for author in file.changelog.authors_in(trailer.group) {
        if !author.has_sign(file.text) {
            let name = file.text(author.name);
            report
                .at(author.name, format!("the author `{name}` has no `@`"))
                .replace_with(Safety::Safe, format!("@{name}"));
        }
    }
}
