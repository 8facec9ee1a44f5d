//! reStructuredText, as docutils and Sphinx read it. Directives and comments are left alone.

mod blocks;
mod inline;
mod layout;
mod reader;
mod targets;
mod view;

use std::path::Path;

use regex::Regex;

use self::blocks::Kind;
use self::reader::Reader;
use self::targets::Targets;
use super::scan::Scanner;
use super::{Comment, Draft, Grammar, has_extension, is_named_as_markdown, line};
use crate::model::{Changelog, Fix, Parsed, Syntax};
use crate::text::Span;

pub(super) struct Rst;

impl Grammar for Rst {
    fn recognizes(&self, path: &Path, text: &str) -> bool {
        if has_extension(path, &["rst", "rest"]) {
            return true;
        }
        !is_named_as_markdown(path) && has_own_markup(text)
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        let mut changelog = Changelog {
            syntax: Syntax::Rst,
            extent: Span::new(0, text.len()),
            ..Changelog::default()
        };
        let blocks = blocks::read(text);
        let targets = Targets::read(text, &blocks, &mut changelog);
        let markup = inline::read(text, &blocks, &targets);
        changelog.definition_uses = markup.uses;
        let scanner = Scanner {
            text,
            trackers,
            marks: &markup.marks,
            changelog: &mut changelog,
        };
        changelog.releases = Reader::new(scanner).releases(&blocks);
        changelog
    }

    fn format(&self, draft: &Draft) -> Vec<Fix> {
        layout::edits(draft)
    }

    fn view(&self, text: &str) -> Vec<super::view::Block> {
        view::blocks(text)
    }

    fn complete(&self, parsed: Parsed, fix: &mut Fix) {
        layout::lengthen_adornments(parsed, fix);
    }

    fn comment(&self) -> Comment {
        Comment {
            open: "..",
            close: "",
        }
    }
}

/// Whether a file with a name such as `CHANGES.txt` has titles, and markup that Markdown lacks.
fn has_own_markup(text: &str) -> bool {
    let starts_a_line = |start| line::starting_with(text, start).next().is_some();
    let has_signs = starts_a_line(".. ") || text.contains(">`_") || text.contains(" :issue:`");
    if !has_signs || starts_a_line("## ") {
        return false;
    }
    let blocks = blocks::read(text);
    blocks
        .iter()
        .any(|block| matches!(block.kind, Kind::Title(_)))
}
