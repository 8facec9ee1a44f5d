//! Findings and trees as text, with one file for each output format.
//!
//! A report is written as it is made, so that its size costs no memory.

mod concise;
pub(crate) mod defuse;
pub(crate) mod diff;
mod fingerprint;
pub(crate) mod full;
pub(crate) mod github;
mod gitlab;
mod json;
mod rdjson;
mod sarif;
pub(crate) mod tally;
pub(crate) mod tree;

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::model::{Diagnostic, Meta};
use crate::text::{Position, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Full,
    Concise,
    Json,
    Github,
    Sarif,
    Gitlab,
    Rdjson,
}

/// A file and its findings.
pub(crate) struct Checked {
    /// As the user named it.
    pub path: String,
    /// From the repository's root, which is what CI systems want.
    pub path_in_repository: String,
    pub source: std::sync::Arc<Source>,
    pub diagnostics: Vec<Diagnostic>,
    /// What each finding is about. Only a baseline and fingerprints need these, else there are none.
    pub subjects: Vec<String>,
}

impl Format {
    pub const NAMES: [(&str, Self); 7] = [
        ("full", Self::Full),
        ("concise", Self::Concise),
        ("json", Self::Json),
        ("github", Self::Github),
        ("sarif", Self::Sarif),
        ("gitlab", Self::Gitlab),
        ("rdjson", Self::Rdjson),
    ];

    /// People read it, so a closing line may follow it.
    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Full | Self::Concise | Self::Github)
    }

    pub fn has_fingerprints(self) -> bool {
        matches!(self, Self::Sarif | Self::Gitlab)
    }

    pub fn write(
        self,
        out: &mut dyn Write,
        files: &[Checked],
        rules: &[&Meta],
        color: bool,
    ) -> io::Result<()> {
        match self {
            Self::Full => full::write(out, files, color),
            Self::Concise => concise::write(out, files, color),
            Self::Github => github::write(out, files),
            Self::Json => json::write(out, files),
            Self::Sarif => sarif::write(out, files, rules),
            Self::Gitlab => gitlab::write(out, files),
            Self::Rdjson => rdjson::write(out, files),
        }
    }

    /// What the user has to be told, if a report in this format cannot hold all the findings.
    pub fn omission(self, files: &[Checked]) -> Option<String> {
        (self == Self::Sarif).then(|| sarif::omission(files))?
    }
}

/// What `write` writes, which is always UTF-8.
fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    _ = write(&mut bytes);
    String::from_utf8(bytes).unwrap_or_default()
}

fn findings(files: &[Checked]) -> impl Iterator<Item = (&Checked, &Diagnostic)> + Clone {
    files
        .iter()
        .flat_map(|file| file.diagnostics.iter().map(move |found| (file, found)))
}

/// A JSON array whose items are made one at a time, as they are written.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Checked {
    pub fn with_subjects(&self) -> impl Iterator<Item = (&Diagnostic, &String)> {
        assert_eq!(self.diagnostics.len(), self.subjects.len());
        self.diagnostics.iter().zip(&self.subjects)
    }

    fn range(&self, span: Span) -> (Position, Position) {
        (
            self.source.position(span.start()),
            self.source.position(span.end()),
        )
    }
}

/// The message and the help, for formats that have one field for both.
fn with_help(diagnostic: &Diagnostic) -> String {
    let finding = &diagnostic.finding;
    match &finding.help {
        Some(help) => format!("{}; {help}", finding.message),
        None => finding.message.clone(),
    }
}
