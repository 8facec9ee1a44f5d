//! The outline of releases and sections, and the links that the text only implies.

use gen_lsp_types::{
    DocumentLink, DocumentLinkParams, DocumentSymbol, DocumentSymbolParams, SymbolKind,
};

use super::review::Review;
use crate::model::{Error, Form, Reference, Release, Tracker};
use crate::text::Span;

pub(super) fn outline(
    review: &Review,
    _: DocumentSymbolParams,
) -> Result<Vec<DocumentSymbol>, Error> {
    let mut symbols = Vec::new();
    for release in review.document.releases() {
        let sections = sections(review, release);
        let Some(name) = release.version.or(release.heading) else {
            symbols.extend(sections);
            continue;
        };
        let name = release.package.map_or(name, |package| package.to(name));
        symbols.push(DocumentSymbol {
            detail: release
                .date
                .map(|date| review.document.text(date.span).to_owned()),
            children: Some(sections),
            ..symbol(review, SymbolKind::Package, name, release.span)
        });
    }
    Ok(symbols)
}

/// The outermost sections of a release, each with those under it.
fn sections(review: &Review, release: &Release) -> Vec<DocumentSymbol> {
    let mut outermost = Vec::new();
    let mut under = vec![Vec::new(); release.sections.len()];
    // A section comes after its parent, so from the end each is whole when it is reached.
    for (index, section) in release.sections.iter().enumerate().rev() {
        let Some(title) = section.title.filter(|title| !title.is_empty()) else {
            continue;
        };
        let mut children = std::mem::take(&mut under[index]);
        children.reverse();
        let whole = section.span.to(section.body);
        let siblings = section.parent.map_or(&mut outermost, |at| &mut under[at]);
        siblings.push(DocumentSymbol {
            children: Some(children),
            ..symbol(review, SymbolKind::Namespace, title, whole)
        });
    }
    outermost.reverse();
    outermost
}

#[expect(deprecated, reason = "the field has to be given, and is left empty")]
fn symbol(review: &Review, kind: SymbolKind, name: Span, whole: Span) -> DocumentSymbol {
    DocumentSymbol {
        name: review.document.text(name).replace('\n', " "),
        detail: None,
        kind,
        tags: None,
        deprecated: None,
        range: review.range(Span::new(whole.start(), whole.end().max(name.end()))),
        selection_range: review.range(name),
        children: None,
    }
}

/// A link for each `#52` or ``:pr:`52` `` whose repository is known.
pub(super) fn links(review: &Review, _: DocumentLinkParams) -> Result<Vec<DocumentLink>, Error> {
    let document = &review.document;
    let url = |cited: &Reference| {
        let (label, number) = (document.text(cited.label), cited.number?);
        let conventions = document.conventions();
        match (cited.tracker, cited.form) {
            (Tracker::Forge, Form::Bare) => conventions.url_for(label, number),
            (Tracker::Forge, Form::Role) if label.parse() == Ok(number) => {
                conventions.url_for("#", number)
            }
            _ => None,
        }
    };
    let link = |cited: &Reference| {
        Some(DocumentLink {
            target: Some(url(cited)?.into()),
            range: review.range(cited.span),
            ..DocumentLink::default()
        })
    };
    let references = document.changelog.references.iter();
    Ok(references.filter_map(link).collect())
}
