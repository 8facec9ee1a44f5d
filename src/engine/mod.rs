//! Parse, lint, suppress, fix and verify, with no I/O. No lint is known here by name.

pub(crate) mod baseline;
pub(crate) mod custom;
#[cfg(test)]
mod properties;
pub(crate) mod rules;
mod scope;
mod suppress;

use self::baseline::Accepted;
use self::rules::Active;
use self::suppress::Suppressions;
use crate::analysis::change::Origin;
use crate::lint::Report;
use crate::lint::{File, Run};
use crate::model::Diagnostic;
use crate::model::Entry;
use crate::model::Parsed;
use crate::model::edit::{self, Edit, Safety};
use crate::model::settings::Settings;
use crate::model::{Changelog, FlawKind};
use crate::rewrite::verify;
use crate::syntax::{self, Draft};
use crate::syntax::{MAX_DEPTH, parse};
use crate::text::words;
use crate::text::{Source, Span};

/// Edits that still make work for each other after this many rounds will never stop.
const MAX_ROUNDS: usize = 16;

/// All that decides what is done with one file.
pub(crate) struct Engine<'a> {
    pub settings: &'a Settings,
    pub rules: &'a [Active<'a>],
    /// The file as it was. With one, only what is new is reported or rewritten.
    pub base: Option<&'a Source>,
    pub accepted: &'a [Accepted],
    pub run: Run<'a>,
}

/// Why a file was left alone.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub line: Option<usize>,
    pub reason: String,
}

/// The end of a rewrite.
pub(crate) struct Rewritten {
    /// `None` if there was nothing to change.
    pub source: Option<Source>,
    pub applied: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Formatting,
    Fixing,
}

impl Engine<'_> {
    pub fn check(&self, source: &Source) -> Result<Vec<Diagnostic>, Refusal> {
        let (changelog, base) = (read(source, self.settings)?, self.read_base());
        Ok(self.diagnose(&self.file(source, &changelog, base.as_ref())))
    }

    /// Applies the fixes that are at least as safe as `allowed`, and gives the findings that remain.
    pub fn fix(
        &self,
        source: &Source,
        allowed: Safety,
    ) -> Result<(Rewritten, Vec<Diagnostic>), Refusal> {
        let mut remaining = Vec::new();
        let rewritten = self.rewrite(source, Work::Fixing, &mut |file| {
            remaining = self.diagnose(file);
            let fixes = remaining
                .iter()
                .filter_map(|diagnostic| diagnostic.finding.fix.as_ref());
            fixes
                .filter(|fix| fix.safety <= allowed)
                .map(|fix| fix.edits.clone())
                .collect()
        })?;
        Ok((rewritten, remaining))
    }

    pub fn format(&self, source: &Source) -> Result<Rewritten, Refusal> {
        self.rewrite(source, Work::Formatting, &mut |file| {
            let suppressions = Suppressions::of(file);
            let is_new = |entry: &Entry| {
                file.change
                    .as_ref()
                    .is_some_and(|change| matches!(change.origin(entry), Origin::New))
            };
            let mut sets = syntax::format(&Draft {
                is_new: &is_new,
                ..file.draft()
            });
            sets.retain(|set| {
                set.iter().all(|edit| {
                    !suppressions.covers(&["fmt"], edit.span) && scope::may_format(file, edit)
                })
            });
            sets
        })
    }

    fn rewrite(
        &self,
        original: &Source,
        work: Work,
        edits_for: &mut dyn FnMut(&File) -> Vec<Vec<Edit>>,
    ) -> Result<Rewritten, Refusal> {
        let (mut changelog, base) = (read(original, self.settings)?, self.read_base());
        let mut done = Rewritten {
            source: None,
            applied: 0,
        };
        if let Some(marker) = changelog
            .flaws(FlawKind::ConflictMarker)
            .map(|flaw| flaw.span)
            .min()
            .filter(|_| work == Work::Formatting)
        {
            let reason = "has a merge conflict marker; resolve the conflict first".to_owned();
            return Err(Refusal {
                line: Some(original.line(marker.start())),
                reason,
            });
        }
        for _ in 0..MAX_ROUNDS {
            let source = done.source.as_ref().unwrap_or(original);
            let (edits, count) =
                edit::compatible(&edits_for(&self.file(source, &changelog, base.as_ref())));
            if edits.is_empty() {
                return Ok(done);
            }
            let harmful = |offset: usize, what: &str| {
                let doing = if work == Work::Formatting {
                    "formatting"
                } else {
                    "a fix"
                };
                Refusal {
                    line: Some(source.line(offset)),
                    reason: format!("left unchanged, because {doing} would have {what}"),
                }
            };
            let next = edit::apply(source, &edits)
                .ok_or_else(|| harmful(0, "split a character or overlapped another"))?;
            if next.text().len() > 4 * original.text().len() + 65536 {
                break;
            }
            let next_changelog = read(&next, self.settings)?;
            let (before, after) = (
                Parsed {
                    text: source.text(),
                    changelog: &changelog,
                },
                Parsed {
                    text: next.text(),
                    changelog: &next_changelog,
                },
            );
            match work {
                Work::Formatting => verify::formatting(before, after),
                Work::Fixing => verify::fixing(source, before, after, &edits),
            }
            .map_err(|harm| harmful(harm.offset, harm.what))?;
            (changelog, done) = (
                next_changelog,
                Rewritten {
                    source: Some(next),
                    applied: done.applied + count,
                },
            );
        }
        Err(Refusal {
            line: None,
            reason: "left unchanged, because the edits to it never settled".to_owned(),
        })
    }

    fn read_base(&self) -> Option<Changelog> {
        self.base.map(|base| {
            parse(
                syntax::detect(std::path::Path::new(""), base.text()),
                base.text(),
                &trackers(self.settings),
            )
        })
    }

    fn file<'f>(
        &'f self,
        source: &'f Source,
        changelog: &'f Changelog,
        base: Option<&'f Changelog>,
    ) -> File<'f> {
        let base = self.base.zip(base).map(|(source, changelog)| Parsed {
            text: source.text(),
            changelog,
        });
        File::new(
            Parsed {
                text: source.text(),
                changelog,
            },
            base,
            self.settings,
            self.run,
        )
    }

    fn diagnose(&self, file: &File) -> Vec<Diagnostic> {
        let mut found = self.lint(file, |rule| !rule.meta.compares);
        if let Some(change) = file.change.as_ref().filter(|_| !found.is_empty()) {
            let before = self.lint(
                &File::new(
                    change.base,
                    None,
                    self.settings,
                    Run {
                        history: None,
                        ..self.run
                    },
                ),
                |_| true,
            );
            scope::keep_new(file, change, &before, &mut found);
        }
        found.extend(self.lint(file, |rule| rule.meta.compares));
        found.sort_by(|a, b| (a.finding.span, &a.rule).cmp(&(b.finding.span, &b.rule)));
        baseline::remove_accepted(self.accepted, &mut found);
        if file
            .changelog
            .flaws(FlawKind::ConflictMarker)
            .next()
            .is_some()
        {
            found
                .iter_mut()
                .for_each(|diagnostic| diagnostic.finding.fix = None);
        }
        found
    }

    fn lint(&self, file: &File, is_wanted: impl Fn(&Active) -> bool) -> Vec<Diagnostic> {
        let suppressions = Suppressions::of(file);
        let mut found = Vec::new();
        for rule in self.rules.iter().filter(|rule| is_wanted(rule)) {
            let mut report = Report {
                findings: Vec::new(),
            };
            rule.lint.check(file, &mut report);
            let (name, group) = (&rule.meta.name, rule.meta.group);
            let kept = report
                .findings
                .into_iter()
                .filter(|finding| !suppressions.covers(&[name, group.name()], finding.span));
            found.extend(kept.map(|finding| Diagnostic {
                rule: name.clone(),
                group,
                level: rule.level,
                subject: subject(file, finding.span),
                finding,
            }));
        }
        found
    }
}

