//! A SIG tag that is not written as `[SIG A, B and C]`.

use crate::lint::prelude::*;
use crate::model::sigs;
use crate::syntax::trailer::print;

pub struct MalformedSigTag;

impl Lint for MalformedSigTag {
    fn meta(&self) -> Meta {
        Meta::new(
            "malformed-sig-tag",
            Group::Sig,
            Level::Error,
            include_str!("malformed_sig_tag.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for found in file.entries().flat_map(|entry| &entry.trailers) {
            let Some(tag) = &found.tag else { continue };
            let written = file.text(tag.span);
            let known = print::tag(&file.draft(), &[tag]);
            let is_tag = tag.prefixed
                || known.is_some()
                    && (found.signed || file.conventions.profile == Profile::Kubernetes);
            let is_certain = known.is_some() || written.ends_with(']');
            let right = known.unwrap_or_else(|| with_unknown_names(file, tag));
            if !is_tag || right == written && !tag.enclosed || is_old_form(file, tag) {
                continue;
            }
            let (message, edit) = match (tag.names.is_empty(), tag.enclosed) {
                (true, false) => (
                    "the SIG tag is empty",
                    Edit::delete(Span::new(
                        file.text[..tag.span.start()].trim_end_matches(' ').len(),
                        tag.span.end(),
                    )),
                ),
                (_, true) => (
                    "the SIG tag is inside the trailer's parentheses",
                    Edit::replace(
                        Span::new(found.group.end(), found.span.end()),
                        format!(") {right}").trim_end(),
                    ),
                ),
                _ => ("the SIG tag is malformed", Edit::replace(tag.span, &right)),
            };
            let help = if right.is_empty() {
                "remove it".to_owned()
            } else {
                format!("write `{right}`")
            };
            report
                .at(tag.span, message)
                .help(help)
                .fix(Safety::safe_if(is_certain), [edit]);
        }
    }
}

/// Where a name is unknown so is its place in the order, and it is another rule's to report.
fn with_unknown_names(file: &File, tag: &Tag) -> String {
    let names = tag.names.iter().map(|&name| {
        file.sigs
            .official(file.text(name))
            .unwrap_or(file.text(name))
    });
    sigs::tag_in_order(&names.collect::<Vec<_>>())
}

/// Before February 2020, the generator gave each name a `SIG` of its own.
fn is_old_form(file: &File, tag: &Tag) -> bool {
    let is_prefixed = |&name: &Span| {
        file.text[..name.start()].ends_with("SIG ")
            && file.sigs.official(file.text(name)) == Some(file.text(name))
    };
    let written = file.text(tag.span);
    tag.names.len() > 1
        && tag.names.iter().all(is_prefixed)
        && written.rfind('[') == Some(0)
        && written.ends_with(']')
}
