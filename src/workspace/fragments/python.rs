//! Reads the settings of towncrier and scriv, which share Python's settings files.

use std::path::{Path, PathBuf};

use regex::Regex;
use toml::{Table, Value};

use super::tools::{Tools, globs, join, text_of};
use crate::model::fragments::{Fault, Folder, Kind, Tool, extension, file_name};
use crate::text::Span;

/// towncrier's own types, with their titles. It shows no text for the last.
const TYPES: [(&str, &str); 5] = [
    ("feature", "Features"),
    ("bugfix", "Bugfixes"),
    ("doc", "Improved Documentation"),
    ("removal", "Deprecations and Removals"),
    ("misc", "Misc"),
];
const CATEGORIES: &str = "Removed, Added, Changed, Deprecated, Fixed, Security";

pub(super) fn read(root: &Path, tools: &mut Tools) {
    let (own, shared) = (root.join("towncrier.toml"), root.join("pyproject.toml"));
    let has_own = own.is_file();
    // Most projects use neither tool, and then their settings are none of our business.
    let project = tools.parse(&shared, |text| {
        let is_used = has_own || text.contains("tool.towncrier") || text.contains("tool.scriv");
        if is_used {
            table(text)
        } else {
            Ok(Table::new())
        }
    });
    let project = project.unwrap_or_default();
    let own_settings = tools.parse(&own, table).unwrap_or_default();
    let (file, settings) = if has_own {
        (&own, &own_settings)
    } else {
        (&shared, &project)
    };
    if let Some(settings) = of_tool(settings, "towncrier") {
        let name = project.get("project").and_then(|it| it.get("name"));
        for folder in towncrier(root, settings, name.and_then(Value::as_str)) {
            tools.add(Folder {
                settings_file: Some(file.clone()),
                ..folder
            });
        }
    }
    read_scriv(root, of_tool(&project, "scriv"), tools);
}

fn table(text: &str) -> Result<Table, Fault> {
    text.parse().map_err(|error: toml::de::Error| Fault {
        span: Span::at(text.floor_char_boundary(error.span().unwrap_or_default().start)),
        cause: error.message().to_owned(),
    })
}

fn of_tool<'a>(settings: &'a Table, tool: &str) -> Option<&'a Table> {
    settings.get("tool")?.get(tool)?.as_table()
}

fn text<'a>(settings: &'a Table, key: &str) -> Option<&'a str> {
    settings.get(key)?.as_str()
}

fn list<'a>(settings: &'a Table, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let items = settings.get(key).and_then(Value::as_array);
    items.into_iter().flatten()
}

/// One folder for each section.
fn towncrier(root: &Path, settings: &Table, project: Option<&str>) -> Vec<Folder> {
    let text = |key| text(settings, key);
    let (base, last) = match text("directory") {
        Some(directory) => (join(root, directory), ""),
        None => {
            let packages = join(root, text("package_dir").unwrap_or_default());
            // Only newer versions fall back on the project's name, so its folder has to be there.
            let project = project.filter(|name| packages.join(name).is_dir());
            let package = text("package").or(project).unwrap_or_default();
            (join(&packages, package), "newsfragments")
        }
    };
    let changelog = join(root, text("filename").unwrap_or("NEWS.rst"));
    let template = text("template").map(|path| file_name(Path::new(path)));
    let ignored = list(settings, "ignore").filter_map(Value::as_str);
    let pattern = text("issue_pattern").filter(|pattern| !pattern.is_empty());
    let shared = Folder {
        is_rst: extension(&changelog) != "md",
        changelog: Some(changelog),
        kinds: types(settings),
        ignored: globs(ignored.chain(template)),
        has_own_bullets: settings.get("all_bullets") == Some(&Value::Boolean(false)),
        orphan_prefix: text("orphan_prefix").unwrap_or("+").to_owned(),
        issue_pattern: pattern.and_then(|it| Regex::new(&format!("^(?:{it})$")).ok()),
        adds_references: true,
        ..Folder::new(Tool::Towncrier, root, PathBuf::new())
    };
    let sections = list(settings, "section").filter_map(|it| it.get("path")?.as_str());
    let mut sections: Vec<&str> = sections.collect();
    if sections.is_empty() {
        sections.push("");
    }
    // The section with no path is the one that a new fragment goes to.
    sections.sort_by_key(|section| !section.is_empty());
    let folder = |section| Folder {
        path: join(&join(&base, section), last),
        ..shared.clone()
    };
    sections.into_iter().map(folder).collect()
}

