//! Compiles the word lists into finite-state maps, which the program reads in place.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use fst::{MapBuilder, SetBuilder};

#[path = "src/text/word_hash.rs"]
mod word_hash;
#[path = "src/analysis/spelling/word_table.rs"]
mod word_table;

const RARE: u64 = 0;

/// Each list with its `Standing`, as `dictionary.rs` numbers them. A later list wins.
const LISTS: [(&str, u64); 5] = [
    ("dictionary/rare.txt", RARE),
    ("accepted.txt", RARE),
    ("dictionary/technical.txt", 1),
    ("dictionary/common.txt", 2),
    ("field-words.txt", 2),
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut known = BTreeMap::new();
    for (name, standing) in LISTS {
        known.extend(lines(name)?.into_iter().map(|word| (word, standing)));
    }
    fs::write(out.join("words.table"), table_of_words_in_use(&known))?;
    let mut words = MapBuilder::memory();
    words.extend_iter(known)?;
    fs::write(out.join("words.fst"), words.into_inner()?)?;

    // A key is the whole line, so that misspellings of one word share their correction's bytes.
    let mut misspellings = SetBuilder::memory();
    misspellings.extend_iter(lines("dictionary/misspellings.txt")?)?;
    fs::write(out.join("misspellings.fst"), misspellings.into_inner()?)?;
    Ok(())
}

fn table_of_words_in_use(known: &BTreeMap<String, u64>) -> Vec<u8> {
    let mut table = vec![word_table::EMPTY; word_table::SLOTS];
    for (word, &standing) in known.iter().filter(|(_, standing)| **standing != RARE) {
        let (mark, mut slots) = word_table::probe(word_hash::word_hash(word));
        let free = slots.find(|&slot| table[slot] == word_table::EMPTY);
        table[free.expect("the table has room")] =
            mark | (standing as u32 & word_table::STANDING_BITS);
    }
    table.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn lines(name: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let path = format!("data/{name}");
    println!("cargo::rerun-if-changed={path}");
    Ok(fs::read_to_string(path)?
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(str::to_owned)
        .collect())
}
