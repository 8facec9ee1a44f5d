//! The `changelint` program.

fn main() -> std::process::ExitCode {
    changelint::run(Vec::new())
}
