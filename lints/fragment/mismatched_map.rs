//! A Kubernetes map whose name has one pull request's number, and whose `pr` has another.

use crate::lint::prelude::*;
use crate::model::fragments::{Tool, file_name};
use crate::syntax::fragment::map;

pub struct MismatchedMap;

impl Lint for MismatchedMap {
    fn meta(&self) -> Meta {
        Meta::new(
            "mismatched-map",
            Group::Fragment,
            Level::Error,
            include_str!("mismatched_map.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        if !file
            .folder()
            .is_some_and(|folder| folder.tool == Tool::Maps)
        {
            return;
        }
        let name = regex::regex!(r"^pr-([0-9]+)-map\.").captures(file_name(file.document.path()));
        let Some(named) = name.and_then(|name| name[1].parse::<u64>().ok()) else {
            return;
        };
        let maps = file.document.fields();
        if maps.iter().any(|it| map::number(it) == Some(named)) {
            return;
        }
        for node in maps.iter().filter_map(|it| it.get("pr")) {
            if let Some(number) = node.number() {
                // No fix: either number may be the true one.
                let message = format!("the file is named for #{named}, but this changes #{number}");
                report
                    .at(node.span.as_field(), message)
                    .help("correct the number, or rename the file");
            }
        }
    }
}
