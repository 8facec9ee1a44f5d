//! The hash by which a word is counted and looked up. It is the same in any letter case.
//!
//! `build.rs` uses it too, and FNV gives the same on the machine that builds and the one that runs.

use std::hash::Hasher;

use fnv::FnvHasher;

/// An ASCII letter has this bit in lower case, and lacks it as a capital.
const LOWER_CASE_BIT: u8 = 0x20;

/// Takes a word byte by byte, so that it can be hashed while its end is looked for.
#[derive(Default)]
pub(crate) struct WordHasher(FnvHasher);

impl WordHasher {
    #[inline]
    pub fn add(&mut self, byte: u8) {
        self.0.write_u8(byte | LOWER_CASE_BIT);
    }

    #[inline]
    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}

pub(crate) fn word_hash(word: impl AsRef<[u8]>) -> u64 {
    let mut hasher = WordHasher::default();
    word.as_ref().iter().for_each(|&byte| hasher.add(byte));
    hasher.finish()
}
