//! Text and what is in any text: spans, positions, words and version numbers.

mod list;
mod slip;
mod source;
mod span;
mod spelt;
mod version;
mod word_hash;
mod words;

pub(crate) use list::{FUNCTION_WORDS, List, TERMS, WordClass};
pub(crate) use slip::{is_one_slip, is_swap, nearest, slips};
pub(crate) use source::{Position, Source};
pub use span::Span;
pub(crate) use spelt::{Shape, SpeltWord, spelt_words};
pub(crate) use version::{Number, starts_with_version};
pub(crate) use word_hash::word_hash;
pub(crate) use words::{capitalized, compared_words, plain, words};
