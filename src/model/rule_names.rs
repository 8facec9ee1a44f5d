//! The names by which settings, flags and comments may refer to rules and groups.

use super::settings::Settings;
use super::{Group, Meta};
use crate::text::nearest;

/// A shorter piece of a name is found in too many others to suggest one.
const SHORTEST_PARTIAL_NAME: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct RuleNames(Vec<std::borrow::Cow<'static, str>>);

/// What to say of a name that is neither a rule nor a group.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct UnknownRule {
    pub message: String,
    pub help: String,
}

impl RuleNames {
    pub fn of<'a>(rules: impl Iterator<Item = &'a Meta> + Clone) -> Self {
        let mut groups: Vec<Group> = rules.clone().map(|meta| meta.group).collect();
        groups.push(Group::Custom);
        groups.dedup();
        let groups = groups.into_iter().map(|group| group.name().into());
        Self(rules.map(|meta| meta.name.clone()).chain(groups).collect())
    }

    /// These names, and those of the rules that `settings` define.
    pub fn with_custom(&self, settings: &Settings) -> Self {
        let custom = settings
            .custom
            .keys()
            .map(|name| name.as_str().to_owned().into());
        Self(self.0.iter().cloned().chain(custom).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub fn check(&self, name: &str) -> Result<(), UnknownRule> {
        if self.iter().any(|known| known == name) {
            return Ok(());
        }
        let is_part_of = |known: &&str| name.len() >= SHORTEST_PARTIAL_NAME && known.contains(name);
        let help = match nearest(name, self.iter()).or_else(|| self.iter().find(is_part_of)) {
            Some(known) => format!("did you mean `{known}`?"),
            None => "`changelint rules` lists them".to_owned(),
        };
        Err(UnknownRule {
            message: format!("unknown rule `{name}`"),
            help,
        })
    }
}

impl From<UnknownRule> for super::Error {
    fn from(unknown: UnknownRule) -> Self {
        Self::new(unknown.message).help(unknown.help)
    }
}
