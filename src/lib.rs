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

mod analysis;
mod cli;
mod config;
mod engine;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod lint;
#[path = "../lints/mod.rs"]
mod lints;
mod model;
mod report;
mod rewrite;
mod syntax;
mod text;

pub use cli::run;
pub use lint::{File, Lint, Report};
pub use model::{
    Author, Edit, Entry, EntryKind, Finding, Group, Level, Meta, Reference, Release, Safety,
    Section, Syntax,
};
pub use text::Span;
