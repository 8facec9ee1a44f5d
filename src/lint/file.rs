//! One parsed changelog with all that is known about it, as lints and the formatter see it.

use std::cell::OnceCell;

use crate::analysis::change::Change;
use crate::analysis::repeats::{self, Repeat};
use crate::analysis::spelling::Survey;
use crate::model::Conventions;
use crate::model::Parsed;
use crate::model::settings::Settings;
use crate::model::sigs::Sigs;
use crate::model::{Author, Changelog, Entry, EntryKind, Reference, Release, Syntax};
use crate::text::Span;

/// A parsed changelog.
pub struct File<'a> {
    pub(crate) text: &'a str,
    pub(crate) changelog: &'a Changelog,
    pub(crate) settings: &'a Settings,
    pub(crate) conventions: Conventions,
    pub(crate) sigs: Sigs,
    /// How it differs from the base, when there is one to compare with.
    pub(crate) change: Option<Change<'a>>,
    pub(crate) run: Run<'a>,
    survey: OnceCell<Survey>,
    repeats: OnceCell<Vec<Repeat<'a>>>,
}

pub(crate) type Suggest<'a> = dyn Fn(&str) -> Option<u64> + 'a;

/// What the command line knows and the file cannot say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run<'a> {
    /// The number of the pull request under review.
    pub pull_request: Option<u64>,
    /// The pull request that history says brought a line in, by the line's text.
    pub history: Option<&'a Suggest<'a>>,
    /// The change needs an entry and has none, in this file or any other.
    pub lacks_entry: bool,
    /// Every rule and group that can be named.
    pub rule_names: &'a [&'a str],
}

impl<'a> File<'a> {
    pub(crate) fn new(
        parsed: Parsed<'a>,
        base: Option<Parsed<'a>>,
        settings: &'a Settings,
        run: Run<'a>,
    ) -> Self {
        let Parsed { text, changelog } = parsed;
        Self {
            text,
            changelog,
            settings,
            conventions: Conventions::of(text, changelog, settings),
            sigs: Sigs::new(settings),
            change: base.map(|base| Change::between(base, parsed)),
            run,
            survey: OnceCell::new(),
            repeats: OnceCell::new(),
        }
    }

    /// The text of a span. Line breaks are always `\n`, and fixes get the file's own.
    pub fn text(&self, span: Span) -> &'a str {
        &self.text[span]
    }

    /// The grammar that it is written in.
    pub fn syntax(&self) -> Syntax {
        self.changelog.syntax
    }

    /// Its releases, from the top.
    pub fn releases(&self) -> &'a [Release] {
        &self.changelog.releases
    }

    /// The entries of every release.
    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.changelog.entries()
    }

    /// The parts of a span that are outside code, URLs, HTML, handles, hashes and trailers.
    pub fn prose(&self, span: Span) -> impl Iterator<Item = Span> + use<'a> {
        self.changelog.prose_in(span)
    }

    /// The references in an entry's trailer.
    pub fn references(&self, entry: &Entry) -> impl Iterator<Item = &'a Reference> + use<'a> {
        self.changelog.cited(entry)
    }

    /// The authors in an entry's trailer.
    pub fn authors(&self, entry: &Entry) -> impl Iterator<Item = &'a Author> + use<'a> {
        self.changelog.credited(entry)
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.entries()
            .filter(|entry| entry.kind == EntryKind::Change)
    }

    /// What the printers are given.
    pub(crate) fn draft(&self) -> crate::syntax::Draft<'_> {
        crate::syntax::Draft {
            text: self.text,
            changelog: self.changelog,
            settings: self.settings,
            conventions: &self.conventions,
            sigs: &self.sigs,
            is_new: &|_| false,
        }
    }

    pub(crate) fn parsed(&self) -> Parsed<'a> {
        Parsed {
            text: self.text,
            changelog: self.changelog,
        }
    }

    /// The entries that say again what another in their release does.
    pub(crate) fn repeats(&self) -> &[Repeat<'a>] {
        self.repeats
            .get_or_init(|| repeats::all(self.parsed(), self.change.as_ref()))
    }

    /// The words of the prose, which are read once for all the rules that want them.
    pub(crate) fn survey(&self) -> &Survey {
        self.survey
            .get_or_init(|| Survey::of(self.parsed(), &self.settings.words))
    }
}
