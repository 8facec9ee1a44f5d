//! What can be learnt from a tree: the facts that several lints or commands need.

pub(crate) mod anchor;
pub(crate) mod beside;
pub(crate) mod change;
mod changeover;
pub(crate) mod citing;
pub(crate) mod conventions;
mod digest;
mod layout;
pub(crate) mod notes;
mod own_marker;
pub(crate) mod place;
pub(crate) mod repeats;
pub(crate) mod sentence;
pub(crate) mod signs;
pub(crate) mod spelling;
