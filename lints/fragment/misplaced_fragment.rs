//! A fragment in a folder that its tool does not read.

use crate::lint::prelude::*;
use crate::model::fragments::Part;
use crate::workspace::disk;

pub struct MisplacedFragment;

impl Lint for MisplacedFragment {
    fn meta(&self) -> Meta {
        Meta::new(
            "misplaced-fragment",
            Group::Fragment,
            Level::Error,
            include_str!("misplaced_fragment.md"),
        )
        .comparing()
    }

    fn check(&self, file: &File, report: &mut Report) {
        if let Part::Stray(folder) = &file.document.location.part {
            let message = format!("{} does not look for fragments here", folder.tool.name());
            let home = disk::relative(&folder.path, &folder.root);
            report
                .at(Span::at(0).as_field(), message)
                .help(format!("move it to `{home}`"));
        }
    }
}
