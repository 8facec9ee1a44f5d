//! Standard output and standard error.

use std::env;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use super::Status;
use crate::engine::Refusal;
use crate::report::defuse;

/// A reason that the job could not be done, as it will be printed.
#[derive(Debug)]
pub(super) struct Failure(String);

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self(format!("error: {}\n", defuse::line(&message.to_string())))
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }

    pub fn refused(path: &Path, refusal: Refusal) -> Self {
        let line = refusal
            .line
            .map(|line| format!(":{line}"))
            .unwrap_or_default();
        Self::new(format!("{}{line}: {}", path.display(), refusal.reason))
    }

    /// One that a reporter has already rendered and defused.
    pub fn rendered(text: String) -> Self {
        Self(text)
    }

    pub fn help(self, help: impl Display) -> Self {
        Self(format!(
            "{}  help: {}\n",
            self.0,
            defuse::line(&help.to_string())
        ))
    }

    pub fn report(self) -> Status {
        note(&self.0);
        Status::Failed
    }
}

/// Writes to standard output. A reader that has gone away is no failure.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error, where a failure has nowhere to be reported.
pub(super) fn note(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// A changelog's own text is exact for a file or a pipe, and defused for a terminal.
pub(super) fn as_data(text: String) -> String {
    if io::stdout().is_terminal() {
        defuse::text(&text.replace("\r\n", "\n"))
    } else {
        text
    }
}

/// A unified diff. In GitHub Actions it is most likely bound for the log, and so is defused.
pub(super) fn diff(path: &Path, before: &str, after: &str) -> String {
    let name = defuse::line(&path.display().to_string());
    let changes = similar::TextDiff::configure()
        .timeout(std::time::Duration::from_secs(2))
        .diff_lines(before, after);
    let diff = changes.unified_diff().header(&name, &name).to_string();
    if super::ci::is_github() {
        defuse::text(&diff.replace("\r\n", "\n"))
    } else {
        as_data(diff)
    }
}

pub(super) fn wants_color(stream: &impl IsTerminal) -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_forced = env::var_os("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    !is_set("NO_COLOR")
        && (is_forced
            || stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb"))
}
