//! What the spelling rules share: the dictionaries, and one reading of a file's words.

mod context;
pub(crate) mod dictionary;
mod guess;
mod survey;

pub(crate) use context::{Context, in_case_of};
pub(crate) use guess::{Guesser, OFTEN};
pub(crate) use survey::Survey;
