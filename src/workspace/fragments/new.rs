//! The name and the contents of a new fragment that its tool accepts.

use std::path::PathBuf;
use std::time::SystemTime;

use super::{files_in, members};
use crate::model::Error;
use crate::model::fragments::{Folder, Kind, Tool, extension, file_name};
use crate::syntax::yaml;
use crate::text::{List, nearest, words};
use crate::workspace::Workspace;

static SYNONYMS: List = List::new(include_str!("../../../data/fragment-kinds.txt"));

/// Enough words of the text to tell one file's name from another's.
const WORDS_IN_A_NAME: usize = 6;
const LONGEST_SLUG: usize = 60;
/// What a plain folder has before the `_` of a name, until its files show otherwise.
const PLAIN_KINDS: [&str; 3] = ["new", "fix", "change"];

/// What is known of the change.
#[derive(Default)]
pub(crate) struct Wanted<'a> {
    /// For a plain folder, a text with a bullet is taken as the finished entry.
    pub text: &'a str,
    /// The section, type or bump, which is matched loosely.
    pub kind: Option<&'a str>,
    pub pull_request: Option<u64>,
    pub author: Option<&'a str>,
    /// The package, component or project.
    pub package: Option<&'a str>,
}

pub(crate) struct NewFragment {
    /// It is absolute, and no file has it yet. Its folder may not exist.
    pub path: PathBuf,
    pub contents: String,
}

impl Tool {
    /// The command that gathers the fragments into a release.
    pub fn release_command(self, version: &str) -> Option<String> {
        Some(match self {
            Self::Towncrier => format!("towncrier build --version {version}"),
            Self::Scriv => format!("scriv collect --version {version}"),
            Self::Changesets => "changeset version".to_owned(),
            Self::Changie => format!("changie batch {version} && changie merge"),
            Self::Chloggen => format!("chloggen update --version {version}"),
            Self::Plain | Self::Maps => return None,
        })
    }
}

impl Workspace {
    /// The kinds to choose from. Those of a plain folder are learnt from its files' names.
    pub fn kinds(&self, folder: &Folder) -> Vec<Kind> {
        if folder.tool != Tool::Plain || !folder.kinds.is_empty() {
            return folder.kinds.clone();
        }
        let mut files = files_in(&folder.path);
        files.retain(|file| members::is_member(folder, file));
        let prefixes = files.iter().filter_map(|it| file_name(it).split_once('_'));
        let mut names: Vec<&str> = prefixes.map(|(prefix, _)| prefix).collect();
        names.retain(|name| SYNONYMS.contains(name));
        if names.iter().all(|name| PLAIN_KINDS.contains(name)) {
            names = PLAIN_KINDS.into();
        }
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(Kind::named).collect()
    }

    /// The packages, components or projects to choose from.
    pub fn scopes(&self, folder: &Folder) -> Vec<String> {
        match folder.tool {
            Tool::Changesets => (self.packages(folder).iter())
                .map(|package| package.name.clone())
                .collect(),
            Tool::Changie if !folder.projects.is_empty() => folder.projects.clone(),
            _ => folder.components.clone(),
        }
    }

