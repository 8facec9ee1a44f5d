//! The loop that applies edits, and the verifier.

pub(crate) mod verify;
