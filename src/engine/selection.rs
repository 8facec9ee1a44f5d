//! Whether a rule runs and at which level, from the command line and the settings.

use crate::model::settings::{Name, Settings, Switch};
use crate::model::{Group, Level, Meta};

/// Rules and groups named on the command line.
#[derive(Default)]
pub(crate) struct Selection {
    /// The only ones to run.
    pub select: Option<Vec<String>>,
    pub extend: Vec<String>,
    pub ignore: Vec<String>,
}

impl Selection {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.asked_for()
            .chain(self.ignore.iter().map(String::as_str))
    }

    /// `None` if the rule does not run.
    pub(super) fn level_of(&self, rule: &Meta, settings: &Settings) -> Option<Level> {
        let switch = switch_of(rule, settings);
        let is_ignored = self.ignore.iter().any(|name| rule.is_covered_by(name));
        if is_ignored || !self.selects(rule, settings) || self.is_off_in_settings(rule, settings) {
            return None;
        }
        Some(match switch {
            Some(Switch::Warning) => Level::Warning,
            Some(Switch::Error) => Level::Error,
            Some(Switch::Off) | None => rule.level,
        })
    }

    fn asked_for(&self) -> impl Iterator<Item = &str> {
        self.select
            .iter()
            .flatten()
            .chain(&self.extend)
            .map(String::as_str)
    }

    fn selects(&self, rule: &Meta, settings: &Settings) -> bool {
        if self.asked_for().any(|name| rule.is_selected_by(name)) {
            return true;
        }
        if self.select.is_some() {
            return false;
        }
        let is_listed = match &settings.select {
            Some(names) => names.iter().any(|name| rule.is_selected_by(name.as_str())),
            None => rule.by_default,
        };
        is_listed || switch_of(rule, settings).is_some()
    }

    /// The command line outranks the settings, where it is as exact as they are.
    fn is_off_in_settings(&self, rule: &Meta, settings: &Settings) -> bool {
        let turns_it_off = |name: &Name| {
            let is_outranked = self
                .asked_for()
                .any(|asked| asked == rule.name || asked == name.as_str());
            rule.is_covered_by(name.as_str()) && !is_outranked
        };
        if settings.ignore.iter().any(turns_it_off) {
            return true;
        }
        let mut switched_off = settings
            .rules
            .iter()
            .filter(|&(_, switch)| *switch == Switch::Off);
        switch_of(rule, settings) == Some(Switch::Off)
            && switched_off.any(|(name, _)| turns_it_off(name))
    }
}

/// What `[rules]` says of a rule: by its own name, or else by its group's.
fn switch_of(rule: &Meta, settings: &Settings) -> Option<Switch> {
    let switches = || {
        settings
            .rules
            .iter()
            .map(|(name, switch)| (name.as_str(), *switch))
    };
    let own = switches().find(|&(name, _)| name == rule.name);
    let (_, switch) = own.or_else(|| switches().find(|&(name, _)| rule.is_selected_by(name)))?;
    Some(switch)
}

impl Meta {
    /// `name` is the rule's own, or its group's.
    pub(crate) fn is_covered_by(&self, name: &str) -> bool {
        name == self.name || name == self.group.name()
    }

    /// A group's name leaves off those of its rules that have to be asked for one by one.
    fn is_selected_by(&self, name: &str) -> bool {
        let comes_with_group = self.by_default || self.group == Group::Style;
        if comes_with_group {
            self.is_covered_by(name)
        } else {
            name == self.name
        }
    }
}
