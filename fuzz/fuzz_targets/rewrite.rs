//! The loop that formats and fixes, with its verifier.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    changelint::invariants::formatting(text);
    changelint::invariants::fixing(text);
    changelint::invariants::tidying(text);
});
