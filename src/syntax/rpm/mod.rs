//! The `%changelog` of a spec, and what `rpm -q --changelog` prints of it.

mod header;
mod macros;
mod query;
mod spec;

use std::path::Path;

use regex::Regex;

pub(super) use query::unglued;

use super::{Comment, Draft, Grammar, line, stanza};
use crate::model::{Changelog, Edit, Syntax};

/// A spec file.
pub(super) struct Spec;

impl Grammar for Spec {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        has_section(text, "%changelog") || has_section(text, "%description")
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        let mut changelog = stanza::read(text, Syntax::Rpm, trackers, spec::stanzas);
        spec::find_dropped_lines(text, &mut changelog);
        macros::find(text, &mut changelog);
        changelog
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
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

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

/// Whether a line starts with `name`, and is no example in a fenced block.
fn has_section(text: &str, name: &str) -> bool {
    let found = line::starting_with(text, name).next();
    found.is_some_and(|at| !text[..at].contains("\n```"))
}
