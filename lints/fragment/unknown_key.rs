//! A key that the tool does not read, so that its value is lost.

use crate::lint::fields::advice;
use crate::lint::prelude::*;

pub struct UnknownKey;

impl Lint for UnknownKey {
    fn meta(&self) -> Meta {
        Meta::new(
            "unknown-key",
            Group::Fragment,
            Level::Error,
            include_str!("unknown_key.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        for record in file.records() {
            for pair in record.node.pairs() {
                let name = pair.name();
                // `<<` merges another map into this one.
                if record.shape_of(name).is_none() && name != "<<" {
                    let known = record.known.iter().map(|&(name, _)| name);
                    // No fix: a value that has been ignored so far would start to count.
                    report
                        .at(
                            pair.key.span.as_field(),
                            format!("the key `{name}` is ignored here"),
                        )
                        .help(advice(name, known));
                }
            }
        }
    }
}
