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

pub(crate) fn all(text: &str, changelog: &Changelog) -> Vec<Anchor> {
    let mut counts: [FxHashMap<String, usize>; 2] = Default::default();
    let anchors = changelog.headings.iter().map(|&heading| {
        let title = &text[heading.title];
        let has_markup = title.contains(['[', '`', '*', '_', '<', '&', '\\']);
        let shown = if has_markup {
            rendered_text(title)
        } else {
            title.to_owned()
        };
        let github: String = shown
            .to_lowercase()
            .replace(' ', "-")
            .chars()
            .filter(|&c| c.is_alphanumeric() || c == '-' || c == '_')
            .collect();
        let ascii = github.chars().filter(char::is_ascii).collect();
        let mut numbered = |kind: usize, name: String| {
            let count = counts[kind].entry(name.clone()).or_default();
            *count += 1;
            if *count == 1 {
                name
            } else {
                format!("{name}-{}", *count - 1)
            }
        };
        // A link cannot hold another.
        let label = if title.contains('[') {
            shown.replace(['[', ']'], "")
        } else {
            title.replace('\n', " ")
        };
        Anchor {
            heading,
            label,
            github: numbered(0, github),
            ascii: numbered(1, ascii),
        }
    });
    anchors.collect()
}
