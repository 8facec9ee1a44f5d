//! `debian/changelog`: a header, the changes, and a signed and dated footer.

mod closes;
mod footer;
mod header;
mod stanzas;
mod tail;

use std::path::Path;

use regex::Regex;

use self::header::Header;
use super::{Comment, Draft, Grammar, has_extension, is_named_as_markdown, stanza};
use crate::model::{Changelog, Fix, Syntax};

/// An upload manifest starts with its `Format`, after at most the preamble of a signature.
const MANIFEST_LINES: usize = 4;

/// The format that dpkg reads.
pub(super) struct Debian;

impl Grammar for Debian {
    fn recognizes(&self, path: &Path, text: &str) -> bool {
        let is_named = path.ends_with("changelog") || has_extension(path, &["changelog"]);
        if is_named
            && path
                .parent()
                .is_some_and(|folder| folder.ends_with("debian"))
        {
            return true;
        }
        let lines = stanza::opening(text).filter(|line| !is_comment(line));
        let opening: Vec<&str> = lines.take(stanza::OPENING_LINES).collect();
        if is_named && opening.iter().any(|line| header::is_sound(line)) {
            return true;
        }
        // A manifest is read as having no stanzas, which keeps every command off it.
        let may_be_manifest = !is_named_as_markdown(path) && is_manifest(text);
        let has_title = is_named_as_markdown(path) && stanza::opening(text).take(1).any(is_comment);
        let is_changelog = !has_title && opens_with_stanza(&opening);
        is_changelog || may_be_manifest
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        let mut changelog = stanza::read(text, Syntax::Debian, trackers, stanzas::read);
        closes::find_missing_colons(text, &mut changelog);
        changelog
    }

    fn format(&self, draft: &Draft) -> Vec<Fix> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

fn opens_with_stanza(opening: &[&str]) -> bool {
    let Some(first) = opening.first() else {
        return false;
    };
    let is_footer = |line: &&str| line.starts_with(" -- ") && line.contains('<');
    let is_confirmed = first.contains("urgency=") || opening.iter().any(is_footer);
    Header::read(first).is_some() && is_confirmed
}

/// Whether it is the `.changes` file of an upload.
fn is_manifest(text: &str) -> bool {
    let mut lines = text.lines().take(MANIFEST_LINES);
    lines.any(|line| line.starts_with("Format: 1.")) && text.contains("\nChanges:")
}

/// The lines that dpkg passes over: `# comment`, `/* comment */` and `$Id: keyword $`.
pub(super) fn is_comment(line: &str) -> bool {
    let keyword = line.strip_prefix('$').and_then(|rest| rest.split_once(':'));
    let is_keyword = keyword.is_some_and(|(name, rest)| !name.contains(' ') && rest.contains('$'));
    let is_enclosed = line
        .strip_prefix("/*")
        .is_some_and(|rest| rest.contains("*/"));
    line.starts_with("# ") || is_enclosed || is_keyword
}
