//! Every rule that can be named, and which of them run.

use std::path::Path;
use std::sync::Arc;

use super::custom::Custom;
use crate::lint::Lint;
use crate::model::settings::{Name, Settings, Switch};
use crate::model::{Group, Level, Meta};
use crate::text::nearest;

#[derive(Clone)]
pub(crate) struct Rules(Vec<(Meta, Arc<dyn Lint>)>);

/// A rule that runs on a file, and the level of its findings there.
pub(crate) struct Active<'a> {
    pub meta: &'a Meta,
    pub lint: &'a dyn Lint,
    pub level: Level,
}

/// Rules and groups named on the command line.
#[derive(Default)]
pub(crate) struct Selection<'a> {
    pub select: Option<&'a [String]>,
    pub extend: &'a [String],
    pub ignore: &'a [String],
}

impl Rules {
    pub fn new(lints: impl IntoIterator<Item = Box<dyn Lint>>) -> Self {
        Self(
            lints
                .into_iter()
                .map(|lint| (lint.meta(), Arc::from(lint)))
                .collect(),
        )
    }

    /// These rules and those that `settings` define.
    pub fn with_custom(&self, settings: &Settings) -> Self {
        let custom = settings
            .custom
            .iter()
            .map(|(name, rule)| Box::new(Custom::new(name.as_str(), rule)) as Box<dyn Lint>);
        Self([self.0.clone(), Self::new(custom).0].concat())
    }

    pub fn metas(&self) -> impl Iterator<Item = &Meta> {
        self.0.iter().map(|(meta, _)| meta)
    }

    pub fn named_twice(&self) -> Option<&str> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.metas()
            .map(|meta| meta.name.as_ref())
            .find(|name| !seen.insert(*name))
    }

    /// The names of all rules and groups.
    pub fn names(&self) -> Vec<&str> {
        let mut groups: Vec<&str> = self
            .metas()
            .map(|meta| meta.group.name())
            .chain([Group::Custom.name()])
            .collect();
        groups.dedup();
        self.metas()
            .map(|meta| meta.name.as_ref())
            .chain(groups)
            .collect()
    }

    /// What to say of a name that is neither a rule nor a group: a message and some help.
    pub fn unknown(&self, name: &str) -> Option<(String, String)> {
        let names = self.names();
        let help = || {
            let partial = || {
                names
                    .iter()
                    .copied()
                    .find(|known| name.len() > 3 && known.contains(name))
            };
            nearest(name, names.iter().copied())
                .or_else(partial)
                .map_or("`changelint rules` lists them".to_owned(), |known| {
                    format!("did you mean `{known}`?")
                })
        };
        (!names.contains(&name)).then(|| (format!("unknown rule `{name}`"), help()))
    }

    /// The rules for the file at `path`, which is relative to the settings file.
    pub fn active(
        &self,
        settings: &Settings,
        selection: &Selection,
        path: &Path,
    ) -> Vec<Active<'_>> {
        let per_file: Vec<&Name> = settings
            .per_file_ignores
            .iter()
            .filter(|(glob, _)| glob.matches(path))
            .flat_map(|(_, names)| names)
            .collect();
        let active = self.0.iter().filter_map(|(meta, lint)| {
            let is_named = |name: &str| name == meta.name;
            let covers = |name: &str| is_named(name) || name == meta.group.name();
            // A group's name leaves off those of its rules that have to be asked for.
            let selects = |name: &str| {
                is_named(name) || covers(name) && (meta.by_default || meta.group == Group::Style)
            };
            let switch_of = |wanted: &dyn Fn(&str) -> bool| {
                settings
                    .rules
                    .iter()
                    .find(|(name, _)| wanted(name.as_str()))
                    .map(|(_, switch)| *switch)
            };
            let switch = switch_of(&is_named).or_else(|| switch_of(&selects));

            let asked = || {
                selection
                    .select
                    .unwrap_or_default()
                    .iter()
                    .chain(selection.extend)
            };
            let is_selected = asked().any(|name| selects(name))
                || selection.select.is_none()
                    && (switch.is_some()
                        || settings.select.as_ref().map_or(meta.by_default, |names| {
                            names.iter().any(|name| selects(name.as_str()))
                        }));
            // The command line outranks the settings, where it is as exact as they are.
            let is_overridden = |name: &str| asked().any(|asked| is_named(asked) || asked == name);
            let off = settings
                .rules
                .iter()
                .filter(|&(_, set)| *set == Switch::Off && switch == Some(Switch::Off))
                .map(|(name, _)| name);
            let is_off = settings
                .ignore
                .iter()
                .chain(off)
                .any(|name| covers(name.as_str()) && !is_overridden(name.as_str()))
                || selection.ignore.iter().any(|name| covers(name))
                || per_file.iter().any(|name| covers(name.as_str()));
            let level = match switch {
                Some(Switch::Warning) => Level::Warning,
                Some(Switch::Error) => Level::Error,
                _ => meta.level,
            };
            (is_selected && !is_off).then_some(Active {
                meta,
                lint: lint.as_ref(),
                level,
            })
        });
        active.collect()
    }
}