    pub fn new_fragment(&self, folder: &Folder, wanted: &Wanted) -> Result<NewFragment, Error> {
        let text = wanted.text.trim();
        if text.is_empty() {
            return Err(Error::new("the entry has no text"));
        }
        let kinds = self.kinds(folder);
        let is_optional = kinds.is_empty() || (folder.tool, wanted.kind) == (Tool::Scriv, None);
        let kind = if is_optional {
            Kind::default()
        } else {
            choose_kind(&kinds, wanted.kind)?.clone()
        };
        let scope = || choose_scope(&self.scopes(folder), wanted.package);
        let (slug, markup) = (slug(text), if folder.is_rst { "rst" } else { "md" });
        let (stem, ending, contents) = match folder.tool {
            Tool::Towncrier => {
                let orphan = format!("{}{slug}", folder.orphan_prefix);
                let issue = wanted.pull_request.map_or(orphan, |it| it.to_string());
                let has_bullet = folder.has_own_bullets;
                let body = if has_bullet {
                    bullet(text)
                } else {
                    format!("{text}\n")
                };
                (format!("{issue}.{}", kind.name), markup, body)
            }
            Tool::Scriv => {
                let stem = format!("{}_{}", now().strftime("%Y%m%d_%H%M%S"), slug);
                (stem, markup, heading(folder, &kind) + &cited(text, wanted))
            }
            Tool::Changesets => {
                let package = serde_json::Value::from(scope()?);
                let contents = format!("---\n{package}: {}\n---\n\n{text}\n", kind.name);
                (slug, "md", contents)
            }
            Tool::Changie => (slug, "yaml", changie(folder, &kind, wanted, scope)?),
            Tool::Chloggen => (slug, "yaml", chloggen(&kind, wanted, &scope()?)?),
            Tool::Plain | Tool::Maps => {
                let stem = format!("{}_{}", kind.name, slug.replace('-', "_"));
                let is_rst = folder.changelog.as_deref().map(extension) == Some("rst");
                (stem, if is_rst { "rst" } else { "md" }, cited(text, wanted))
            }
        };
        let path = free_path(folder, &stem, ending);
        Ok(NewFragment { path, contents })
    }
}

fn changie(
    folder: &Folder,
    kind: &Kind,
    wanted: &Wanted,
    scope: impl Fn() -> Result<String, Error>,
) -> Result<String, Error> {
    let mut contents = String::new();
    if !folder.projects.is_empty() {
        contents += &field("project", &scope()?);
    } else if !folder.components.is_empty() {
        contents += &field("component", &scope()?);
    }
    if !kind.name.is_empty() {
        contents += &field("kind", &kind.name);
    }
    contents += &field("body", wanted.text.trim());
    contents += &format!("time: {}\n", now().strftime("%Y-%m-%dT%H:%M:%SZ"));
    if !kind.custom.is_empty() {
        contents += "custom:\n";
    }
    for key in &kind.custom {
        let value = match SYNONYMS.get(&key.to_lowercase()) {
            Some("number") => number(wanted, Tool::Changie)?.to_string(),
            Some("author") => (wanted
                .author
                .map(|name| name.trim_start_matches('@').into()))
            .ok_or_else(|| Error::new("changie needs the author").help("give `--author`"))?,
            _ => {
                let cause = format!("changie needs a value for `{key}`");
                return Err(Error::new(cause).help("run `changie new`"));
            }
        };
        contents += &format!("    {}: {}\n", yaml::scalar(key), yaml::scalar(&value));
    }
    Ok(contents)
}

fn chloggen(kind: &Kind, wanted: &Wanted, component: &str) -> Result<String, Error> {
    let text = wanted.text.trim();
    let (note, subtext) = text.split_once('\n').unwrap_or((text, ""));
    let mut contents = field("change_type", &kind.name);
    contents += &field("component", component);
    contents += &field("note", note.trim());
    contents += &format!("issues: [{}]\n", number(wanted, Tool::Chloggen)?);
    if !subtext.is_empty() {
        contents += &field("subtext", subtext.trim());
    }
    Ok(contents)
}

fn number(wanted: &Wanted, tool: Tool) -> Result<u64, Error> {
    let cause = format!("{} needs the number of a pull request", tool.name());
    wanted
        .pull_request
        .ok_or_else(|| Error::new(cause).help("give it with `--pr`"))
}

fn field(key: &str, value: &str) -> String {
    if value.contains('\n') {
        return format!("{key}: {}\n", yaml::literal(value, 0));
    }
    format!("{key}: {}\n", yaml::scalar(value))
}

fn heading(folder: &Folder, kind: &Kind) -> String {
    match kind.name.as_str() {
        "" => String::new(),
        name if folder.is_rst => {
            let rule = folder.underline.unwrap_or('-').to_string();
            format!("{name}\n{}\n\n", rule.repeat(name.chars().count()))
        }
        name => format!("### {name}\n\n"),
    }
}

fn bullet(text: &str) -> String {
    if text.starts_with("- ") || text.starts_with("* ") {
        return format!("{text}\n");
    }
    let lines: Vec<String> = text.lines().map(|line| format!("  {line}")).collect();
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    format!("- {}\n", lines.join("\n").trim_start())
}

