//! A bare `#N` in a trailer, among trailers that are linked.

use crate::lint::prelude::*;
use crate::syntax::trailer::print;

pub struct UnlinkedReference;

impl Lint for UnlinkedReference {
    fn meta(&self) -> Meta {
        Meta::new(
            "unlinked-reference",
            Group::Reference,
            Level::Error,
            include_str!("unlinked_reference.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let trailers = file
            .entries()
            .filter_map(Entry::trailer)
            .filter(|found| found.listed && found.fault.is_none());
        for found in trailers.filter(|found| {
            file.text(found.group).starts_with("(#")
                && file.conventions.links_at(found.span.start())
        }) {
            let references = file
                .changelog
                .references_in(found.group)
                .iter()
                .map(|cited| (cited.span, print::reference(&file.draft(), cited, true)));
            let authors = file
                .changelog
                .authors_in(found.group)
                .iter()
                .map(|cited| (cited.span, print::author(&file.draft(), cited, true)));
            let links = references.chain(authors).filter_map(|(span, link)| {
                Some(Edit::replace(
                    span,
                    link.filter(|link| link != file.text(span))?,
                ))
            });
            let links: Vec<Edit> = links.collect();
            if let Some(first) = links.first() {
                report
                    .at(
                        first.span,
                        format!("`{}` is not linked", file.text(first.span)),
                    )
                    .help("link it as the others are")
                    .fix(Safety::Safe, links);
            }
        }
    }
}
