//! What the repository says about a file's releases and entries: what has shipped, and what is old.

use std::cell::{OnceCell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::File;
use crate::analysis::change::{Change, Origin, wording};
use crate::document::Document;
use crate::model::{Entry, Parsed, Placed, Release};
use crate::text::Span;
use crate::workspace::Tags;

/// A longer line is not hashed again for each word in it.
const LONGEST_LINE: usize = 2000;

/// Each part is looked up when it is first needed, since it runs git.
#[derive(Default)]
pub(super) struct History {
    tags: OnceCell<Tags>,
    base_tags: OnceCell<Tags>,
    /// A hash of each line of the base.
    base_lines: OnceCell<FxHashSet<u64>>,
    other_parent: OnceCell<Option<Witness>>,
    /// By the tag.
    tagged: RefCell<FxHashMap<String, Option<Rc<Witness>>>>,
}

/// The same file at another commit.
pub(crate) struct Witness {
    document: Document,
    wordings: FxHashSet<u64>,
    /// The entries of the file under review that it has in any wording, by their start, and
    /// whether it has each under a release that is out.
    entries: FxHashMap<usize, bool>,
    /// The entries of the base that it has in any wording.
    base_entries: FxHashSet<usize>,
}

impl Witness {
    fn new(document: Document, file: &File) -> Self {
        let parsed = document.parsed();
        let shared = |other: Parsed| {
            let change = Change::between(parsed, other);
            let shared = other
                .changelog
                .entries()
                .filter_map(|entry| match change.origin(entry) {
                    Origin::Kept(own) | Origin::Reworded(own) => {
                        Some((entry.span.start(), !own.release.unreleased))
                    }
                    Origin::New => None,
                });
            shared.collect::<Vec<_>>()
        };
        let of_base = file.change.iter().flat_map(|change| shared(change.base));
        Self {
            wordings: document
                .entries()
                .map(|entry| wording(parsed, entry))
                .collect(),
            entries: shared(file.parsed()).into_iter().collect(),
            base_entries: of_base.map(|(start, _)| start).collect(),
            document,
        }
    }

    pub fn parsed(&self) -> Parsed<'_> {
        self.document.parsed()
    }

    pub fn has(&self, entry: &Entry) -> bool {
        self.entries.contains_key(&entry.span.start())
    }

    pub fn has_released(&self, entry: &Entry) -> bool {
        self.entries.get(&entry.span.start()) == Some(&true)
    }

    pub fn has_from_base(&self, entry: &Entry) -> bool {
        self.base_entries.contains(&entry.span.start())
    }
}

/// What the tags say of a release.
pub(crate) enum Shipping<'t> {
    Tagged(&'t str),
    NotYet,
    /// There are no tags to ask, so its heading decides.
    Unknown,
}

impl<'t> Shipping<'t> {
    fn of(tags: &'t Tags, parsed: Parsed, release: &Release) -> Self {
        match tags.of_release(release) {
            Some(tag) => Self::Tagged(tag),
            None if release.unreleased || tags.would_name(parsed, release) => Self::NotYet,
            None => Self::Unknown,
        }
    }
}

impl File<'_> {
    pub(crate) fn shipping(&self, release: &Release) -> Shipping<'_> {
        self.shipping_in(&self.history.tags, self.parsed(), release)
    }

    /// The same, for a release of `base`.
    pub(crate) fn shipping_in_base(&self, base: Parsed, release: &Release) -> Shipping<'_> {
        self.shipping_in(&self.history.base_tags, base, release)
    }

    fn shipping_in<'t>(
        &self,
        tags: &'t OnceCell<Tags>,
        parsed: Parsed,
        release: &Release,
    ) -> Shipping<'t> {
        let is_numbered = release
            .number(parsed.text)
            .is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()));
        if release.heading.is_none() || (release.unreleased && !is_numbered) {
            return Shipping::NotYet;
        }
        // A package's own upload history is in its stanzas, and the tags are often upstream's.
        if self.syntax().is_package() {
            return if release.unreleased {
                Shipping::NotYet
            } else {
                Shipping::Unknown
            };
        }
        let tags = tags.get_or_init(|| self.workspace.tags_of(&self.document.location, parsed));
        Shipping::of(tags, parsed, release)
    }

    pub(crate) fn has_shipped(&self, release: &Release) -> bool {
        match self.shipping(release) {
            Shipping::Tagged(_) => true,
            Shipping::NotYet => false,
            Shipping::Unknown => self.parsed().has_shipped(release),
        }
    }

    /// The file as `tag` has it, if it has it.
    pub(crate) fn at_tag(&self, tag: &str) -> Option<Rc<Witness>> {
        let read = || {
            Some(Rc::new(Witness::new(
                self.workspace.at_tag(self.document, tag)?,
                self,
            )))
        };
        self.history
            .tagged
            .borrow_mut()
            .entry(tag.to_owned())
            .or_insert_with(read)
            .clone()
    }

    /// The file on the branch that is being merged in.
    pub(crate) fn in_other_parent(&self) -> Option<&Witness> {
        let read = || {
            let comparison = self.workspace.review.comparison.as_ref()?;
            let source = comparison.in_other_parent(&self.document.location)?;
            Some(Witness::new(self.document.with_source(source), self))
        };
        self.history.other_parent.get_or_init(read).as_ref()
    }

    /// The change under review did not write the entry, and did not edit it.
    pub(crate) fn is_untouched(&self, entry: &Entry) -> bool {
        let Some(change) = &self.change else {
            return false;
        };
        if let Origin::Kept(old) = change.origin(entry) {
            let base = change.base.text;
            return base[old.entry.whole_lines(base)] == self.text[entry.whole_lines(self.text)];
        }
        self.is_from_other_parent(entry)
    }

    /// A finding here would not be reported, so a costly lint need not look.
    pub(crate) fn is_outside_review(&self, span: Span) -> bool {
        let Some(change) = &self.change else {
            return false;
        };
        if let Some(entry) = self.changelog.entry_at(span) {
            return self.is_untouched(entry);
        }
        let old_lines = (self.history.base_lines).get_or_init(|| {
            change
                .base
                .text
                .lines()
                .map(|line| FxBuildHasher.hash_one(line))
                .collect()
        });
        let source = &self.document.source;
        let line = self.text(source.line_span(span.start()));
        line.len() <= LONGEST_LINE && old_lines.contains(&FxBuildHasher.hash_one(line))
    }

    /// The branch that is being merged in has the entry word for word.
    pub(crate) fn is_from_other_parent(&self, entry: &Entry) -> bool {
        self.in_other_parent()
            .is_some_and(|parent| parent.wordings.contains(&wording(self.parsed(), entry)))
    }

    /// The tag of its release has the entry word for word.
    pub(crate) fn is_as_it_shipped(&self, Placed { release, entry }: Placed) -> bool {
        let Shipping::Tagged(tag) = self.shipping(release) else {
            return false;
        };
        self.at_tag(tag)
            .is_some_and(|tagged| tagged.wordings.contains(&wording(self.parsed(), entry)))
    }
}
