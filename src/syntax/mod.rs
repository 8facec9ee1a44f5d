//! The one interface for a syntax, and the list of them. Parsing never fails.

mod blanks;
mod citation;
mod classify;
mod conflict;
mod date;
mod debian;
mod directive;
pub(crate) mod divider;
mod draft;
mod foreign;
pub(crate) mod fragment;
mod line;
mod markdown;
pub(crate) mod new_entry;
mod opensuse;
mod outline;
pub(crate) mod placement;
mod rpm;
mod rst;
mod scan;
mod stanza;
pub(crate) mod trailer;
pub(crate) mod view;
pub(crate) mod yaml;

use std::path::Path;

use regex::Regex;

pub(crate) use date::print::spelt_like;
pub(crate) use draft::Draft;
pub(crate) use foreign::Foreign;
pub(crate) use markdown::rendered_text;

use self::line::{bullet, skip_blanks};
use crate::model::{Changelog, Fix, Parsed, Syntax};

/// The deepest nesting of lists and quotes that a changelog may have.
pub(crate) const MAX_DEPTH: usize = 64;

/// All that changelint needs to know about one syntax.
pub(crate) trait Grammar: Sync {
    /// Whether the file at `path` is in this syntax. The path may be empty.
    fn recognizes(&self, path: &Path, text: &str) -> bool;

    /// Reads `text`. `trackers` match a project's own kinds of reference.
    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog;

    /// The changes toward the canonical form. Where two collide, the earlier goes first.
    fn format(&self, draft: &Draft) -> Vec<Fix>;

    /// What a reader sees of `text`, which is a run of whole entries and headings.
    fn view(&self, text: &str) -> Vec<view::Block> {
        view::as_plain_text(text)
    }

    /// Adds to a lint's fix what the syntax needs beside it.
    fn complete(&self, _parsed: Parsed, _fix: &mut Fix) {}

    /// What a comment starts and ends with.
    fn comment(&self) -> Comment;
}

/// The delimiters of a comment.
#[derive(Clone, Copy)]
pub(crate) struct Comment {
    pub open: &'static str,
    /// Empty where a comment runs to the end of its line.
    pub close: &'static str,
}

/// Every syntax, in the order in which they are tried. Markdown takes any text, so it is last.
const SYNTAXES: [Syntax; 6] = [
    Syntax::Opensuse,
    Syntax::Debian,
    Syntax::Rpm,
    Syntax::RpmQuery,
    Syntax::Rst,
    Syntax::Markdown,
];

impl Syntax {
    pub(crate) fn grammar(self) -> &'static dyn Grammar {
        match self {
            Self::Markdown => &markdown::Markdown,
            Self::Rst => &rst::Rst,
            Self::Rpm => &rpm::Spec,
            Self::RpmQuery => &rpm::Query,
            Self::Opensuse => &opensuse::Opensuse,
            Self::Debian => &debian::Debian,
        }
    }
}

/// The syntax that the file at `path` is in, unless it is plainly no changelog.
///
/// A name can make a syntax likely, and then less of the text has to look like it.
pub(crate) fn detect(path: &Path, text: &str) -> Result<Syntax, Foreign> {
    if let Some(foreign) = Foreign::of(path, text) {
        return Err(foreign);
    }
    let mut syntaxes = SYNTAXES.into_iter();
    let found = syntaxes.find(|syntax| syntax.grammar().recognizes(path, text));
    Ok(found.unwrap_or_default())
}

/// Whether the file's name ends in one of `extensions`, in any letter case.
fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|one| own.eq_ignore_ascii_case(one))
}

fn is_named_as_markdown(path: &Path) -> bool {
    has_extension(path, &["md", "markdown", "mdx"])
}

/// Reads `text`, and adds what is found in the same way in every syntax.
pub(crate) fn parse(syntax: Syntax, text: &str, trackers: &[&Regex]) -> Changelog {
    let mut changelog = syntax.grammar().read(text, trackers);
    date::settle(text, &mut changelog.releases);
    classify::entries(text, &mut changelog);
    changelog.directives = directive::all(text, &changelog);
    let markers = conflict::markers(text, &changelog);
    changelog.flaws.extend(markers);
    changelog
}