/// Parses a file, unless it is past the limits.
pub(crate) fn read(source: &Source, settings: &Settings) -> Result<Changelog, Refusal> {
    let changelog = parse(
        syntax::detect(std::path::Path::new(""), source.text()),
        source.text(),
        &trackers(settings),
    );
    let too_deep = changelog
        .flaws(FlawKind::TooDeep)
        .next()
        .map(|flaw| source.line(flaw.span.start()));
    match too_deep {
        Some(line) => Err(Refusal {
            line: Some(line),
            reason: format!("lists or quotes are nested more than {MAX_DEPTH} deep"),
        }),
        None => Ok(changelog),
    }
}

fn trackers(settings: &Settings) -> Vec<&regex::Regex> {
    settings.trackers.iter().map(|pattern| &pattern.0).collect()
}

/// The first words of the entry or line at `span`, and the entry's first reference.
fn subject(file: &File, span: Span) -> String {
    const WORDS: usize = 16;
    let entry = file.changelog.entry_at(span);
    let near = file
        .text
        .floor_char_boundary(span.start().saturating_sub(1000));
    let line = || {
        file.text[near..span.start()]
            .rfind('\n')
            .map_or(near, |at| near + at + 1)
    };
    let said = entry.map_or_else(|| &file.text[line()..], |entry| file.text(entry.text));
    let said = &said[..said.floor_char_boundary(1000)];
    let said = if entry.is_some() {
        said
    } else {
        said.split('\n').next().unwrap_or_default()
    };
    let number = entry.and_then(|entry| {
        entry
            .citations()
            .find_map(|cited| file.changelog.first_number_in(cited))
    });
    let number = number.map(|number| format!("#{number}"));
    words(said)
        .take(WORDS)
        .chain(number.as_deref())
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}
