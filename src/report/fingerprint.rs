//! A name for each finding that does not depend on its line, since changelogs grow at the top.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use rustc_hash::FxHashMap;

use super::Checked;
use crate::model::Diagnostic;

/// CI systems store these, so the values may never change.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    hash: u64,
    /// Which of the findings with this hash it is, counted from the bottom of the file.
    ordinal: u32,
}

/// The fingerprints of all the findings, in their order.
pub(super) fn all(files: &[Checked]) -> Vec<Fingerprint> {
    let mut all = Vec::new();
    for file in files {
        all.extend(file.with_subjects().map(|(found, subject)| Fingerprint {
            hash: hash(file, found, subject),
            ordinal: 0,
        }));
    }
    let mut counts: FxHashMap<u64, u32> = FxHashMap::default();
    for fingerprint in all.iter_mut().rev() {
        let count = counts.entry(fingerprint.hash).or_default();
        *count += 1;
        fingerprint.ordinal = *count;
    }
    all
}

/// FNV-1a is fixed by its specification, where other hashers may change between releases.
fn hash(file: &Checked, found: &Diagnostic, subject: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    for part in [&file.path_in_repository, "\0", &found.rule, "\0", subject] {
        hasher.write(part.as_bytes());
    }
    hasher.finish()
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:04x}", self.hash, self.ordinal)
    }
}
