//! `changelint check`.

use std::cell::OnceCell;
use std::io;
use std::path::{Path, PathBuf};

use super::args::Check;
use super::history::History;
use super::project::Projects;
use super::target::{Loaded, Target, Targets};
use super::terminal::{self, Failure};
use super::{Status, ci, discover, disk};
use crate::compare::{Change, Version};
use crate::diagnostic::{Level, Meta};
use crate::edit::Safety;
use crate::engine::baseline::Baseline;
use crate::engine::rules::Selection;
use crate::engine::{self, Engine, Rewritten};
use crate::file::{Run, Suggest};
use crate::report::{Checked, Format, github, tally};
use crate::source::Source;

struct Session<'a> {
    options: &'a Check,
    baseline: Option<BaselineFile>,
    pull_request: Option<u64>,
    /// The file in which to say that the change has no entry.
    lacks_entry: Option<&'a Path>,
}

struct BaselineFile {
    path: PathBuf,
    folder: PathBuf,
    content: Baseline,
}

struct Outcome {
    checked: Checked,
    baseline_key: String,
    fixed: usize,
    /// A diff, or fixed standard input.
    output: String,
}

pub(super) fn run(options: &Check, projects: &mut Projects) -> Result<Status, Failure> {
    let targets = Targets::of(&options.inputs, projects)?;
    let here = if targets.files.is_empty() { Some(projects.here()?) } else { None };
    let rules = || targets.files.iter().map(|file| &file.project).chain(&here).map(|project| &project.rules);
    for name in options.select.iter().flatten().chain(&options.extend_select).chain(&options.ignore) {
        if let Some((message, help)) = rules().map(|rules| rules.unknown(name)).min().flatten() {
            return Err(Failure::new(message).help(help));
        }
    }
    let session = Session {
        options,
        baseline: BaselineFile::open(options)?,
        pull_request: options.pr.as_deref().map(ci::pull_request).transpose()?,
        lacks_entry: if options.require_entry { lacks_entry(&targets)? } else { None },
    };
    let (outcomes, status) = targets.each(|file, loaded| session.check(file, loaded));
    if let Some(baseline) = session.baseline.filter(|_| options.write_baseline.is_some()) {
        return baseline.write(&outcomes, status);
    }

    let fixed = outcomes.iter().map(|outcome| outcome.fixed).sum();
    let (files, output): (Vec<Checked>, String) =
        outcomes.into_iter().map(|outcome| (outcome.checked, outcome.output)).unzip();
    let fails = files
        .iter()
        .flat_map(|file| &file.diagnostics)
        .any(|found| found.level == Level::Error || options.deny_warnings);
    let status = status.max(if fails || options.diff && fixed > 0 { Status::Findings } else { Status::Clean });
    terminal::print(&output)?;
    let closing_line = tally::closing_line(&files, fixed);
    if options.diff {
        if !files.is_empty() {
            terminal::note(&format!("{}\n", closing_line.replacen("Applied", "Would apply", 1)));
        }
        return Ok(status);
    }

    let format = options.output_format.unwrap_or(if ci::is_github() { Format::Github } else { Format::Full });
    let mut metas: Vec<&Meta> = rules().filter(|_| format == Format::Sarif).flat_map(|rules| rules.metas()).collect();
    metas.sort_by_key(|meta| &meta.name);
    metas.dedup_by_key(|meta| &meta.name);
    // Fixed standard input takes standard output.
    let is_aside = options.fix && targets.files.iter().any(Target::is_piped);
    let color = if is_aside { terminal::wants_color(&io::stderr()) } else { terminal::wants_color(&io::stdout()) };
    let mut report =
        if options.statistics { tally::statistics(&files, format) } else { format.render(&files, &metas, color) };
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

impl Session<'_> {
    fn check(&self, file: &Target, Loaded { source, base }: Loaded) -> Result<Outcome, Failure> {
        let (options, project) = (self.options, &file.project);
        let selection =
            Selection { select: options.select.as_deref(), extend: &options.extend_select, ignore: &options.ignore };
        let baseline_key =
            self.baseline.as_ref().map(|baseline| disk::relative(&file.absolute, &baseline.folder)).unwrap_or_default();
        let accepted = self
            .baseline
            .as_ref()
            .filter(|_| options.baseline.is_some())
            .and_then(|baseline| baseline.content.files.get(&baseline_key));
        let history = OnceCell::new();
        let suggest = |line: &str| history.get_or_init(|| History::of(file)).as_ref()?.pull_request(line);
        let engine = Engine {
            settings: &project.settings,
            rules: &project.rules.active(&project.settings, &selection, project.relative(&file.absolute)),
            base: base.as_ref(),
            accepted: accepted.map_or(&[], Vec::as_slice),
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
            false => engine.check(&source).map(|found| (Rewritten { source: None, applied: 0 }, found)),
        };
        let (rewritten, diagnostics) = result.map_err(|refusal| Failure::refused(&file.path, refusal))?;
        let output = match &rewritten.source {
            Some(fixed) if options.diff => terminal::diff(&file.path, source.saved(), fixed.saved()),
            fixed if options.fix && !options.diff && file.is_piped() => {
                terminal::as_data(fixed.as_ref().unwrap_or(&source).saved().to_owned())
            }
            Some(fixed) => file.write(&source, fixed, options.inputs.staged).map(|()| String::new())?,
            None => String::new(),
        };
        // The text is only needed to place findings.
        let source =
            if diagnostics.is_empty() { Source::new(String::new()) } else { rewritten.source.unwrap_or(source) };
        let checked = Checked {
            path: file.path.display().to_string(),
            path_in_repository: path_in_repository(file),
            source,
            diagnostics,
        };
        Ok(Outcome { checked, baseline_key, fixed: rewritten.applied, output })
    }
}

