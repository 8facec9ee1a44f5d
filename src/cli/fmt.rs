//! `changelint fmt`.

use super::Status;
use super::args::Fmt;
use super::project::Projects;
use super::target::{Loaded, Target, Targets};
use super::terminal::{self, Failure};
use crate::engine::Engine;
use crate::lint::Run;
use crate::report::defuse;
use crate::report::tally::counted;

pub(super) fn run(options: &Fmt, projects: &mut Projects) -> Result<Status, Failure> {
    let targets = Targets::of(&options.inputs, projects)?;
    let (outcomes, status) = targets.each(|file, loaded| format(options, file, loaded));
    let changed = outcomes
        .iter()
        .filter(|(is_changed, _)| *is_changed)
        .count();
    let (others, is_dry) = (
        counted(outcomes.len() - changed, "file"),
        options.check || options.diff,
    );
    terminal::print(
        &outcomes
            .iter()
            .map(|(_, output)| output.as_str())
            .collect::<String>(),
    )?;
    if !outcomes.is_empty() && !targets.files.iter().any(Target::is_piped) {
        let verb = if is_dry {
            "Would reformat"
        } else {
            "Reformatted"
        };
        terminal::note(&match (changed, outcomes.len() - changed) {
            (0, _) => format!("{others} already formatted.\n"),
            (_, 0) => format!("{verb} {}.\n", counted(changed, "file")),
            _ => format!(
                "{verb} {}; {others} already formatted.\n",
                counted(changed, "file")
            ),
        });
    }
    Ok(status.max(if is_dry && changed > 0 {
        Status::Findings
    } else {
        Status::Clean
    }))
}

/// Whether the file needed formatting, and what to print for it.
fn format(
    options: &Fmt,
    file: &Target,
    Loaded { source, base }: Loaded,
) -> Result<(bool, String), Failure> {
    let engine = Engine {
        settings: &file.project.settings,
        rules: &[],
        base: base.as_ref(),
        accepted: &[],
        run: Run::default(),
    };
    let formatted = engine
        .format(&source)
        .map_err(|refusal| Failure::refused(&file.path, refusal))?
        .source;
    let output = match &formatted {
        Some(new) if options.diff => terminal::diff(&file.path, source.saved(), new.saved()),
        Some(_) if options.check => format!(
            "Would reformat {}\n",
            defuse::line(&file.path.display().to_string())
        ),
        new if file.is_piped() && !options.check && !options.diff => {
            terminal::as_data(new.as_ref().unwrap_or(&source).saved().to_owned())
        }
        Some(new) => file
            .write(&source, new, options.inputs.staged)
            .map(|()| String::new())?,
        None => String::new(),
    };
    Ok((formatted.is_some(), output))
}