fn types(settings: &Table) -> Vec<Kind> {
    let kind = |name: &str, options: &Value| Kind {
        title: (options.get("name").and_then(Value::as_str).unwrap_or(name)).to_owned(),
        may_be_empty: options.get("showcontent") == Some(&Value::Boolean(false)),
        ..Kind::named(name)
    };
    let tables = settings.get("fragment").and_then(Value::as_table);
    if let Some(tables) = tables.filter(|tables| !tables.is_empty()) {
        return tables.iter().map(|(name, it)| kind(name, it)).collect();
    }
    let mut kinds = Vec::new();
    for options in list(settings, "type") {
        let text = |key| options.get(key).and_then(Value::as_str);
        let title = text("name").unwrap_or_default().to_lowercase();
        kinds.push(kind(text("directory").unwrap_or(&title), options));
    }
    if kinds.is_empty() {
        kinds.extend(TYPES.map(|(name, title)| Kind {
            title: title.to_owned(),
            may_be_empty: name == "misc",
            ..Kind::named(name)
        }));
    }
    kinds
}

/// Each of scriv's files adds to the settings of those before it.
fn read_scriv(root: &Path, of_project: Option<&Table>, tools: &mut Tools) {
    let directory = |settings: &Table| {
        let name = text(settings, "fragment_directory");
        join(root, name.unwrap_or("changelog.d"))
    };
    let mut found: Vec<(PathBuf, Table)> = Vec::new();
    found.extend(ini(root.join("setup.cfg")));
    found.extend(ini(root.join("tox.ini")));
    found.extend(of_project.map(|it| (root.join("pyproject.toml"), it.clone())));
    let merged = |found: &[(PathBuf, Table)]| -> Table {
        found.iter().flat_map(|(_, it)| it.clone()).collect()
    };
    found.extend(ini(directory(&merged(&found)).join("scriv.ini")));
    if let Some((file, _)) = found.last() {
        let settings = merged(&found);
        tools.add(Folder {
            settings_file: Some(file.clone()),
            ..scriv(root, directory(&settings), &settings)
        });
    }
}

pub(super) fn scriv(root: &Path, path: PathBuf, settings: &Table) -> Folder {
    let text = |key| text(settings, key);
    let format = text("format").unwrap_or("rst");
    let changelog = text("changelog").unwrap_or("CHANGELOG.${config:format}");
    let categories: Vec<&str> = match settings.get("categories") {
        Some(Value::Array(names)) => names.iter().filter_map(Value::as_str).collect(),
        _ => (text("categories").unwrap_or(CATEGORIES).split([',', '\n']))
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .collect(),
    };
    let template = text("new_fragment_template").and_then(|it| it.strip_prefix("file:"));
    let skipped = text("skip_fragments").into_iter();
    Folder {
        changelog: Some(join(root, &changelog.replace("${config:format}", format))),
        kinds: categories.into_iter().map(Kind::named).collect(),
        ignored: globs(skipped.chain(template.map(str::trim))),
        is_rst: format == "rst",
        underline: text("rst_header_chars").and_then(|it| it.chars().nth(1)),
        ..Folder::new(Tool::Scriv, root, path)
    }
}

/// scriv's section of the file at `path`, with every value as a text.
fn ini(path: PathBuf) -> Option<(PathBuf, Table)> {
    let source = text_of(&path)?;
    let mut lines = source.text().lines();
    lines.find(|line| matches!(line.trim_end(), "[scriv]" | "[tool.scriv]"))?;
    let mut values: Vec<(String, String)> = Vec::new();
    for line in lines.take_while(|line| !line.starts_with('[')) {
        if line.trim_start().starts_with(['#', ';']) {
            continue;
        }
        if let Some((_, value)) = values.last_mut().filter(|_| line.starts_with([' ', '\t'])) {
            value.extend(["\n", line.trim()]);
        } else if let Some((key, value)) = line.split_once(['=', ':']) {
            values.push((key.trim().to_lowercase(), value.trim().to_owned()));
        }
    }
    let table = values.into_iter().map(|(key, it)| (key, Value::String(it)));
    Some((path, table.collect()))
}