fn path_in_repository(file: &Target) -> String {
    let root = file.absolute.ancestors().skip(1).find(|folder| folder.join(".git").exists());
    root.map_or_else(
        || disk::relative(file.path.strip_prefix(".").unwrap_or(&file.path), Path::new("")),
        |root| disk::relative(&file.absolute, root),
    )
}

/// The first changelog, if the change needs an entry and adds none to any of them.
fn lacks_entry(targets: &Targets) -> Result<Option<&Path>, Failure> {
    let (Some(comparison), Some(first)) = (&targets.comparison, targets.files.first()) else {
        return Err(Failure::new("`--require-entry` needs a changelog").help("name one"));
    };
    let is_exempt = |path: &Path| {
        let is_listed =
            first.project.settings.no_entry_needed.iter().any(|glob| glob.matches(first.project.relative(path)));
        let is_changelog = discover::is_changelog(path) || targets.files.iter().any(|file| file.absolute == path);
        is_listed || is_changelog && path.extension().is_none_or(|extension| extension != "spec")
    };
    let adds_entry = |file: &Target| {
        // A file that cannot be read is reported when it is checked.
        let Loaded { source, base } = file.load(Some(comparison)).ok()??;
        let (base, settings) = (base?, &file.project.settings);
        let (before, after) = (engine::read(&base, settings).ok()?, engine::read(&source, settings).ok()?);
        let new = Version { text: source.text(), changelog: &after };
        let change = Change::between(Version { text: base.text(), changelog: &before }, new);
        Some(change.adds_an_entry(new) || after.releases.len() > before.releases.len())
    };
    let is_lacking = !comparison.touched().all(|path| is_exempt(&path))
        && !targets.files.iter().any(|file| adds_entry(file) == Some(true));
    Ok(is_lacking.then_some(&first.path))
}

impl BaselineFile {
    fn open(options: &Check) -> Result<Option<Self>, Failure> {
        let Some(path) = options.baseline.as_ref().or(options.write_baseline.as_ref()) else { return Ok(None) };
        let is_fresh = options.write_baseline.is_some() && path.metadata().map_or(true, |found| found.len() == 0);
        let content = match is_fresh {
            true => Baseline::default(),
            false => Baseline::parse(disk::read(path)?.text()).map_err(|reason| Failure::in_file(path, reason))?,
        };
        let folder = disk::absolute(path).parent().map(Path::to_owned).unwrap_or_default();
        Ok(Some(Self { path: path.clone(), folder, content }))
    }

    /// Records the files of this run, and keeps what it had on others that still exist.
    fn write(mut self, outcomes: &[Outcome], status: Status) -> Result<Status, Failure> {
        self.content.files.retain(|path, _| self.folder.join(path).exists());
        for outcome in outcomes {
            self.content.record(outcome.baseline_key.clone(), &outcome.checked.diagnostics);
        }
        disk::replace(&self.path, None, &self.content.print())?;
        let count = tally::counted(self.content.files.values().map(Vec::len).sum(), "finding");
        terminal::note(&crate::report::defuse::text(&format!("Wrote {count} to {}.\n", self.path.display())));
        Ok(status)
    }
}
