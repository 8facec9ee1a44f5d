//! Reads the release tools' own settings.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use globset::{Glob, GlobMatcher};

use super::{files_in, members, python};
use crate::model::Project;
use crate::model::fragments::{Fault, Folder, Kind, Tool, extension, file_name};
use crate::syntax::fragment;
use crate::syntax::yaml::{self, Node};
use crate::text::{Source, Span};
use crate::workspace::{discover, disk};

/// What projects call a folder of fragments.
pub(super) const USUAL_FOLDERS: [&str; 8] = [
    "changelog",
    "changelog.d",
    "changelogs",
    "changes",
    "news",
    "newsfragments",
    "unreleased",
    ".changelog",
];
const BUMPS: [&str; 4] = ["major", "minor", "patch", "none"];
const CHANGE_TYPES: [&str; 5] = [
    "breaking",
    "deprecation",
    "new_component",
    "enhancement",
    "bug_fix",
];
/// The first few files of a folder show whether they are fragments.
const FILES_SAMPLED: usize = 20;
/// A longer file is an article or a whole release.
const LONGEST_FRAGMENT: usize = 2000;

/// The tools that are set up in one folder.
#[derive(Default)]
pub(super) struct Tools {
    pub folders: Vec<Arc<Folder>>,
    /// The settings that do not parse.
    pub broken: Vec<(PathBuf, Fault)>,
    pub is_repository_root: bool,
}

impl Tools {
    pub fn in_folder(root: &Path) -> Self {
        let mut tools = Self {
            is_repository_root: root.join(".git").exists(),
            ..Self::default()
        };
        python::read(root, &mut tools);
        tools.read_changesets(root);
        tools.read_changie(root);
        tools.read_chloggen(root);
        tools
    }

    /// `None` where there is no such file, or it does not parse.
    pub fn parse<T>(&mut self, path: &Path, read: impl Fn(&str) -> Result<T, Fault>) -> Option<T> {
        let source = text_of(path)?;
        read(source.text())
            .map_err(|fault| self.broken.push((path.to_owned(), fault)))
            .ok()
    }

    pub fn add(&mut self, folder: Folder) {
        self.folders.push(Arc::new(folder));
    }

    fn read_changesets(&mut self, root: &Path) {
        let path = root.join(".changeset");
        if !path.is_dir() {
            return;
        }
        let settings = path.join("config.json");
        let is_set_up = self.parse(&settings, json).is_some();
        self.add(Folder {
            settings_file: is_set_up.then_some(settings),
            changelog: Some(root.join("CHANGELOG.md")),
            kinds: BUMPS.map(Kind::named).into(),
            ignored: globs(["agents.md", "claude.md", "gemini.md"]),
            adds_references: true,
            ..Folder::new(Tool::Changesets, root, path)
        });
    }

    fn read_changie(&mut self, root: &Path) {
        let names = [".changie.yaml", ".changie.yml"].map(|name| root.join(name));
        let Some(file) = names.into_iter().find(|file| file.is_file()) else {
            return;
        };
        let Some(Some(settings)) = self.parse(&file, first_document) else {
            return;
        };
        let text = |key| settings.text_of(key).unwrap_or_default();
        let path = join(&join(root, text("changesDir")), text("unreleasedDir"));
        let list = |key| settings.get(key).map_or(&[][..], Node::items).iter();
        let projects = list("projects").filter_map(|project| project.text_of("key"));
        let changelog = settings.text_of("changelogPath");
        self.add(Folder {
            settings_file: Some(file),
            changelog: changelog.map(|name| join(root, name)),
            kinds: list("kinds")
                .map(|it| changie_kind(it, &settings))
                .collect(),
            components: settings.texts_of("components").map(Into::into).collect(),
            projects: projects.map(Into::into).collect(),
            adds_references: text("changeFormat").contains(".Custom"),
            ..Folder::new(Tool::Changie, root, path)
        });
    }

    fn read_chloggen(&mut self, root: &Path) {
        let home = root.join(".chloggen");
        if !home.is_dir() {
            return;
        }
        let file = home.join("config.yaml");
        let settings = self.parse(&file, first_document).flatten();
        let get = |key| settings.as_ref().and_then(|settings| settings.get(key));
        let text = |key| get(key).and_then(Node::text);
        let path = text("entries_dir").map_or(home, |name| join(root, name));
        let template = file_name(Path::new(text("template_yaml").unwrap_or("TEMPLATE.yaml")));
        let texts = |key| get(key).map_or(&[][..], Node::items).iter();
        let types = texts("change_types").filter_map(|kind| kind.text_of("key"));
        let mut kinds: Vec<Kind> = types.map(Kind::named).collect();
        if kinds.is_empty() {
            kinds = CHANGE_TYPES.map(Kind::named).into();
        }
        let changelogs = get("change_logs").map_or(&[][..], Node::pairs).iter();
        let components = texts("components").filter_map(Node::text);
        self.add(Folder {
            settings_file: settings.is_some().then_some(file),
            changelog: Some(root.join("CHANGELOG.md")),
            kinds,
            components: components.map(Into::into).collect(),
            projects: changelogs.map(|pair| pair.name().to_owned()).collect(),
            ignored: globs(["config.yaml", template]),
            adds_references: true,
            ..Folder::new(Tool::Chloggen, root, path)
        });
    }
}

