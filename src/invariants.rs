//! What must hold for any text at all. The property tests and the fuzz targets share it.

use std::path::Path;

use crate::engine::rules::{Rules, Selection};
use crate::engine::{self, Engine};
use crate::lint::Run;
use crate::model::Changelog;
use crate::model::Diagnostic;
use crate::model::Safety;
use crate::model::settings::Settings;
use crate::report::{Checked, Format};
use crate::text::words;
use crate::text::{Source, Span};

/// Runs `work` with every built-in rule on.
pub(crate) fn with_engine<T>(work: impl FnOnce(&Engine) -> T) -> T {
    let (rules, settings, style) = (
        Rules::new(crate::lints::all()),
        Settings::default(),
        ["style".to_owned()],
    );
    let active = rules.active(
        &settings,
        &Selection {
            extend: &style,
            ..Selection::default()
        },
        Path::new(""),
    );
    let run = Run {
        pull_request: Some(7),
        ..Run::default()
    };
    work(&Engine {
        settings: &settings,
        rules: &active,
        base: None,
        accepted: &[],
        run,
    })
}

/// Spans are in bounds, on character boundaries and nested properly, and every finding can be printed.
pub fn parsing(text: &str) {
    let source = Source::new(text.to_owned());
    let Ok(changelog) = engine::read(&source, &Settings::default()) else {
        return;
    };
    spans_nest(source.text(), &changelog);
    let diagnostics = with_engine(|engine| engine.check(&source)).unwrap_or_default();
    diagnostics
        .iter()
        .for_each(|found| spans_are_whole(source.text(), found));
    let files = [Checked {
        path: "a".to_owned(),
        path_in_repository: "a".to_owned(),
        source,
        diagnostics,
    }];
    for format in [Format::Full, Format::Json, Format::Rdjson] {
        assert!(!format.render(&files, &[], false).contains(['\x1b', '\r']));
    }
}

/// Formatting is idempotent and keeps every word. Says whether it was done, and not refused.
pub fn formatting(text: &str) -> bool {
    with_engine(|engine| {
        let Ok(once) = engine.format(&Source::new(text.to_owned())) else {
            return false;
        };
        let Some(once) = once.source else { return true };
        assert!(
            engine
                .format(&once)
                .is_ok_and(|twice| twice.source.is_none()),
            "not idempotent"
        );
        let source = Source::new(text.to_owned());
        let Ok(changelog) = engine::read(&source, engine.settings) else {
            return true;
        };
        let mut tags: Vec<Span> = changelog
            .entries()
            .flat_map(|entry| &entry.trailers)
            .filter_map(|found| Some(found.tag.as_ref()?.span))
            .collect();
        tags.sort();
        let is_outside_tags = |word: &&str| {
            Span::of(word, source.text())
                .enclosing(&tags, |tag| *tag)
                .is_none()
        };
        let mut kept = words(once.text());
        let lost = words(source.text())
            .filter(is_outside_tags)
            .find(|word| !kept.any(|other| other == *word));
        assert_eq!(lost, None);
        true
    })
}

/// Fixing ends with no fix left to make. Says whether it was done, and not refused.
pub fn fixing(text: &str) -> bool {
    with_engine(|engine| {
        let Ok((_, remaining)) = engine.fix(&Source::new(text.to_owned()), Safety::Unsafe) else {
            return false;
        };
        assert!(remaining.iter().all(|found| found.finding.fix.is_none()));
        true
    })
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
