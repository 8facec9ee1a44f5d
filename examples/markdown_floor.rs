//! The benchmark's floor: a bare pulldown-cmark pass over each file named.

use pulldown_cmark::{Options, Parser};

fn main() -> std::io::Result<()> {
    let mut events = 0;
    for path in std::env::args_os().skip(1) {
        events += Parser::new_ext(&std::fs::read_to_string(path)?, Options::ENABLE_TABLES)
            .into_offset_iter()
            .count();
    }
    println!("{events} events");
    Ok(())
}
