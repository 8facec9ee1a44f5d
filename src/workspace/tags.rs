//! Which git tags name the releases of one changelog.

use std::collections::BTreeMap;

use crate::model::{Parsed, Release};
use crate::text::Number;

/// The tag of each release that has one, by the start of the release.
pub(crate) struct Tags(BTreeMap<usize, Tagged>);

struct Tagged {
    tag: String,
    number: Option<Number>,
}

impl Tags {
    /// `package` is the name of the changelog's folder, unless that is the repository's root.
    pub fn of(parsed: Parsed, tags: &[String], package: Option<&str>) -> Self {
        let mut by_version: BTreeMap<&str, Vec<(&str, &str)>> = BTreeMap::new();
        for tag in tags {
            for (name, version) in readings(tag) {
                by_version.entry(version).or_default().push((name, tag));
            }
        }
        let candidates = |release: &Release| {
            let found = release
                .number(parsed.text)
                .and_then(|number| by_version.get(number));
            found.into_iter().flatten().copied()
        };
        let releases = &parsed.changelog.releases;
        let names = releases.iter().flat_map(candidates).map(|(name, _)| name);
        let family = family(names.collect(), package);

        let mut tagged = BTreeMap::new();
        for release in releases {
            // In a file for several packages, each heading says whose tag to look for.
            let own = release
                .package
                .map(|name| parsed.text[name].trim_matches('`'));
            let of_own =
                candidates(release).find(|(name, _)| own.is_some_and(|own| is_named(name, own)));
            let of_family = || candidates(release).find(|&(name, _)| Some(name) == family);
            if let Some((_, tag)) = of_own.or_else(of_family) {
                let number = release.number(parsed.text).and_then(Number::parse);
                tagged.insert(
                    release.span.start(),
                    Tagged {
                        tag: tag.to_owned(),
                        number,
                    },
                );
            }
        }
        Self(tagged)
    }

    pub fn of_release(&self, release: &Release) -> Option<&str> {
        self.0
            .get(&release.span.start())
            .map(|tagged| tagged.tag.as_str())
    }

    /// Whether a tag for this release would be here if it had shipped. It would not be where no
    /// release has one, nor for a release from before the project began to tag.
    pub fn would_name(&self, parsed: Parsed, release: &Release) -> bool {
        let Some(number) = release.number(parsed.text).and_then(Number::parse) else {
            return self.0.range(release.span.start()..).next().is_some();
        };
        self.0
            .values()
            .filter_map(|tagged| tagged.number.as_ref())
            .any(|tagged| *tagged < number)
    }
}

/// Each way to read a tag as a package's name, which may be empty, and a version.
/// `v1.2.0`, `1.2.0`, `demo-v1.2.0`, `demo/v1.2.0` and `@acme/demo@1.2.0` all name 1.2.0.
fn readings(tag: &str) -> impl Iterator<Item = (&str, &str)> {
    let starts = tag
        .match_indices(['-', '_', '@', '/'])
        .map(|(at, _)| (&tag[..at], &tag[at + 1..]));
    let readings = std::iter::once(("", tag)).chain(starts);
    readings
        .map(|(name, version)| (name, version.strip_prefix(['v', 'V']).unwrap_or(version)))
        .filter(|(_, version)| version.starts_with(|c: char| c.is_ascii_digit()))
}

/// The name under which this changelog's releases are tagged, given each name that fits one.
fn family<'t>(names: Vec<&'t str>, package: Option<&str>) -> Option<&'t str> {
    let own = names
        .iter()
        .find(|name| package.is_some_and(|package| is_named(name, package)));
    let plain = names.iter().find(|name| name.is_empty());
    // Packages of one repository often share version numbers, so only the root takes any name.
    let any = || crate::model::commonest(names.iter()).filter(|_| package.is_none());
    own.or(plain).or_else(any).copied()
}

/// `@acme/demo` and `crates/demo` are both tags of the package in a folder `demo`.
fn is_named(tag_name: &str, package: &str) -> bool {
    let last = |name: &str| name.rsplit('/').next().unwrap_or_default().to_lowercase();
    last(tag_name) == last(package)
}
