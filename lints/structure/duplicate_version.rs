//! Two releases with one version.

use rustc_hash::FxHashMap;

use crate::lint::prelude::*;

pub struct DuplicateVersion;

impl Lint for DuplicateVersion {
    fn meta(&self) -> Meta {
        Meta::new(
            "duplicate-version",
            Group::Structure,
            Level::Error,
            include_str!("duplicate_version.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let mut latest: FxHashMap<String, (usize, Span)> = FxHashMap::default();
        for (at, release) in file.releases().iter().enumerate() {
            // Debian's tools give a stanza its version before it is uploaded.
            let Some(version) = release
                .version
                .filter(|_| !release.unreleased || file.syntax() == Syntax::Markdown)
            else {
                continue;
            };
            // What follows the version may tell two releases apart, as in `1.0 beta 2`.
            let qualifier = file.text[version.end()..]
                .strip_prefix([' ', '/'])
                .and_then(|rest| rest.split_whitespace().next());
            let is_qualified = file.syntax() == Syntax::Markdown
                && release
                    .date
                    .is_none_or(|date| date.span.start() > version.end() + 1)
                && qualifier.is_some_and(|word| word.starts_with(char::is_alphanumeric));
            if let Some((before, first)) =
                latest.insert(file.parsed().release_name(release), (at, version))
                && !is_qualified
                && (file.conventions.profile != Profile::Rpm || before + 1 < at)
            {
                report
                    .at(
                        version,
                        format!("there is already a release `{}`", file.text(version)),
                    )
                    .label(first, "the other one");
            }
        }
    }
}
