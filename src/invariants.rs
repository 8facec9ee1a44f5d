//! What must hold for any text at all. The property tests and the fuzz targets share it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::document::Document;
use crate::engine::{Check, Linter};
use crate::model::{Changelog, Diagnostic, FlawKind, Safety};
use crate::report::{Checked, Format};
use crate::text::{Span, plain, words};

/// Every built-in rule is on, and the number of the pull request is known.
pub(crate) static LINTER: LazyLock<Linter> = LazyLock::new(|| {
    let mut linter = Linter::default();
    linter.selection.extend = vec!["style".to_owned()];
    linter.workspace.review.pull_request = Some(7);
    linter
});

/// Only the rules whose fixes move or remove text are on.
pub(crate) static TIDIER: LazyLock<Linter> = LazyLock::new(|| {
    let mut linter = Linter::default();
    linter.selection.select = Some(vec!["duplicate".into(), "empty-section".into()]);
    linter
});

pub(crate) fn document(text: &str) -> Option<Document> {
    Document::parse("", text).ok()
}

/// Spans are in bounds, on character boundaries and nested, and every finding can be printed.
pub fn parsing(text: &str) {
    let Some(document) = document(text) else {
        return;
    };
    spans_nest(document.source.text(), &document.changelog);
    let diagnostics = LINTER.check(&document);
    for found in &diagnostics {
        spans_are_whole(document.source.text(), found);
    }
    let files = [Checked {
        path: "a".to_owned(),
        path_in_repository: "a".to_owned(),
        source: document.source,
        diagnostics,
        subjects: Vec::new(),
    }];
    for format in [Format::Full, Format::Json, Format::Rdjson] {
        let mut report = Vec::new();
        assert!(format.write(&mut report, &files, &[], false).is_ok());
        assert!(!report.contains(&b'\x1b') && !report.contains(&b'\r'));
    }
}

/// Formatting is idempotent and keeps every word. Says whether it was done, and not refused.
pub fn formatting(text: &str) -> bool {
    let Some(before) = document(text) else {
        return false;
    };
    let Ok(once) = LINTER.format(&before) else {
        return false;
    };
    let Some(after) = once.document else {
        return true;
    };
    assert!(
        LINTER
            .format(&after)
            .is_ok_and(|twice| twice.document.is_none()),
        "not idempotent"
    );

    // The names in a SIG tag are sorted and respelt.
    let trailers = before.entries().flat_map(|entry| &entry.trailers);
    let mut tags: Vec<Span> = trailers
        .filter_map(|found| Some(found.tag.as_ref()?.span))
        .collect();
    tags.sort();
    let text = before.source.text();
    let is_outside_tags = |word: &&str| Span::of(word, text).enclosing(&tags, |tag| *tag).is_none();
    let mut kept = words(after.source.text());
    let lost = words(text)
        .filter(is_outside_tags)
        .find(|word| !kept.any(|other| other == *word));
    assert_eq!(lost, None);
    true
}

/// Fixing ends with no fix left to make. Says whether it was done, and not refused.
pub fn fixing(text: &str) -> bool {
    let Some(document) = document(text) else {
        return false;
    };
    let Ok((_, remaining)) = Check::new(&LINTER, &document).fix(Safety::Unsafe) else {
        return false;
    };
    assert!(remaining.iter().all(|found| found.finding.fix.is_none()));
    true
}

/// Neither formatting nor a safe fix that moves or removes text costs an entry its place or a word.
pub fn tidying(text: &str) {
    let Some(before) = document(text) else {
        return;
    };
    // Mending a stranded line gives its words back to an entry, on purpose.
    let is_mended = before.changelog.flaws(FlawKind::Stranded).next().is_some();
    let formatted = TIDIER.format(&before).ok().filter(|_| !is_mended);
    let fixed = TIDIER.fix(&before, Safety::Safe).ok();
    for after in [formatted, fixed]
        .into_iter()
        .flatten()
        .filter_map(|done| done.document)
    {
        assert_eq!(
            sightings(&before),
            sightings(&after),
            "{}",
            after.contents()
        );
    }
}

/// Each word of each entry's text, with its release and the last line above its list.
///
/// This is found without the verifier's idea of a place, so that it can show a fault in that.
fn sightings(document: &Document) -> BTreeSet<(String, String, String)> {
    let text = document.source.text();
    let mut sightings = BTreeSet::new();
    for release in document.releases() {
        let heading = release.heading.map_or("", |span| &text[span]);
        let (mut above, mut read_to) = (String::new(), release.span.start());
        for entry in release.entries() {
            let between = text[read_to..entry.span.start()].lines();
            let shown = between.filter(|line| !is_hidden(document, Span::of(line, text)));
            let last = shown.map(plain).rfind(|line| !line.is_empty());
            above = last.unwrap_or(above);
            read_to = entry.span.end();
            let said = words(&text[entry.text]).filter(|word| !is_of_url(document, word));
            let said = said.map(str::to_lowercase);
            sightings.extend(said.map(|word| (plain(heading), above.clone(), word)));
        }
    }
    sightings
}

/// Formatting may give a reference or an author a link.
fn is_of_url(document: &Document, word: &str) -> bool {
    let (changelog, word) = (&document.changelog, Span::of(word, document.source.text()));
    let references = changelog.references.iter().map(|cited| cited.url);
    let urls = references.chain(changelog.authors.iter().map(|cited| cited.url));
    urls.flatten().any(|url| url.contains(word))
}

/// The line is all link definition, or all directive.
fn is_hidden(document: &Document, line: Span) -> bool {
    let changelog = &document.changelog;
    let definitions = changelog.definitions.iter().map(|one| one.span);
    let mut hidden = definitions.chain(changelog.directives.iter().map(|one| one.span));
    hidden.any(|span| span.contains(line.trim(document.source.text())))
}

fn spans_nest(text: &str, changelog: &Changelog) {
    let within = |outer: Span, inner: &mut dyn Iterator<Item = Span>| {
        inner.fold(outer.start(), |reached, span| {
            assert!(
                text.get(span.start()..span.end()).is_some(),
                "{span:?} is not whole"
            );
            assert!(
                outer.contains(span) && reached <= span.start(),
                "{span:?} is out of place in {outer:?}"
            );
            span.end()
        });
    };
    let whole = Span::new(0, text.len());
    within(
        whole,
        &mut changelog.releases.iter().map(|release| release.span),
    );
    within(whole, &mut changelog.prose.iter().copied());
    within(
        whole,
        &mut changelog.references.iter().map(|cited| cited.span),
    );
    within(whole, &mut changelog.authors.iter().map(|cited| cited.span));
    for release in &changelog.releases {
        within(
            release.span,
            &mut release.sections.iter().map(|section| section.span),
        );
        for section in &release.sections {
            within(
                section.span,
                &mut section.entries.iter().map(|entry| entry.span),
            );
        }
    }
    for entry in changelog.entries() {
        let trailer = entry.trailer().map(|trailer| trailer.span);
        within(
            entry.span,
            &mut [entry.lead, Some(entry.text), trailer, Some(entry.rest)]
                .into_iter()
                .flatten(),
        );
    }
}

fn spans_are_whole(text: &str, found: &Diagnostic) {
    let edits = found
        .finding
        .fix
        .iter()
        .flat_map(|fix| &fix.edits)
        .map(|edit| edit.span);
    for span in edits
        .chain([found.finding.span])
        .chain(found.finding.related.iter().map(|(span, _)| *span))
    {
        assert!(
            text.get(span.start()..span.end()).is_some(),
            "{}: {span:?} is not whole",
            found.rule
        );
    }
}
