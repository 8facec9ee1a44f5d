//! News fragments and Kubernetes maps: files that carry entries in a form of their own.
//!
//! Each is projected to the text that its tool would put in the changelog, and that text is read,
//! linted and formatted as any changelog is. A [`Projection`] leads back to the file.

pub(crate) mod map;
mod projection;
mod write_back;

use std::path::Path;

pub(crate) use self::projection::Projection;
use super::yaml::{self, Node};
use crate::model::fragments::{Fault, Folder, Part, Tool, extension};
use crate::model::{Changelog, FlawKind, Syntax};
use crate::text::Span;

/// A file that is not a changelog itself, as it was read.
#[derive(Default)]
pub(crate) struct Fragment {
    /// Its YAML documents, or its front matter.
    pub fields: Vec<Node>,
    /// Why its tool cannot read it. It then has no fields and no text.
    pub fault: Option<Fault>,
    pub projection: Projection,
}

impl Fragment {
    /// Reads `file`, and gives the text of its entries too.
    pub fn read(part: &Part, file: &str) -> (Self, String) {
        let mut fragment = Self::default();
        let mut text = String::new();
        fragment.fault = match (part, part.folder()) {
            (Part::Settings(fault), _) => fault.clone(),
            (_, Some(folder)) => fragment.project(folder, file, &mut text).err(),
            _ => None,
        };
        (fragment, text)
    }

    fn project(&mut self, folder: &Folder, file: &str, text: &mut String) -> Result<(), Fault> {
        let whole = Span::new(0, file.len());
        let projection = &mut self.projection;
        match folder.tool {
            Tool::Towncrier if !folder.has_own_bullets => projection.add_body(file, whole, text),
            Tool::Plain if !is_finished(file) => projection.add_body(file, whole, text),
            Tool::Towncrier | Tool::Plain | Tool::Scriv => projection.add_whole(file, text),
            Tool::Changesets => {
                let (matter, body) = front_matter(file)?;
                self.fields = yaml::read(file, matter)?;
                projection.add_body(file, body, text);
            }
            Tool::Changie | Tool::Chloggen => {
                self.fields = yaml::read(file, whole)?;
                // These tools read only the first document.
                if let Some(first) = self.fields.first() {
                    projection.add_values(file, first, text_keys(folder.tool), text);
                }
            }
            Tool::Maps => {
                self.fields = yaml::read(file, whole)?;
                for note in map::published_notes(&self.fields) {
                    projection.add_values(file, note, text_keys(folder.tool), text);
                }
            }
        }
        Ok(())
    }
}

/// Tells the tree of a fragment's `text` what only its tool knows.
pub(crate) fn settle(part: &Part, text: &str, changelog: &mut Changelog) {
    for release in &mut changelog.releases {
        release.unreleased |= release.heading.is_none();
    }
    // scriv takes out the template's comment lines, even one that follows an entry directly.
    if part
        .folder()
        .is_some_and(|folder| folder.tool == Tool::Scriv)
    {
        let is_comment = |span: Span| text[span.whole_lines(text)].starts_with("..");
        (changelog.flaws).retain(|flaw| flaw.kind != FlawKind::Stranded || !is_comment(flaw.span));
    }
}

/// The keys whose values are an entry's paragraphs.
pub(crate) fn text_keys(tool: Tool) -> &'static [&'static str] {
    match tool {
        Tool::Changie => &["body"],
        Tool::Chloggen => &["note", "subtext"],
        Tool::Maps => &["text"],
        _ => &[],
    }
}

/// The markup of the entries in the fragment at `path`.
pub(crate) fn syntax(part: &Part, path: &Path) -> Syntax {
    let is_rst = match extension(path) {
        "md" | "markdown" => false,
        "rst" => true,
        _ => part.folder().is_some_and(|folder| folder.is_rst),
    };
    if is_rst {
        Syntax::Rst
    } else {
        Syntax::Markdown
    }
}

/// It has its own bullet, heading or comment, so that it can go into the changelog as it is.
pub(crate) fn is_finished(file: &str) -> bool {
    let file = file.trim_start();
    let is_underlined = file.lines().nth(1).is_some_and(|line| {
        line.len() > 2 && line.trim_end().bytes().all(|it| b"-=~^.".contains(&it))
    });
    let openings = ["- ", "* ", "+ ", "# ", "##", "<!--", ".. "];
    is_underlined || openings.iter().any(|opening| file.starts_with(opening))
}

/// The YAML between the first two lines of dashes, and the text after them.
fn front_matter(file: &str) -> Result<(Span, Span), Fault> {
    let whole = Span::new(0, file.len());
    let mut fences = whole.lines(file).filter(|&line| file[line].trim() == "---");
    match (fences.next(), fences.next()) {
        (Some(open), Some(close)) => Ok((
            Span::new(open.end(), close.start()),
            Span::new(close.end(), file.len()),
        )),
        (open, _) => Err(Fault {
            span: open.unwrap_or_default(),
            cause: "it has no front matter between two lines of `---`".to_owned(),
        }),
    }
}
