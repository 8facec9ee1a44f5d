//! `changelint check`.

use std::cell::OnceCell;
use std::io;
use std::path::{Path, PathBuf};

use super::args::Check;
use super::baseline_file::BaselineFile;
use super::history::History;
use super::project::Projects;
use super::require_entry::lacks_entry;
use super::target::{Loaded, Target, Targets};
use super::terminal::{self, Failure};
use super::{Status, ci, disk};
use crate::engine::rules::Selection;
use crate::engine::{Engine, Rewritten};
use crate::lint::{Run, Suggest};
use crate::model::Safety;
use crate::model::{Level, Meta};
use crate::report::{Checked, Format, github, tally};
use crate::text::Source;

struct Checker<'a> {
    options: &'a Check,
    baseline: Option<BaselineFile>,
    pull_request: Option<u64>,
    /// The file in which to say that the change has no entry.
    lacks_entry: Option<&'a Path>,
}

struct Outcome {
    checked: Checked,
    absolute: PathBuf,
    fixed: usize,
    /// A diff, or fixed standard input.
    output: String,
}

pub(super) fn run(options: &Check, projects: &mut Projects) -> Result<Status, Failure> {
    let targets = Targets::of(&options.inputs, projects)?;
    let here = if targets.files.is_empty() {
        Some(projects.here()?)
    } else {
        None
    };
    let rules = || {
        targets
            .files
            .iter()
            .map(|file| &file.project)
            .chain(&here)
            .map(|project| &project.rules)
    };
    for name in options
        .select
        .iter()
        .flatten()
        .chain(&options.extend_select)
        .chain(&options.ignore)
    {
        if let Some((message, help)) = rules().map(|rules| rules.unknown(name)).min().flatten() {
            return Err(Failure::new(message).help(help));
        }
    }
    let checker = Checker {
        options,
        baseline: BaselineFile::open(options)?,
        pull_request: options.pr.as_deref().map(ci::pull_request).transpose()?,
        lacks_entry: if options.require_entry {
            lacks_entry(&targets)?
        } else {
            None
        },
    };
    let (outcomes, status) = targets.each(|file, loaded| checker.check(file, loaded));
    if let Some(baseline) = checker
        .baseline
        .filter(|_| options.write_baseline.is_some())
    {
        baseline.write(
            outcomes
                .iter()
                .map(|outcome| (outcome.absolute.as_path(), &outcome.checked.diagnostics[..])),
        )?;
        return Ok(status);
    }

    let fixed = outcomes.iter().map(|outcome| outcome.fixed).sum();
    let (files, output): (Vec<Checked>, String) = outcomes
        .into_iter()
        .map(|outcome| (outcome.checked, outcome.output))
        .unzip();
    let fails = files
        .iter()
        .flat_map(|file| &file.diagnostics)
        .any(|found| found.level == Level::Error || options.deny_warnings);
    let status = status.max(if fails || options.diff && fixed > 0 {
        Status::Findings
    } else {
        Status::Clean
    });
    terminal::print(&output)?;
    let fixes = if options.diff {
        tally::Fixes::Shown(fixed)
    } else {
        tally::Fixes::Applied(fixed)
    };
    let closing_line = tally::closing_line(&files, fixes);
    if options.diff {
        if !files.is_empty() {
            terminal::note(&format!("{closing_line}\n"));
        }
        return Ok(status);
    }

    let format = options.output_format.unwrap_or(if ci::is_github() {
        Format::Github
    } else {
        Format::Full
    });
    let mut metas: Vec<&Meta> = rules()
        .filter(|_| format == Format::Sarif)
        .flat_map(|rules| rules.metas())
        .collect();
    metas.sort_by_key(|meta| &meta.name);
    metas.dedup_by_key(|meta| &meta.name);
    // Fixed standard input takes standard output.
    let is_aside = options.fix && targets.files.iter().any(Target::is_piped);
    let color = if is_aside {
        terminal::wants_color(&io::stderr())
    } else {
        terminal::wants_color(&io::stdout())
    };
    let mut report = if options.statistics {
        tally::statistics(&files, format)
    } else {
        format.render(&files, &metas, color)
    };
    if format.is_for_people() && !files.is_empty() {
        report.extend([&closing_line, "\n"]);
    }
    if is_aside {
        terminal::note(&report);
    } else {
        terminal::print(&report)?;
    }
    if format == Format::Github && !files.is_empty() {
        ci::summarize(|| github::summary(&files, &closing_line))?;
    }
    Ok(status)
}

impl Checker<'_> {
    fn check(&self, file: &Target, Loaded { source, base }: Loaded) -> Result<Outcome, Failure> {
        let (options, project) = (self.options, &file.project);
        let selection = Selection {
            select: options.select.as_deref(),
            extend: &options.extend_select,
            ignore: &options.ignore,
        };
        let baseline = self
            .baseline
            .as_ref()
            .filter(|_| options.baseline.is_some());
        let history = OnceCell::new();
        let suggest = |line: &str| {
            history
                .get_or_init(|| History::of(file))
                .as_ref()?
                .pull_request(line)
        };
        let engine = Engine {
            settings: &project.settings,
            rules: &project.rules.active(
                &project.settings,
                &selection,
                project.relative(&file.absolute),
            ),
            base: base.as_ref(),
            accepted: baseline.map_or(&[], |baseline| baseline.accepted(&file.absolute)),
            run: Run {
                pull_request: self.pull_request,
                // Blame is slow, so it waits until its suggestions are wanted.
                history: options.unsafe_fixes.then_some(&suggest as &Suggest),
                lacks_entry: self.lacks_entry == Some(&file.path),
                rule_names: &project.rules.names(),
            },
        };
        let result = match options.fix || options.diff {
            true => engine.fix(&source, Safety::safe_if(!options.unsafe_fixes)),
            false => engine.check(&source).map(|found| {
                (
                    Rewritten {
                        source: None,
                        applied: 0,
                    },
                    found,
                )
            }),
        };
        let (rewritten, diagnostics) =
            result.map_err(|refusal| Failure::refused(&file.path, refusal))?;
        let output = match &rewritten.source {
            Some(fixed) if options.diff => {
                terminal::diff(&file.path, source.saved(), fixed.saved())
            }
            fixed if options.fix && !options.diff && file.is_piped() => {
                terminal::as_data(fixed.as_ref().unwrap_or(&source).saved().to_owned())
            }
            Some(fixed) => file
                .write(&source, fixed, options.inputs.staged)
                .map(|()| String::new())?,
            None => String::new(),
        };
        // The text is only needed to place findings.
        let source = if diagnostics.is_empty() {
            Source::new(String::new())
        } else {
            rewritten.source.unwrap_or(source)
        };
        let checked = Checked {
            path: file.path.display().to_string(),
            path_in_repository: path_in_repository(file),
            source,
            diagnostics,
        };
        Ok(Outcome {
            checked,
            absolute: file.absolute.clone(),
            fixed: rewritten.applied,
            output,
        })
    }
}

fn path_in_repository(file: &Target) -> String {
    let root = file
        .absolute
        .ancestors()
        .skip(1)
        .find(|folder| folder.join(".git").exists());
    root.map_or_else(
        || {
            disk::relative(
                file.path.strip_prefix(".").unwrap_or(&file.path),
                Path::new(""),
            )
        },
        |root| disk::relative(&file.absolute, root),
    )
}
