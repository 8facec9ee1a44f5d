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
        for trailer in file.entries().filter_map(Entry::trailer) {
            let is_sound = trailer.listed && trailer.fault.is_none();
            let starts_bare = file.text(trailer.group).starts_with("(#");
            if !is_sound || !starts_bare || !file.conventions.links_at(trailer.span.start()) {
                continue;
            }
            let links = links(file, trailer);
            if let Some(first) = links.first() {
                let message = format!("`{}` is not linked", file.text(first.span));
                let safety = Safety::safe_if(print::may_link_inline(&file.draft(), trailer));
                report
                    .at(first.span, message)
                    .help("link it as the others are")
                    .fix(safety, links)
                    .effect(Effect::Link);
            }
        }
    }
}

/// The edits that link each of the trailer's references and authors.
fn links(file: &File, trailer: &Trailer) -> Vec<Edit> {
    let draft = file.draft();
    let mut edits = Vec::new();
    for cited in file.changelog.references_in(trailer.group) {
        let link = print::reference(&draft, cited, true);
        edits.extend(link.map(|link| Edit::replace(cited.span, link)));
    }
    for author in file.changelog.authors_in(trailer.group) {
        let link = print::author(&draft, author, true);
        edits.extend(link.map(|link| Edit::replace(author.span, link)));
    }
    edits.retain(|edit| edit.text != file.text(edit.span));
    edits
}
