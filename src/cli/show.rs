//! The commands that only print: `parse`, `notes`, `rules` and `explain`.

use std::path::Path;

use serde_json::json;

use super::args::{Notes, NotesFormat};
use super::project::Projects;
use super::target::Target;
use super::terminal::{self, Failure};
use crate::analysis::notes;
use crate::engine;
use crate::model::Meta;
use crate::model::Parsed;
use crate::report::{defuse, tree};

pub(super) fn tree(path: &Path, projects: &mut Projects) -> Result<String, Failure> {
    let file = Target::single(Some(path), projects)?;
    let source = file.read()?;
    let changelog = engine::read(&source, &file.project.settings)
        .map_err(|refusal| Failure::refused(&file.path, refusal))?;
    Ok(defuse::json(&tree::tree(
        &file.path.display().to_string(),
        &source,
        &changelog,
    )))
}

pub(super) fn notes(options: &Notes, projects: &mut Projects) -> Result<String, Failure> {
    let is_path = |word: &str| {
        word == "-" || Path::new(word).is_file() || super::discover::is_changelog(Path::new(word))
    };
    let (wanted, path) = match (options.release.as_deref(), options.path.as_deref()) {
        (Some(only), None) if is_path(only) => (None, Some(Path::new(only))),
        given => given,
    };
    let file = Target::single(path, projects)?;
    let source = file.read()?;
    let changelog = engine::read(&source, &file.project.settings)
        .map_err(|refusal| Failure::refused(&file.path, refusal))?;
    let parsed = Parsed {
        text: source.text(),
        changelog: &changelog,
    };
    let release = notes::find(parsed, wanted)
        .map_err(|(cause, help)| Failure::in_file(&file.path, cause).help(help))?;
    let text = notes::text(parsed, release);
    if options.output_format == NotesFormat::Text {
        return Ok(terminal::as_data(text));
    }
    let mut release = tree::release(&source, &changelog, release);
    release.text = Some(text);
    Ok(defuse::json(
        &json!({"version": 1, "path": file.path.display().to_string(), "release": release}),
    ))
}

pub(super) fn rules(projects: &mut Projects) -> Result<String, Failure> {
    let project = projects.here()?;
    let width = project
        .rules
        .metas()
        .map(|meta| meta.name.len())
        .max()
        .unwrap_or(0);
    let row = |meta: &Meta| {
        format!(
            "{:width$}  {:11}  {:7}  {}\n",
            meta.name,
            meta.group.name(),
            default_level(meta),
            meta.summary()
        )
    };
    Ok(defuse::text(
        &project.rules.metas().map(row).collect::<String>(),
    ))
}

pub(super) fn page(name: &str, projects: &mut Projects) -> Result<String, Failure> {
    let project = projects.here()?;
    if let Some((message, help)) = project.rules.unknown(name) {
        return Err(Failure::new(message).help(help));
    }
    let pages = project
        .rules
        .metas()
        .filter(|meta| meta.name == name || meta.group.name() == name);
    let pages = pages.map(|meta| {
        format!(
            "# {}\n\nGroup: {}. Default: {}.\n\n{}\n",
            meta.name,
            meta.group.name(),
            default_level(meta),
            meta.page.trim_end()
        )
    });
    Ok(defuse::text(&pages.collect::<Vec<_>>().join("\n")))
}

fn default_level(meta: &Meta) -> &'static str {
    if meta.by_default {
        meta.level.name()
    } else {
        "off"
    }
}
