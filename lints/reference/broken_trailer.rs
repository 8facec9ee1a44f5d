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
        for found in file.entries().flat_map(|entry| &entry.trailers) {
            let Some(fault) = found.fault else {
                unsigned_authors(file, found, report);
                continue;
            };
            let message = match fault {
                TrailerFault::CutOff => "the trailer is cut off",
                TrailerFault::BrokenLink => "a link in the trailer is broken",
                TrailerFault::Unclosed => "the trailer's parenthesis is never closed",
                TrailerFault::StrayParenthesis => "the trailer has a stray parenthesis",
            };
            let finding = report.at(found.group, message);
            if let ([only], false) = (
                file.changelog.references_in(found.group),
                file.text(found.group).starts_with('(') || found.signed,
            ) {
                // With no parentheses to mend, only the link is printed afresh.
                let link = print::reference(&file.draft(), only, false)
                    .filter(|link| link != file.text(only.span));
                finding.fix(
                    Safety::Safe,
                    link.map(|link| Edit::replace(only.span, link)),
                );
            } else if let Some(printed) = print::trailer(&file.draft(), found, false)
                .filter(|printed| printed != file.text(found.span))
            {
                finding
                    .help(format!("write `{printed}`"))
                    .fix(Safety::Safe, [Edit::replace(found.span, printed)]);
            }
        }
    }
}

/// Other generators write `[dev](…)` by habit, but the Kubernetes one never does.
fn unsigned_authors(file: &File, found: &Trailer, report: &mut Report) {
    if !found.listed || file.conventions.profile != Profile::Kubernetes {
        return;
    }
    for author in file
        .changelog
        .authors_in(found.group)
        .iter()
        .filter(|author| !file.text[..author.name.start()].ends_with('@'))
    {
        let name = file.text(author.name);
        report
            .at(author.name, format!("the author `{name}` has no `@`"))
            .replace_with(Safety::Safe, format!("@{name}"));
    }
}
