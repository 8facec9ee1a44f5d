//! Why a job could not be done.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::text::{Source, Span};

/// Why a job could not be done, such as a file that cannot be read or a mistake in the settings.
///
/// A fault in a changelog is never an error. It is a [`Diagnostic`](crate::Diagnostic).
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    pub cause: String,
    pub help: Vec<String>,
    /// The text and the place in it to show with the message.
    pub excerpt: Option<(Arc<Source>, Span)>,
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(Box::new(Details {
            cause: cause.to_string(),
            ..Details::default()
        }))
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(cause).about(path)
    }

    pub(crate) fn about(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Points at `span` in the file that the error names.
    pub(crate) fn at(mut self, source: &Arc<Source>, span: Span) -> Self {
        self.0.excerpt = Some((source.clone(), span));
        self.on_line(source.line(span.start()))
    }

    pub(crate) fn help(mut self, help: impl Display) -> Self {
        self.0.help.push(help.to_string());
        self
    }

    pub(crate) fn details(&self) -> &Details {
        &self.0
    }

    /// What the user can do about it.
    pub fn advice(&self) -> impl Iterator<Item = &str> {
        self.0.help.iter().map(String::as_str)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details {
            path, line, cause, ..
        } = &*self.0;
        match (path, line) {
            (Some(path), Some(line)) => write!(f, "{}:{line}: {cause}", path.display()),
            (Some(path), None) => write!(f, "{}: {cause}", path.display()),
            (None, _) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}
