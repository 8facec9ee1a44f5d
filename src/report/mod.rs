//! Findings and trees as text, with one file for each output format.

mod concise;
pub(crate) mod defuse;
pub(crate) mod full;
pub(crate) mod github;
mod gitlab;
mod json;
mod rdjson;
mod sarif;
pub(crate) mod tally;
pub(crate) mod tree;

use rustc_hash::FxHashMap;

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
    pub source: Source,
    pub diagnostics: Vec<Diagnostic>,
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

    pub fn render(self, files: &[Checked], rules: &[&Meta], color: bool) -> String {
        match self {
            Self::Full => full::render(files, color),
            Self::Concise => concise::render(files, color),
            Self::Github => github::annotations(files),
            Self::Json => json::render(files),
            Self::Sarif => sarif::render(files, rules),
            Self::Gitlab => gitlab::render(files),
            Self::Rdjson => rdjson::render(files),
        }
    }
}

fn findings(files: &[Checked]) -> impl Iterator<Item = (&Checked, &Diagnostic)> + Clone {
    files.iter().flat_map(|file| {
        file.diagnostics
            .iter()
            .map(move |diagnostic| (file, diagnostic))
    })
}

/// Each finding with a name that does not depend on its line, since changelogs grow at the top.
fn fingerprinted(files: &[Checked]) -> Vec<(&Checked, &Diagnostic, String)> {
    let mut seen: FxHashMap<String, u32> = FxHashMap::default();
    let from_the_bottom = files.iter().rev().flat_map(|file| {
        file.diagnostics
            .iter()
            .rev()
            .map(move |found| (file, found))
    });
    let mut all: Vec<_> = from_the_bottom
        .map(|(file, found)| {
            let identity = format!(
                "{}\0{}\0{}",
                file.path_in_repository, found.rule, found.subject
            );
            // FNV-1a, since the hashers at hand may change between releases.
            let hash = identity
                .bytes()
                .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
                });
            let count = seen.entry(identity).or_default();
            *count += 1;
            (file, found, format!("{hash:016x}{count:04x}"))
        })
        .collect();
    all.reverse();
    all
}

impl Checked {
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
    finding.help.as_ref().map_or_else(
        || finding.message.clone(),
        |help| format!("{}; {help}", finding.message),
    )
}
