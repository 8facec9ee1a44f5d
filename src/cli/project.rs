//! The settings that apply to a file: those of the nearest `changelint.toml` above it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::args::SettingsChoice;
use super::disk;
use super::terminal::{self, Failure};
use crate::config::{self, FILE_NAME};
use crate::engine::rules::Rules;
use crate::model::settings::Settings;
use crate::model::{Finding, Level};
use crate::report::full;

pub(super) struct Project {
    /// The folder that the settings' globs start from.
    pub root: PathBuf,
    pub settings: Settings,
    pub rules: Rules,
}

pub(super) struct Projects {
    rules: Rules,
    choice: SettingsChoice,
    /// By the settings file.
    loaded: FxHashMap<Option<PathBuf>, Arc<Project>>,
}

impl Projects {
    pub fn new(rules: Rules, choice: SettingsChoice) -> Self {
        Self {
            rules,
            choice,
            loaded: FxHashMap::default(),
        }
    }

    /// The project of the current folder.
    pub fn here(&mut self) -> Result<Arc<Project>, Failure> {
        self.of(&disk::absolute(Path::new(FILE_NAME)))
    }

    /// The project of the file at `absolute`.
    pub fn of(&mut self, absolute: &Path) -> Result<Arc<Project>, Failure> {
        let nearest = || {
            absolute
                .ancestors()
                .skip(1)
                .map(|folder| folder.join(FILE_NAME))
                .find(|path| path.symlink_metadata().is_ok())
        };
        let file = self
            .choice
            .config
            .as_deref()
            .map(disk::absolute)
            .or_else(|| nearest().filter(|_| !self.choice.isolated));
        if let Some(project) = self.loaded.get(&file) {
            return Ok(project.clone());
        }
        let mut project = match &file {
            Some(file) => self.load(file)?,
            None => Project {
                root: PathBuf::new(),
                settings: Settings::default(),
                rules: self.rules.clone(),
            },
        };
        project.settings.profile = self.choice.profile.or(project.settings.profile);
        Ok(self.loaded.entry(file).or_insert(Arc::new(project)).clone())
    }

    fn load(&self, file: &Path) -> Result<Project, Failure> {
        let here = std::env::current_dir().unwrap_or_default();
        let shown = file.strip_prefix(here).unwrap_or(file);
        let source = disk::read(shown)?;
        let (settings, rules) = config::read(source.text(), &self.rules).map_err(|mistake| {
            let finding = Finding {
                span: mistake.span,
                message: mistake.message,
                help: mistake.help,
                related: Vec::new(),
                fix: None,
            };
            let color = terminal::wants_color(&std::io::stderr());
            Failure::rendered(full::one(
                &shown.display().to_string(),
                &source,
                None,
                Level::Error,
                &finding,
                color,
            ))
        })?;
        Ok(Project {
            root: file.parent().unwrap_or(file).to_owned(),
            settings,
            rules,
        })
    }
}

impl Project {
    /// A path as the settings' globs see it.
    pub fn relative<'a>(&self, absolute: &'a Path) -> &'a Path {
        absolute.strip_prefix(&self.root).unwrap_or(absolute)
    }
}
