//! A fragment that says nothing, or only what its template does.

use crate::lint::prelude::*;
use crate::model::fragments::{Folder, Tool, file_name};

/// What `towncrier create` and `scriv create` write for the author to replace.
const TEMPLATES: [&str; 2] = ["Add your info here", "A bullet item for th"];

pub struct EmptyFragment;

impl Lint for EmptyFragment {
    fn meta(&self) -> Meta {
        Meta::new(
            "empty-fragment",
            Group::Fragment,
            Level::Error,
            include_str!("empty_fragment.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(folder) = file.folder() else {
            return;
        };
        for entry in file.entries() {
            if TEMPLATES
                .iter()
                .any(|it| file.text(entry.text).starts_with(it))
            {
                report
                    .at(entry.text, "this is the template's text")
                    .help("say what changed");
            }
        }
        if says_nothing(file, folder) {
            let is_empty = file.document.file().text().trim().is_empty();
            let message = if is_empty {
                "this fragment is empty"
            } else {
                "this fragment has no text"
            };
            report
                .at(Span::at(0).as_field(), message)
                .help("say what changed, or remove the file");
        }
    }
}

fn says_nothing(file: &File, folder: &Folder) -> bool {
    match folder.tool {
        Tool::Maps => false,
        // Where some fields are filled in, each of the others is reported by its name.
        Tool::Changie | Tool::Chloggen => file.is_unfilled(),
        // A changeset that names no package says that the change needs no release.
        Tool::Changesets => {
            let has_packages = file
                .document
                .fields()
                .iter()
                .any(|it| !it.pairs().is_empty());
            has_packages && file.text.is_empty()
        }
        Tool::Towncrier => {
            let name = folder.read_name(file_name(file.document.path()));
            let needs_text = name.is_some_and(|it| !it.kind.may_be_empty || it.issue.is_none());
            needs_text && file.text.trim().is_empty()
        }
        Tool::Scriv | Tool::Plain => has_only_comments_and_headings(file),
    }
}

fn has_only_comments_and_headings(file: &File) -> bool {
    let headings = &file.changelog.headings;
    let is_in_heading = |span: &Span| span.enclosing(headings, |it| it.span).is_some();
    let is_blank = |span: &Span| file.text(*span).trim().is_empty();
    let mut prose = file.changelog.prose.iter();
    file.entries().next().is_none() && prose.all(|span| is_in_heading(span) || is_blank(span))
}