fn changie_kind(kind: &Node, settings: &Node) -> Kind {
    let title = kind.text_of("label").unwrap_or_default();
    let shared = settings
        .get("custom")
        .filter(|_| !kind.is_on("skipGlobalChoices"));
    let choices = [shared, kind.get("additionalChoices")];
    let required = (choices.into_iter().flatten().flat_map(Node::items))
        .filter(|choice| !choice.is_on("optional"))
        .filter_map(|choice| choice.text_of("key"));
    Kind {
        name: kind.text_of("key").unwrap_or(title).to_owned(),
        title: title.to_owned(),
        may_be_empty: kind.is_on("skipBody"),
        custom: required.map(Into::into).collect(),
    }
}

/// The folders that the `fragments` setting names.
pub(super) fn of_settings(project: &Project) -> impl Iterator<Item = Folder> {
    let root = &project.root;
    project.settings.fragments.iter().map(move |named| {
        let changelog = named.changelog.as_ref().map(|name| join(root, name));
        let changelog = changelog.or_else(|| changelog_in(root));
        Folder {
            is_rst: changelog.as_deref().map(extension) == Some("rst"),
            changelog,
            settings_file: Some(root.join(crate::workspace::SETTINGS_FILE)),
            kinds: named.kinds.iter().map(|name| Kind::named(name)).collect(),
            ..Folder::new(Tool::Plain, root, join(root, &named.folder))
        }
    })
}

/// A folder that no settings name, beside a changelog, whose files are finished entries.
pub(super) fn plain(directory: &Path, others: &[Arc<Folder>]) -> Option<Folder> {
    let root = directory.parent()?;
    let has_a_tool = others.iter().any(|other| other.root == root);
    if has_a_tool || !USUAL_FOLDERS.contains(&file_name(directory)) || !directory.is_dir() {
        return None;
    }
    let mut files = files_in(directory);
    if files.iter().any(|file| members::has_scriv_name(file)) {
        return Some(python::scriv(
            root,
            directory.to_owned(),
            &Default::default(),
        ));
    }
    let folder = Folder {
        changelog: Some(changelog_in(root)?),
        ..Folder::new(Tool::Plain, root, directory.to_owned())
    };
    files.retain(|file| members::is_member(&folder, file));
    files.truncate(FILES_SAMPLED);
    let entries = files.iter().filter(|file| is_finished_entry(file)).count();
    let has_entries = entries > 0 && entries * 2 >= files.len();
    (has_entries || is_kept_empty(directory)).then_some(folder)
}

/// Just after a release, the folder has only what keeps it in git.
fn is_kept_empty(directory: &Path) -> bool {
    let mut entries = directory.read_dir().into_iter().flatten().flatten();
    entries.all(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.starts_with('.') || name.starts_with("readme")
    })
}

fn is_finished_entry(path: &Path) -> bool {
    let is_entry = |text: &str| {
        let has_bullet = text.lines().any(|line| line.starts_with(['-', '*']));
        let is_titled = text.starts_with("# ");
        text.len() <= LONGEST_FRAGMENT && fragment::is_finished(text) && has_bullet && !is_titled
    };
    disk::read(path).is_ok_and(|file| is_entry(file.text()))
}

fn changelog_in(root: &Path) -> Option<PathBuf> {
    let mut files = files_in(root);
    files.retain(|file| discover::is_changelog(file));
    files.into_iter().min_by_key(|file| file_name(file).len())
}

/// `root/relative`, without any `.` or `..` in it.
pub(super) fn join(root: &Path, relative: &str) -> PathBuf {
    let mut path = root.to_owned();
    for part in Path::new(relative).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}

pub(super) fn globs<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Vec<GlobMatcher> {
    let compile = |pattern: &str| Some(Glob::new(&pattern.to_lowercase()).ok()?.compile_matcher());
    patterns.into_iter().filter_map(compile).collect()
}

pub(super) fn first_document(text: &str) -> Result<Option<Node>, Fault> {
    Ok(yaml::read(text, Span::new(0, text.len()))?
        .into_iter()
        .next())
}

pub(super) fn json(text: &str) -> Result<serde_json::Value, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().max(1) - 1);
        let offset = lines.map(str::len).sum::<usize>() + error.column().max(1) - 1;
        let message = error.to_string();
        let (cause, _place) = message.rsplit_once(" at line").unwrap_or((&message, ""));
        Fault {
            span: Span::at(text.floor_char_boundary(offset)),
            cause: cause.to_owned(),
        }
    })
}

/// The text of a file that may not be there.
pub(super) fn text_of(path: &Path) -> Option<Source> {
    path.is_file().then(|| disk::read(path).ok())?
}
