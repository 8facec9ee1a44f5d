//! The order of version numbers. Changelogs have many that are not SemVer, so this is lenient.

use std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    core: Vec<u64>,
    /// The stage and count of a pre-release, as in `rc.2`.
    pre: Option<(usize, Vec<u64>)>,
}

impl Number {
    /// `None` for a suffix whose order is not known, such as `-1` or `+build`.
    pub fn parse(version: &str) -> Option<Self> {
        let version = version.trim_start_matches(['v', 'V']).to_ascii_lowercase();
        let (core, suffix) = version.split_at(
            version
                .find(|c: char| !c.is_ascii_digit() && c != '.')
                .unwrap_or(version.len()),
        );
        let numbers = |text: &str| {
            text.split('.')
                .filter(|part| !part.is_empty())
                .map(str::parse)
                .collect::<Result<Vec<u64>, _>>()
                .ok()
        };
        let mut core = numbers(core).filter(|core| !core.is_empty())?;
        core.resize(core.len().max(4), 0);
        if suffix.is_empty() {
            return Some(Self { core, pre: None });
        }
        let suffix = suffix.trim_start_matches(['-', '~']);
        let (stage, count) = suffix.split_at(
            suffix
                .find(|c: char| !c.is_ascii_alphabetic())
                .unwrap_or(suffix.len()),
        );
        let stage = [&["alpha", "a"][..], &["beta", "b"], &["rc"]]
            .iter()
            .position(|names| names.contains(&stage))?;
        Some(Self {
            core,
            pre: Some((stage, numbers(count)?)),
        })
    }

    /// They share a major and a minor number, so that neither can be a backport.
    pub fn is_in_series_of(&self, other: &Self) -> bool {
        self.core[..2] == other.core[..2]
    }

    /// It is an `x.y.0` under the same major number, which is hardly ever a backport.
    pub fn opens_a_series_beside(&self, other: &Self) -> bool {
        self.core[0] == other.core[0] && self.core[2..].iter().all(|&part| part == 0)
    }

    pub fn is_pre_release(&self) -> bool {
        self.pre.is_some()
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.core, self.pre.is_none(), &self.pre).cmp(&(
            &other.core,
            other.pre.is_none(),
            &other.pre,
        ))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
