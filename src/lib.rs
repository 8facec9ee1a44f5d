//! A linter and formatter for changelogs.
//!
//! The library is for adding lints: implement [`Lint`], and pass it to [`run`] to get the whole
//! command line with it.
//!
//! ```no_run
//! use changelint::{File, Group, Level, Lint, Meta, Report};
//!
//! struct Shouting;
//!
//! impl Lint for Shouting {
//!     fn meta(&self) -> Meta {
//!         Meta::new("shouting", Group::Custom, Level::Warning, "An entry that ends in `!`.")
//!     }
//!
//!     fn check(&self, file: &File, report: &mut Report) {
//!         for entry in file.entries().filter(|entry| file.text(entry.text).ends_with('!')) {
//!             report.at(entry.text, "the entry shouts");
//!         }
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     changelint::run(vec![Box::new(Shouting)])
//! }
//! ```

mod anchor;
mod ast;
mod cli;
mod compare;
mod config;
mod conventions;
mod diagnostic;
mod edit;
mod engine;
mod file;
mod format;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod lint;
#[path = "../lints/mod.rs"]
mod lints;
mod notes;
mod parse;
mod repeats;
mod report;
mod sentence;
mod settings;
mod sigs;
mod source;
mod spelling;
mod verify;
mod version;
mod vocabulary;

pub use ast::{Author, Entry, EntryKind, Reference, Release, Section, Syntax};
pub use cli::run;
pub use diagnostic::{Finding, Group, Level, Meta};
pub use edit::{Edit, Safety};
pub use file::File;
pub use lint::{Lint, Report};
pub use source::Span;