/// A bullet that ends in its pull request and author, for a tool that adds neither.
fn cited(text: &str, wanted: &Wanted) -> String {
    let number = wanted.pull_request.map(|number| format!("#{number}"));
    let author = (wanted.author).map(|name| format!("@{}", name.trim_start_matches('@')));
    let cited: Vec<String> = number.into_iter().chain(author).collect();
    if cited.is_empty() || text.starts_with("- ") || text.starts_with("* ") {
        return bullet(text);
    }
    bullet(&format!("{text} ({})", cited.join(", ")))
}

fn choose_kind<'a>(kinds: &'a [Kind], typed: Option<&str>) -> Result<&'a Kind, Error> {
    let names = || kinds.iter().map(|kind| kind.name.as_str());
    let Some(typed) = typed else {
        return match kinds {
            [only] => Ok(only),
            _ => Err(Error::new("the entry needs a `--section`").help(choices(names()))),
        };
    };
    let plain = |name: &str| words(name).collect::<Vec<_>>().join(" ").to_lowercase();
    let meaning = |name: &str| SYNONYMS.get(&plain(name));
    let labels = |kind: &'a Kind| [kind.name.as_str(), kind.title.as_str()];
    let matching = |test: &dyn Fn(&str) -> bool| {
        let mut kinds = kinds.iter();
        kinds.find(|kind| labels(kind).into_iter().any(test))
    };
    let bump = meaning(typed).and_then(|meaning| SYNONYMS.get(&format!("bump for {meaning}")));
    matching(&|name| plain(name) == plain(typed))
        .or_else(|| matching(&|name| meaning(name).is_some() && meaning(name) == meaning(typed)))
        .or_else(|| matching(&|name| Some(name) == bump))
        .or_else(|| matching(&|name| Some(name) == nearest(typed, names())))
        .ok_or_else(|| Error::new(format!("there is no section `{typed}`")).help(choices(names())))
}

fn choose_scope(scopes: &[String], typed: Option<&str>) -> Result<String, Error> {
    let names = || scopes.iter().map(String::as_str);
    let Some(typed) = typed else {
        let error = Error::new("the entry needs a package or a component: give `--package`");
        return match scopes {
            [only] => Ok(only.clone()),
            [] => Err(error),
            _ => Err(error.help(choices(names()))),
        };
    };
    if scopes.is_empty() || names().any(|name| name == typed) {
        return Ok(typed.to_owned());
    }
    let is_last_part = |name: &&str| name.rsplit('/').next() == Some(typed);
    match names().filter(is_last_part).collect::<Vec<_>>()[..] {
        [only] => Ok(only.to_owned()),
        _ => {
            let cause = format!("there is no package or component `{typed}`");
            Err(Error::new(cause).help(choices(names())))
        }
    }
}

fn choices<'a>(names: impl Iterator<Item = &'a str>) -> String {
    format!("choose from {}", names.collect::<Vec<_>>().join(", "))
}

fn slug(text: &str) -> String {
    let is_plain = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let words: Vec<&str> = words(text).filter(is_plain).take(WORDS_IN_A_NAME).collect();
    let mut slug = words.join("-").to_lowercase();
    slug.truncate(LONGEST_SLUG);
    // One word may be a name that the tool passes over, such as `readme`.
    if words.len() < 2 {
        return format!("change-{slug}").trim_end_matches('-').to_owned();
    }
    slug
}

fn free_path(folder: &Folder, stem: &str, ending: &str) -> PathBuf {
    let separator = if folder.tool == Tool::Towncrier {
        '.'
    } else {
        '-'
    };
    let mut stem_with_counter = stem.to_owned();
    // towncrier refuses two files that differ only in their ending.
    let is_taken = |stem: &str| {
        let names = ["md", "rst", "yaml", "txt"].map(|ending| format!("{stem}.{ending}"));
        folder.path.join(stem).exists() || names.iter().any(|it| folder.path.join(it).exists())
    };
    let mut counter = 0;
    while is_taken(&stem_with_counter) {
        counter += 1;
        stem_with_counter = format!("{stem}{separator}{counter}");
    }
    folder.path.join(format!("{stem_with_counter}.{ending}"))
}

fn now() -> jiff::Timestamp {
    SystemTime::now().try_into().unwrap_or_default()
}
