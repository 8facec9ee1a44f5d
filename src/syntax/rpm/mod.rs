//! The `%changelog` of a spec, and what `rpm -q --changelog` prints of it.

mod header;
mod line;
mod macros;
mod preamble;
mod query;
mod spec;

use std::path::Path;

use regex::Regex;

pub(super) use line::instruction;
pub(super) use query::unglued;

use super::{Comment, Draft, Grammar, has_extension, is_named_as_markdown, stanza};
use crate::model::{Changelog, Fix, Syntax};

/// A spec file.
pub(super) struct Spec;

impl Grammar for Spec {
    fn recognizes(&self, path: &Path, text: &str) -> bool {
        let is_telling =
            |line: &str| line::opens("changelog", line) || line::opens("description", line);
        let is_likely = has_extension(path, &["spec"]) || opens_like_spec(path, text);
        is_likely && text.lines().any(is_telling)
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        let mut changelog = stanza::read(text, Syntax::Rpm, trackers, spec::stanzas);
        spec::find_dropped_lines(text, &mut changelog);
        macros::find(text, &mut changelog);
        changelog
    }

    fn format(&self, draft: &Draft) -> Vec<Fix> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

/// What `rpm -q --changelog` prints.
pub(super) struct Query;

impl Grammar for Query {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        query::opens(text)
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        let mut changelog = stanza::read(text, Syntax::RpmQuery, trackers, query::stanzas);
        query::find_scraping_damage(text, &mut changelog);
        changelog
    }

    fn format(&self, draft: &Draft) -> Vec<Fix> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

/// Whether the first thing in the file is a macro, a section or a tag.
fn opens_like_spec(path: &Path, text: &str) -> bool {
    // In Markdown, what would be a spec's comment is a heading.
    let is_comment = |line: &&str| line.starts_with('#') && !is_named_as_markdown(path);
    let first = stanza::opening(text).find(|line| !is_comment(line));
    first.is_some_and(|first| first.starts_with('%') || line::tag(first).is_some())
}
