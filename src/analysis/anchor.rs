//! The anchors that headings get when a changelog is rendered.

use rustc_hash::FxHashMap;

use crate::model::{Changelog, Heading};
use crate::syntax::rendered_text;

pub(crate) struct Anchor {
    pub heading: Heading,
    /// The heading as a link's label.
    pub label: String,
    pub github: String,
    /// What the Kubernetes tools write, which keep only ASCII.
    pub ascii: String,
}

impl Anchor {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.ascii.as_str(), &self.github].into_iter()
    }
}

/// The anchor of each heading, from the top.
pub(crate) fn all(text: &str, changelog: &Changelog) -> Vec<Anchor> {
    let (mut on_github, mut in_ascii) = (Taken::default(), Taken::default());
    let mut anchors = Vec::new();
    for &heading in &changelog.headings {
        let title = &text[heading.title];
        let has_markup = title.contains(['[', '`', '*', '_', '<', '&', '\\']);
        let shown = if has_markup {
            rendered_text(title)
        } else {
            title.to_owned()
        };
        // A link cannot hold another.
        let label = if title.contains('[') {
            shown.replace(['[', ']'], "")
        } else {
            title.replace('\n', " ")
        };
        let slug = slug(&shown);
        anchors.push(Anchor {
            heading,
            label,
            ascii: in_ascii.unique(slug.chars().filter(char::is_ascii).collect()),
            github: on_github.unique(slug),
        });
    }
    anchors
}

/// Whether the file has HTML that can give a heading any anchor.
pub(crate) fn may_be_set_by_hand(text: &str) -> bool {
    text.contains("<a name=") || text.contains(" id=")
}

fn slug(shown: &str) -> String {
    let mut slug = shown.to_lowercase().replace(' ', "-");
    slug.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    slug
}

/// How often each name has been given out.
#[derive(Default)]
struct Taken(FxHashMap<String, usize>);

impl Taken {
    /// `name` the first time, and then `name-1`, `name-2` and so on.
    fn unique(&mut self, name: String) -> String {
        let count = self.0.entry(name.clone()).or_default();
        *count += 1;
        match *count - 1 {
            0 => name,
            earlier => format!("{name}-{earlier}"),
        }
    }
}
