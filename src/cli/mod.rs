//! The command line: arguments, files, git, threads and exit codes.

mod args;
mod baseline_file;
mod check;
mod ci;
mod discover;
mod disk;
mod fmt;
mod git;
mod history;
mod init;
mod project;
mod require_entry;
mod show;
mod target;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command};
use self::project::Projects;
use self::terminal::Failure;
use crate::engine::rules::Rules;
use crate::lint::Lint;
use crate::lints;

/// How a run ended. The worst of several is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean,
    Findings,
    Failed,
}

/// Runs the `changelint` command line on this process's arguments, with `extra` beside the built-in lints.
pub fn run(extra: Vec<Box<dyn Lint>>) -> ExitCode {
    let status = execute(Arguments::parse(), extra).unwrap_or_else(Failure::report);
    ExitCode::from(status as u8)
}

fn execute(arguments: Arguments, extra: Vec<Box<dyn Lint>>) -> Result<Status, Failure> {
    let rules = Rules::new(lints::all().into_iter().chain(extra));
    if let Some(name) = rules.named_twice() {
        return Err(Failure::new(format!("two rules are named `{name}`")));
    }
    let mut projects = Projects::new(rules, arguments.settings);
    let text = match arguments.command {
        Command::Check(options) => return check::run(&options, &mut projects),
        Command::Fmt(options) => return fmt::run(&options, &mut projects),
        Command::Parse { path } => show::tree(&path, &mut projects)?,
        Command::Notes(options) => show::notes(&options, &mut projects)?,
        Command::Rules => show::rules(&mut projects)?,
        Command::Explain { rule } => show::page(&rule, &mut projects)?,
        Command::Init { path } => init::run(path, &mut projects)?,
        Command::Schema => {
            crate::report::defuse::json(&schemars::schema_for!(crate::model::settings::Settings))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "changelint", &mut script);
            String::from_utf8_lossy(&script).into_owned()
        }
    };
    terminal::print(&text)?;
    Ok(Status::Clean)
}
