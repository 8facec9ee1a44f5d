//! A package, bump, kind, component or SIG that the project does not have.

use crate::lint::fields::advice;
use crate::lint::prelude::*;
use crate::model::fragments::{Folder, Tool};
use crate::model::sigs::letters;
use crate::syntax::fragment::map;
use crate::syntax::yaml::{self, Node};
use crate::text::{List, nearest, slips};

static KINDS: List = List::new(include_str!("../../data/kinds.txt"));

/// Long names share most of their letters, so one that differs by more is another name.
const MOST_SLIPS: usize = 2;

pub struct UnknownValue;

impl Lint for UnknownValue {
    fn meta(&self) -> Meta {
        Meta::new(
            "unknown-value",
            Group::Fragment,
            Level::Error,
            include_str!("unknown_value.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        let Some(folder) = file.folder() else {
            return;
        };
        for node in file.document.fields() {
            match folder.tool {
                Tool::Changesets => check_changeset(file, folder, node, report),
                Tool::Maps => check_labels(file, node, report),
                _ => check_choices(folder, node, report),
            }
        }
    }
}

fn check_changeset(file: &File, folder: &Folder, node: &Node, report: &mut Report) {
    let packages = file.workspace.packages(folder);
    let names: Vec<&str> = packages.iter().map(|it| it.name.as_str()).collect();
    let bumps: Vec<&str> = folder.kind_names().collect();
    for pair in node.pairs() {
        check("package", [&pair.key], &names, report);
        check("bump", [&pair.value], &bumps, report);
        if pair.value.text().is_none() {
            let message = format!("`{}` has no bump", pair.name());
            report
                .at(pair.key.span.as_field(), message)
                .help(advice("", folder.kind_names()));
        }
    }
}

fn check_choices(folder: &Folder, node: &Node, report: &mut Report) {
    let mut kinds: Vec<&str> = folder.kind_names().collect();
    let components: Vec<&str> = folder.components.iter().map(String::as_str).collect();
    let projects: Vec<&str> = folder.projects.iter().map(String::as_str).collect();
    check("component", node.get("component"), &components, report);
    if folder.tool == Tool::Chloggen {
        check("change type", node.get("change_type"), &kinds, report);
        check("changelog", items(node, "change_logs"), &projects, report);
        return;
    }
    // changie takes a kind's label for its key.
    let typed = node.text_of("kind");
    kinds.extend(typed.filter(|&typed| folder.kinds.iter().any(|kind| kind.title == typed)));
    check("kind", node.get("kind"), &kinds, report);
    check("project", node.get("project"), &projects, report);
}

fn check_labels(file: &File, node: &Node, report: &mut Report) {
    let Some(note) = map::note(node) else {
        return;
    };
    let slug = |name: &str| name.to_lowercase().replace(' ', "-");
    let slugs: Vec<String> = file.known_sigs().map(slug).collect();
    let slugs: Vec<&str> = slugs.iter().map(String::as_str).collect();
    let kinds: Vec<&str> = KINDS.keys().collect();
    check("SIG", items(note, "sigs"), &slugs, report);
    check("kind", items(note, "kinds"), &kinds, report);
}

fn items<'a>(node: &'a Node, key: &str) -> &'a [Node] {
    node.get(key).map_or(&[], Node::items)
}

/// With no `names`, the project allows any.
fn check<'a>(
    what: &str,
    nodes: impl IntoIterator<Item = &'a Node>,
    names: &[&str],
    report: &mut Report,
) {
    for node in nodes
        .into_iter()
        .filter(|node| !names.is_empty() && !node.is_blank())
    {
        let Some(typed) = node.text().filter(|typed| !names.contains(typed)) else {
            continue;
        };
        let finding = report.at(node.span.as_field(), format!("unknown {what} `{typed}`"));
        let Some((name, safety)) = correction(typed, names) else {
            finding.help(advice(typed, names.iter().copied()));
            continue;
        };
        finding.help(format!("did you mean `{name}`?"));
        let edit = yaml::replacing(node, name);
        finding.fix(
            safety,
            edit.map(|it| Edit::replace(it.span.as_field(), it.text)),
        );
    }
}

/// It is certain where only the case, the separators or a label's prefix are wrong.
fn correction<'a>(typed: &str, names: &[&'a str]) -> Option<(&'a str, Safety)> {
    let bare = typed.trim_start_matches("sig/").trim_start_matches("kind/");
    let alike = names.iter().filter(|name| letters(name).eq(letters(bare)));
    if let [only] = alike.collect::<Vec<_>>()[..] {
        return Some((only, Safety::Safe));
    }
    let near = nearest(bare, names.iter().copied()).filter(|name| slips(bare, name) <= MOST_SLIPS);
    Some((near?, Safety::Unsafe))
}
