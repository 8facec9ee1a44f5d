//! The names that the fields of a news fragment or a Kubernetes map may have.

use super::{Choices, Cursor};
use crate::model::fragments::{Folder, Tool};
use crate::server::review::Review;
use crate::text::List;

static MAP_KINDS: List = List::new(include_str!("../../../data/kinds.txt"));

const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn at<'a>(review: &Review, cursor: Cursor<'a>) -> Option<Choices<'a>> {
    let folder = review.document.location.part.folder()?;
    if folder.tool == Tool::Changesets {
        return in_changeset(review, folder, cursor);
    }
    let (key, value) = key_and_value(cursor)?;
    let names = match (folder.tool, key) {
        (Tool::Changie, "kind") | (Tool::Chloggen, "change_type") => kinds(folder),
        (Tool::Changie | Tool::Chloggen, "component") => folder.components.clone(),
        (Tool::Changie, "project") | (Tool::Chloggen, "change_logs") => folder.projects.clone(),
        (Tool::Maps, "kinds") => MAP_KINDS.keys().map(str::to_owned).collect(),
        (Tool::Maps, "sigs") => {
            let sigs = review.document.location.project.sigs.names();
            let slug = |name: &str| name.to_lowercase().replace(' ', "-");
            sigs.map(slug).collect()
        }
        _ => return None,
    };
    let last_item = value.rsplit(['[', ',']).next()?;
    Some(scalars(last_item, names))
}

fn kinds(folder: &Folder) -> Vec<String> {
    folder.kind_names().map(str::to_owned).collect()
}

/// In the front matter, a package comes before the colon and a bump after it.
fn in_changeset<'a>(review: &Review, folder: &Folder, cursor: Cursor<'a>) -> Option<Choices<'a>> {
    let fences = cursor.above.lines().filter(|line| line.trim() == "---");
    if fences.count() != 1 {
        return None;
    }
    if let Some((_, bump)) = cursor.typed.split_once(": ") {
        return Some(scalars(bump, kinds(folder)));
    }
    let packages = review.linter.workspace.packages(folder);
    let names = packages.iter().map(|package| package.name.clone());
    Some(scalars(cursor.typed, names.collect()))
}

/// The key that the cursor is in the value of, and that value's part of the line.
fn key_and_value(Cursor { above, typed }: Cursor<'_>) -> Option<(&str, &str)> {
    let Some(item) = typed.trim_start().strip_prefix("- ") else {
        return typed.trim_start().split_once(": ");
    };
    let mut lines = above.lines().rev().map(str::trim);
    let heading = lines.find(|line| !line.is_empty() && !line.starts_with(['-', '#']))?;
    Some((heading.split_once(':')?.0, item))
}

/// YAML needs quotes round a name such as `@acme/cli`. They are added unless they were begun.
fn scalars(typed: &str, mut names: Vec<String>) -> Choices<'_> {
    let typed = typed.trim_start();
    if let Some(begun) = typed.strip_prefix(QUOTES) {
        return Choices { begun, names };
    }
    for name in &mut names {
        if !name.starts_with(char::is_alphanumeric) || name.contains([':', '#', ',']) {
            *name = serde_json::Value::from(name.as_str()).to_string();
        }
    }
    Choices {
        begun: typed,
        names,
    }
}
