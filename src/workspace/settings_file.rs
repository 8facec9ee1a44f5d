//! Finds and reads `changelint.toml`, and points at what is wrong with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::{Regex, regex};

use super::disk;
use crate::model::settings::{CustomRule, Name, Profile, Settings};
use crate::model::{Error, Project, RuleNames};
use crate::text::{Span, nearest};

pub(crate) const FILE_NAME: &str = "changelint.toml";

/// A shorter start of a name fits too many others to suggest one.
const SHORTEST_ABBREVIATION: usize = 4;

/// What the user says about settings from outside any settings file.
#[derive(Default)]
pub(crate) struct SettingsChoice {
    pub file: Option<PathBuf>,
    pub is_isolated: bool,
    pub profile: Option<Profile>,
}

struct Mistake {
    span: Span,
    message: String,
    help: Option<String>,
}

impl SettingsChoice {
    /// The settings file for the changelog at `absolute`: the chosen one, or the nearest above it.
    pub fn file_for(&self, absolute: &Path) -> Option<PathBuf> {
        if self.file.is_some() || self.is_isolated {
            return self.file.as_deref().map(disk::absolute);
        }
        let mut candidates = absolute
            .ancestors()
            .skip(1)
            .map(|folder| folder.join(FILE_NAME));
        candidates.find(|path| path.symlink_metadata().is_ok())
    }

    pub(super) fn load(&self, file: Option<&Path>, rules: &RuleNames) -> Result<Project, Error> {
        let mut settings = file
            .map(|file| read(file, rules))
            .transpose()?
            .unwrap_or_default();
        settings.profile = self.profile.or(settings.profile);
        let root = file.and_then(Path::parent).map(Path::to_owned);
        Ok(Project::new(root.unwrap_or_default(), settings))
    }
}

fn read(file: &Path, rules: &RuleNames) -> Result<Settings, Error> {
    let here = std::env::current_dir().unwrap_or_default();
    let shown = file.strip_prefix(here).unwrap_or(file);
    let source = Arc::new(disk::read(shown)?);
    parse(source.text(), rules).map_err(|mistake| {
        let error = Error::in_file(shown, mistake.message).at(&source, mistake.span);
        mistake.help.into_iter().fold(error, Error::help)
    })
}

fn parse(text: &str, rules: &RuleNames) -> Result<Settings, Mistake> {
    let settings: Settings = toml::from_str(text).map_err(|error| explain(&error))?;
    for (name, rule) in &settings.custom {
        check_custom_name(name, rules)?;
        check_custom_rule(name, rule)?;
    }
    let rules = rules.with_custom(&settings);
    let lists = settings
        .select
        .iter()
        .chain([&settings.ignore])
        .chain(settings.per_file_ignores.values());
    for name in lists.flatten().chain(settings.rules.keys()) {
        rules
            .check(name.as_str())
            .map_err(|unknown| at(name, unknown.message, &unknown.help))?;
    }
    Ok(settings)
}

fn at(name: &Name, message: String, help: &str) -> Mistake {
    let range = name.0.span();
    Mistake {
        span: Span::new(range.start, range.end),
        message,
        help: Some(help.to_owned()),
    }
}

fn check_custom_name(name: &Name, rules: &RuleNames) -> Result<(), Mistake> {
    let written = name.as_str();
    if rules.check(written).is_ok() || written == "fmt" {
        return Err(at(
            name,
            format!("the name `{written}` is taken"),
            "give the rule another",
        ));
    }
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    if written.is_empty() || !written.chars().all(is_allowed) {
        let message = format!("`{written}` cannot be a rule's name");
        return Err(at(name, message, "use letters, digits and hyphens"));
    }
    Ok(())
}

fn check_custom_rule(name: &Name, rule: &CustomRule) -> Result<(), Mistake> {
    match (&rule.forbid, &rule.require, &rule.replace) {
        (Some(_), None, None) | (None, Some(_), None) => Ok(()),
        (Some(pattern), None, Some(template)) => {
            let Some(group) = unknown_group(&pattern.0, template) else {
                return Ok(());
            };
            let message = format!("`replace` uses `${group}`, but `forbid` has no such group");
            let help = "write `${1}` where letters follow a group's number, \
                and `$$` for a dollar sign";
            Err(at(name, message, help))
        }
        _ => {
            let written = name.as_str();
            let message =
                format!("the rule `{written}` needs exactly one of `forbid` and `require`");
            Err(at(name, message, "`replace` goes with `forbid`"))
        }
    }
}

/// The regex crate would put nothing in its place, and so lose the text.
fn unknown_group<'a>(pattern: &Regex, template: &'a str) -> Option<&'a str> {
    let exists = |group: &str| match group.parse::<usize>() {
        Ok(number) => number < pattern.captures_len(),
        Err(_) => pattern.capture_names().any(|name| name == Some(group)),
    };
    regex!(r"(?-u)\$\$|\$\{?(\w+)")
        .captures_iter(template)
        .filter_map(|found| Some(found.get(1)?.as_str()))
        .find(|group| !exists(group))
}

/// serde says "unknown field `a`, expected one of `b`, `c`", from which a suggestion can be made.
fn explain(error: &toml::de::Error) -> Mistake {
    let range = error.span().unwrap_or_default();
    let span = Span::new(range.start, range.end);
    let message = error.message().trim();
    let what = match message.split(' ').take(2).collect::<Vec<_>>()[..] {
        ["unknown", "field"] => Some("setting"),
        ["unknown", "variant"] => Some("value"),
        _ => None,
    };
    let mut quoted = message.split('`').skip(1).step_by(2);
    let Some((what, typed)) = what.zip(quoted.next()) else {
        return Mistake {
            span,
            message: message.to_owned(),
            help: None,
        };
    };
    let is_abbreviated =
        |name: &&str| typed.len() >= SHORTEST_ABBREVIATION && name.starts_with(typed);
    let help = match nearest(typed, quoted.clone()).or_else(|| quoted.clone().find(is_abbreviated))
    {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!(
            "expected one of `{}`",
            quoted.collect::<Vec<_>>().join("`, `")
        ),
    };
    Mistake {
        span,
        message: format!("unknown {what} `{typed}`"),
        help: Some(help),
    }
}
