//! The layers of docs/architecture.md: no layer imports one that stands on it.

use std::fs;
use std::path::{Path, PathBuf};

const LOWEST_FIRST: [&str; 15] = [
    "threads",
    "text",
    "model",
    "syntax",
    "analysis",
    "document",
    "workspace",
    "lint",
    "rewrite",
    "lints",
    "engine",
    "author",
    "report",
    "server",
    "cli",
];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

#[test]
fn no_layer_imports_one_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut checked = 0;
    for (height, layer) in LOWEST_FIRST.into_iter().enumerate() {
        let parent = if layer == "lints" {
            root.to_owned()
        } else {
            root.join("src")
        };
        for file in sources(parent.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            for line in code {
                for import in regex::regex!(r"crate::(\w+|\{)").captures_iter(line) {
                    let is_test_support = &import[1] == "invariants";
                    let is_below = LOWEST_FIRST[..=height].contains(&&import[1]);
                    assert!(is_below || is_test_support, "{}: {line}", file.display());
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 0);
}
