//! The file that `--baseline` reads and `--write-baseline` writes.

use std::path::{Path, PathBuf};

use super::args::Check;
use super::disk;
use super::terminal::{self, Failure};
use crate::engine::baseline::{Accepted, Baseline};
use crate::model::Diagnostic;
use crate::report::{defuse, tally};

pub(super) struct BaselineFile {
    path: PathBuf,
    folder: PathBuf,
    content: Baseline,
}

impl BaselineFile {
    pub fn open(options: &Check) -> Result<Option<Self>, Failure> {
        let Some(path) = options
            .baseline
            .as_ref()
            .or(options.write_baseline.as_ref())
        else {
            return Ok(None);
        };
        let is_fresh = options.write_baseline.is_some()
            && path.metadata().map_or(true, |found| found.len() == 0);
        let content = match is_fresh {
            true => Baseline::default(),
            false => Baseline::parse(disk::read(path)?.text())
                .map_err(|reason| Failure::in_file(path, reason))?,
        };
        let folder = disk::absolute(path)
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        Ok(Some(Self {
            path: path.clone(),
            folder,
            content,
        }))
    }

    pub fn accepted(&self, absolute: &Path) -> &[Accepted] {
        self.content
            .files
            .get(&disk::relative(absolute, &self.folder))
            .map_or(&[], Vec::as_slice)
    }

    /// Records the files of this run, and keeps what it had on others that still exist.
    pub fn write<'a>(
        mut self,
        files: impl Iterator<Item = (&'a Path, &'a [Diagnostic])>,
    ) -> Result<(), Failure> {
        self.content
            .files
            .retain(|path, _| self.folder.join(path).exists());
        for (absolute, diagnostics) in files {
            self.content
                .record(disk::relative(absolute, &self.folder), diagnostics);
        }
        disk::replace(&self.path, None, &self.content.print())?;
        let count = tally::counted(self.content.files.values().map(Vec::len).sum(), "finding");
        terminal::note(&defuse::text(&format!(
            "Wrote {count} to {}.\n",
            self.path.display()
        )));
        Ok(())
    }
}
