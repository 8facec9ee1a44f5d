//! The trailer grammar, which every syntax shares: how an entry's references, authors and SIG tag
//! are read and printed.

pub(crate) mod cite;
pub(crate) mod print;
mod read;
mod tag;

pub(super) use read::read;
