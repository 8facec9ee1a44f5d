//! Folders with one file for each change, which a project's own tool gathers at a release.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::Regex;

use crate::text::Span;

/// The part that a file has in a project's changelog.
#[derive(Clone, Debug, Default)]
pub(crate) enum Part {
    #[default]
    Changelog,
    /// A news fragment or a Kubernetes map, in the folder that its tool reads.
    Fragment(Arc<Folder>),
    /// A fragment that was meant for this folder, and is somewhere else.
    Stray(Arc<Folder>),
    /// Release notes that are generated again and again from the maps in this folder.
    Draft(Arc<Folder>),
    /// The settings of a release tool, with the reason why it cannot read them, if it cannot.
    Settings(Option<Fault>),
}

impl Part {
    /// The folder of a fragment or a map, wherever the file itself is.
    pub fn folder(&self) -> Option<&Arc<Folder>> {
        match self {
            Self::Fragment(folder) | Self::Stray(folder) => Some(folder),
            _ => None,
        }
    }

    pub fn is_changelog(&self) -> bool {
        matches!(self, Self::Changelog | Self::Draft(_))
    }
}

/// Why a file does not parse, and where in it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub span: Span,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    Towncrier,
    Scriv,
    Changesets,
    Changie,
    Chloggen,
    /// A script of the project's own.
    #[default]
    Plain,
    /// The Kubernetes release notes generator.
    Maps,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Self::Towncrier => "towncrier",
            Self::Scriv => "scriv",
            Self::Changesets => "changesets",
            Self::Changie => "changie",
            Self::Chloggen => "chloggen",
            Self::Plain => "the release script",
            Self::Maps => "the release notes generator",
        }
    }
}

/// A folder of fragments, and what its tool's settings say of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folder {
    pub tool: Tool,
    /// The folder that the tool is run in. This and the other paths are absolute.
    pub root: PathBuf,
    pub path: PathBuf,
    pub settings_file: Option<PathBuf>,
    /// The file that the fragments are gathered into.
    pub changelog: Option<PathBuf>,
    /// The types, categories, bumps or kinds. With none, any will do.
    pub kinds: Vec<Kind>,
    pub components: Vec<String>,
    /// The projects of changie, or the changelogs of chloggen.
    pub projects: Vec<String>,
    /// The names of files here that are no fragments, as globs in lower case.
    pub ignored: Vec<globset::GlobMatcher>,
    /// A fragment whose name does not tell its markup is reStructuredText.
    pub is_rst: bool,
    /// What scriv underlines a category with in reStructuredText.
    pub underline: Option<char>,
    /// A towncrier fragment is copied as it is, and is given no bullet.
    pub has_own_bullets: bool,
    /// What the name of a towncrier fragment starts with when it has no issue.
    pub orphan_prefix: String,
    pub issue_pattern: Option<Regex>,
    /// The tool writes a reference after each entry.
    pub adds_references: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    /// What a fragment calls it.
    pub name: String,
    /// What the changelog calls it.
    pub title: String,
    pub may_be_empty: bool,
    /// The keys that changie requires under `custom`.
    pub custom: Vec<String>,
}

impl Kind {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            ..Self::default()
        }
    }
}

/// What the name of a fragment says.
#[derive(Clone, Copy)]
pub(crate) struct FragmentName<'a> {
    /// The issue, in the name of a towncrier fragment that has one.
    pub issue: Option<&'a str>,
    pub kind: &'a Kind,
    /// The number that tells apart towncrier fragments of one issue and type.
    pub counter: u64,
}

impl Folder {
    pub fn new(tool: Tool, root: &Path, path: PathBuf) -> Self {
        Self {
            tool,
            root: root.to_owned(),
            path,
            ..Self::default()
        }
    }

    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    pub fn kind_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// The endings of the files that the tool reads. towncrier reads any.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self.tool {
            Tool::Towncrier => &[],
            Tool::Scriv => &["md", "rst"],
            Tool::Changesets => &["md"],
            Tool::Changie => &["yaml"],
            Tool::Chloggen | Tool::Maps => &["yaml", "yml"],
            Tool::Plain => &["md", "markdown", "rst", "txt"],
        }
    }

    /// Whether the tool writes a reference after the entry of the fragment at `path`.
    pub fn cites_for(&self, path: &Path) -> bool {
        let is_orphan = self.tool == Tool::Towncrier
            && (self.read_name(file_name(path))).is_some_and(|name| name.issue.is_none());
        self.adds_references && !is_orphan
    }

    /// `None` where the name has no known kind in it.
    pub fn read_name<'a>(&'a self, name: &'a str) -> Option<FragmentName<'a>> {
        if self.tool != Tool::Towncrier {
            let is_part = |kind: &&Kind| {
                let rest = name.strip_prefix(&kind.name);
                rest.is_some_and(|rest| rest.starts_with(['_', '-', '.']))
                    || name.split('.').any(|part| part == kind.name)
            };
            return self.kinds.iter().find(is_part).map(|kind| FragmentName {
                issue: None,
                kind,
                counter: 0,
            });
        }
        // towncrier takes the last part that is a type, and all before it for the issue.
        name.rmatch_indices('.').find_map(|(dot, _)| {
            let mut parts = name[dot + 1..].split('.');
            let kind = self.kind(parts.next()?)?;
            let is_orphan = !self.orphan_prefix.is_empty() && name.starts_with(&self.orphan_prefix);
            Some(FragmentName {
                issue: (!is_orphan).then(|| name[..dot].trim()),
                kind,
                counter: parts.next().and_then(|it| it.parse().ok()).unwrap_or(0),
            })
        })
    }
}

/// The last part of a path. It is empty if that is not UTF-8.
pub(crate) fn file_name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}

pub(crate) fn extension(path: &Path) -> &str {
    path.extension()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}
