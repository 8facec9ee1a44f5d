//! `debian/changelog`: a header, the changes, and a signed and dated footer.

mod closes;
mod footer;
mod header;
mod stanzas;
mod tail;

use std::path::Path;

use regex::Regex;

use self::header::Header;
use super::{Comment, Draft, Grammar, stanza};
use crate::model::{Changelog, Edit, Syntax};

/// An upload manifest starts with its `Format`, after at most the preamble of a signature.
const MANIFEST_LINES: usize = 4;

/// The format that dpkg reads.
pub(super) struct Debian;

impl Grammar for Debian {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        let opening = stanza::opening(text);
        // A manifest is read as having no stanzas, which keeps every command off it.
        opens_with_stanza(&opening) || is_manifest(opening.into_iter())
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        let mut changelog = stanza::read(text, Syntax::Debian, trackers, stanzas::read);
        closes::find_missing_colons(text, &mut changelog);
        changelog
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

fn opens_with_stanza(opening: &[&str]) -> bool {
    let Some(first) = opening.iter().find(|line| !line.starts_with("# ")) else {
        return false;
    };
    let is_footer = |line: &&str| line.starts_with(" -- ") && line.contains('<');
    let is_confirmed = first.contains("urgency=") || opening.iter().any(is_footer);
    Header::read(first).is_some() && is_confirmed
}

/// Whether these are the lines of the `.changes` file of an upload.
fn is_manifest<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines
        .take(MANIFEST_LINES)
        .any(|line| line.starts_with("Format: 1."))
}
