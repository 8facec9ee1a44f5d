//! A fragment whose name its tool does not accept.

use crate::lint::fields::advice;
use crate::lint::prelude::*;
use crate::model::fragments::{Folder, FragmentName, Part, Tool, extension, file_name};
use crate::text::nearest;

pub struct MisnamedFragment;

impl Lint for MisnamedFragment {
    fn meta(&self) -> Meta {
        Meta::new(
            "misnamed-fragment",
            Group::Fragment,
            Level::Error,
            include_str!("misnamed_fragment.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Part::Fragment(folder) = &file.document.location.part else {
            return;
        };
        if let Some((message, help)) = fault(file, folder) {
            report.at(Span::at(0).as_field(), message).help(help);
        }
    }
}

/// What is wrong with the name, and what to do about it.
fn fault(file: &File, folder: &Folder) -> Option<(String, String)> {
    let (path, tool) = (file.document.path(), folder.tool.name());
    let endings = folder.extensions();
    if let Some(usual) = endings
        .first()
        .filter(|_| !endings.contains(&extension(path)))
    {
        let message = format!("{tool} will pass over this file, because of its ending");
        return Some((message, format!("end its name in `.{usual}`")));
    }
    if !matches!(folder.tool, Tool::Towncrier | Tool::Plain) || folder.kinds.is_empty() {
        return None;
    }
    let Some(read) = folder.read_name(file_name(path)) else {
        return Some(unknown_type(folder, file_name(path)));
    };
    let issue = read.issue?;
    if let Some(pattern) = folder
        .issue_pattern
        .as_ref()
        .filter(|it| !it.is_match(issue))
    {
        let message = format!("`{issue}` does not match towncrier's `issue_pattern`");
        return Some((
            message,
            format!("name it after an issue that matches `{pattern}`"),
        ));
    }
    let twin = twin(file, folder, issue, read)?;
    let message = format!("towncrier refuses this file beside `{twin}`");
    Some((
        message,
        "put a counter after the type, as in `12.feature.1.md`".to_owned(),
    ))
}

fn unknown_type(folder: &Folder, name: &str) -> (String, String) {
    let mut parts = name.split(['.', '_']);
    let typed = parts.find(|part| nearest(part, folder.kind_names()).is_some());
    let tool = folder.tool.name();
    match typed {
        Some(typed) if folder.kind(typed).is_none() => (
            format!("{tool} will pass over this file, because `{typed}` is not a type"),
            advice(typed, folder.kind_names()),
        ),
        _ => {
            let form = if folder.tool == Tool::Towncrier {
                "ISSUE.TYPE"
            } else {
                "TYPE_name"
            };
            let types = advice("", folder.kind_names());
            (
                format!("{tool} will pass over this file, because its name has no known type"),
                format!("name it `{form}`, and {types}"),
            )
        }
    }
}

/// Another file with the same issue, type and counter, and a shorter or earlier ending.
fn twin(file: &File, folder: &Folder, issue: &str, read: FragmentName) -> Option<String> {
    let own = file_name(file.document.path());
    let mut stem = format!("{issue}.{}", read.kind.name);
    if read.counter > 0 {
        stem += &format!(".{}", read.counter);
    }
    let names = ["", ".md", ".rst", ".txt"].map(|ending| format!("{stem}{ending}"));
    // Under a comparison the other file may be unchanged, and then it is not checked.
    let is_reported_here = |name: &str| name < own || file.change.is_some();
    let mut others = names
        .into_iter()
        .filter(|name| name != own && is_reported_here(name));
    others.find(|name| folder.path.join(name).is_file())
}
