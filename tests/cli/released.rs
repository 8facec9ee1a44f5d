//! What a release has stored or printed still means the same. Never edit these fixtures.

use serde_json::Value;

use crate::sandbox::*;

/// These are for people, and may be reworded.
const WORDING: [&str; 2] = ["message", "help"];

/// Whether `new` has all that `old` has. It may have more fields.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .filter(|(key, _)| !WORDING.contains(&key.as_str()))
            .all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn the_first_settings_give_the_first_json_output() {
    let sandbox = Sandbox::with(&fixture("released/notes.md"));
    sandbox.write("changelint.toml", &fixture("released/settings.toml"));
    for (command, stored) in [
        (
            "check --output-format json CHANGELOG.md",
            "released/check-1.json",
        ),
        ("parse CHANGELOG.md", "released/parse-1.json"),
    ] {
        let printed = sandbox.run(command).json();
        let stored = serde_json::from_str(&fixture(stored)).unwrap();
        assert!(holds(&printed, &stored), "{printed:#}");
    }
}
