//! What a fragment can rely on in the changelog that it will be gathered into.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::Document;
use crate::model::fragments::Folder;
use crate::text::words;
use crate::workspace::Workspace;

/// One use of a word may be the same slip, already released.
const USES_OF_A_KNOWN_WORD: usize = 2;

/// Its labels and words are in lower case.
#[derive(Default)]
pub(crate) struct Known {
    labels: FxHashSet<String>,
    defines_users: bool,
    uses: FxHashMap<String, usize>,
}

impl Workspace {
    /// The changelog of `folder`, as it is on disk. It is read when a finding depends on it.
    pub fn changelog_of(&self, folder: &Folder) -> Arc<Known> {
        self.fragments.changelogs.get(&folder.path, || {
            let open = || self.named(folder.changelog.as_ref()?).ok()?.open().ok();
            open().as_ref().map(Known::of).unwrap_or_default()
        })
    }
}

impl Known {
    fn of(document: &Document) -> Self {
        let mut known = Self::default();
        for definition in &document.changelog.definitions {
            let label = document.text(definition.label);
            known.defines_users |= label.starts_with('@');
            known.labels.insert(label.to_lowercase());
        }
        for word in words(document.source.text()) {
            *known.uses.entry(word.to_lowercase()).or_default() += 1;
        }
        known
    }

    /// Where a changelog defines its authors' links, the release adds each new author's.
    pub fn will_define(&self, label: &str) -> bool {
        let is_new_user = self.defines_users && label.starts_with('@');
        is_new_user || self.labels.contains(&label.to_lowercase())
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.uses.get(&word.to_lowercase()) >= Some(&USES_OF_A_KNOWN_WORD)
    }
}
