//! Every parser, every lint, and the reports of what they find.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| changelint::invariants::parsing(text));
