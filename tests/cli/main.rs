//! The program, run as a user runs it.

mod baseline;
mod certain_links;
mod certain_words;
mod choosing;
mod ci_systems;
mod damage;
mod entries;
mod files;
mod formatting;
mod git;
mod hostile;
mod manual;
mod notes;
mod output;
mod packages;
mod pages;
mod parsing;
mod reading;
mod rst;
mod sandbox;
mod settings;
mod shipped;
mod spelling;
mod structure;
mod writes;
mod writing;
