//! The commands that only print: `parse`, `notes`, `rules` and `explain`.

use std::path::Path;

use serde_json::json;

use super::args::{Notes, NotesFormat};
use super::terminal;
use crate::analysis::notes;
use crate::engine::Linter;
use crate::model::{Error, Meta};
use crate::report::{defuse, tree};
use crate::workspace::discover;

pub(super) fn tree(path: &Path, linter: &Linter) -> Result<String, Error> {
    let document = linter.open(path)?;
    let path = document.path().display().to_string();
    Ok(defuse::json(&tree::tree(
        &path,
        &document.source,
        &document.changelog,
    )))
}

pub(super) fn notes(options: &Notes, linter: &Linter) -> Result<String, Error> {
    let (wanted, path) = match (options.release.as_deref(), options.path.as_deref()) {
        (Some(only), None) if is_path(only) => (None, Some(Path::new(only))),
        given => given,
    };
    let document = linter.workspace.single(path)?.open()?;
    let explain = |problem: notes::Problem| {
        let error = match problem.span {
            Some(span) => document.error_at(span, problem.cause),
            None => document.error(problem.cause),
        };
        error.help(problem.help)
    };
    let release = notes::find(document.parsed(), wanted).map_err(explain)?;
    if let Some(problem) = notes::warning(document.parsed(), release) {
        terminal::warn(&explain(problem));
    }
    let text = notes::text(document.parsed(), release);
    if options.output_format == NotesFormat::Text {
        return Ok(terminal::as_data(text));
    }
    let mut release = tree::release(&document.source, &document.changelog, release);
    release.text = Some(text);
    let path = document.path().display().to_string();
    Ok(defuse::json(
        &json!({"version": 1, "path": path, "release": release}),
    ))
}

/// The only argument of `notes` may be a version or a file.
fn is_path(word: &str) -> bool {
    word == "-" || Path::new(word).is_file() || discover::is_changelog(Path::new(word))
}

pub(super) fn rules(linter: &Linter) -> Result<String, Error> {
    let rules = linter
        .rules
        .with_custom(&linter.workspace.project_here()?.settings);
    let width = rules.metas().map(|meta| meta.name.len()).max().unwrap_or(0);
    let rows = rules.metas().map(|meta| {
        let (name, group, level) = (&meta.name, meta.group.name(), default_level(meta));
        format!("{name:width$}  {group:11}  {level:7}  {}\n", meta.summary())
    });
    Ok(defuse::text(&rows.collect::<String>()))
}

pub(super) fn page(name: &str, linter: &Linter) -> Result<String, Error> {
    let project = linter.workspace.project_here()?;
    linter.workspace.rule_names_of(&project).check(name)?;
    let rules = linter.rules.with_custom(&project.settings);
    let pages = rules
        .metas()
        .filter(|meta| meta.is_covered_by(name))
        .map(|meta| {
            let (name, group, level) = (&meta.name, meta.group.name(), default_level(meta));
            format!(
                "# {name}\n\nGroup: {group}. Default: {level}.\n\n{}\n",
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
