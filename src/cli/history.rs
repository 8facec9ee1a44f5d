//! The pull request that brought a line in, as far as git history can suggest it.

use regex::regex;
use rustc_hash::FxHashMap;

use super::git::Repository;
use super::target::Target;

/// A commit that wrote more bullets than this was a release or a reformatting, not one change.
const MOST_BULLETS: usize = 5;

pub(super) struct History {
    repository: Repository,
    /// The commit that last touched each bullet, by the bullet's text.
    commits: FxHashMap<String, String>,
}

impl History {
    /// `None` where there is no history to ask, which is no failure: it only makes suggestions.
    pub fn of(file: &Target) -> Option<Self> {
        let repository = Repository::around(&file.absolute).ok()?;
        let blame = repository.ask(&[
            "blame",
            "--porcelain",
            "-w",
            "-M",
            "--",
            &repository.path_of(file).ok()?,
        ])?;
        let mut bullets: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        let mut commit = None;
        for line in blame.lines() {
            match line.strip_prefix('\t') {
                Some(text) => {
                    let is_bullet = text.trim_start().starts_with(['-', '*', '+']);
                    bullets
                        .entry(commit.take()?)
                        .or_default()
                        .extend(is_bullet.then_some(text.trim()));
                }
                None => commit = commit.or(line.split(' ').next()),
            }
        }
        let single = bullets
            .into_iter()
            .filter(|(_, lines)| lines.len() <= MOST_BULLETS);
        let commits = single
            .flat_map(|(commit, lines)| {
                lines
                    .into_iter()
                    .map(move |line| (line.to_owned(), commit.to_owned()))
            })
            .collect();
        Some(Self {
            repository,
            commits,
        })
    }

    pub fn pull_request(&self, line: &str) -> Option<u64> {
        let commit = self.commits.get(line.trim())?;
        let message = |commit: &str| {
            self.repository
                .ask(&["log", "-1", "--format=%B", commit, "--"])
        };
        number_in(&message(commit)?).or_else(|| {
            // The merge that brought the commit in is the first to have it by its second parent alone.
            let merges = self.repository.ask(&[
                "rev-list",
                "--merges",
                "--ancestry-path",
                "--reverse",
                &format!("{commit}..HEAD"),
                "--",
            ])?;
            let brought_it = |merge: &&str| {
                self.repository
                    .ask(&["merge-base", "--is-ancestor", commit, &format!("{merge}^1")])
                    .is_none()
            };
            merges
                .lines()
                .take(10)
                .filter(brought_it)
                .find_map(|merge| number_in(&message(merge)?))
        })
    }
}

/// A squashed revert has two numbers in its subject, and the last is its own.
fn number_in(message: &str) -> Option<u64> {
    let found =
        regex!(r"(?-u)\AMerge pull request #(\d+)|\A(?u:.)*\(#(\d+)\)(?m:$)|(?m:^)See merge request (?u:.)*!(\d+)")
            .captures(message)?;
    found.iter().skip(1).flatten().next()?.as_str().parse().ok()
}
