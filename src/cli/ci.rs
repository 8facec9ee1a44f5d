//! What GitHub Actions, GitLab CI and Prow say about the change that they are testing.

use std::env;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use super::terminal::Failure;

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub(super) fn is_github() -> bool {
    variable("GITHUB_ACTIONS").as_deref() == Some("true")
}

/// The names that the base may go by in this clone, likeliest first.
pub(super) fn base() -> Result<Vec<String>, Failure> {
    if let Some(branch) = variable("GITHUB_BASE_REF").or_else(|| Some(merge_queue()?.0)) {
        return Ok(vec![format!("origin/{branch}"), branch]);
    }
    let pushed_onto = || {
        event()?["before"]
            .as_str()
            .filter(|hash| hash.contains(|digit| digit != '0'))
            .map(str::to_owned)
    };
    let commit = [
        "CI_MERGE_REQUEST_DIFF_BASE_SHA",
        "PULL_BASE_SHA",
        "PRE_COMMIT_FROM_REF",
    ]
    .into_iter()
    .find_map(variable);
    commit.or_else(pushed_onto).map(|commit| vec![commit]).ok_or_else(|| {
        Failure::new("`--since auto` found no base: this is not a pull request in GitHub Actions, GitLab CI or Prow")
            .help("name the base, as in `--since origin/main`")
    })
}

/// The number that `--pr` gives or asks for.
pub(super) fn pull_request(option: &str) -> Result<u64, Failure> {
    if option != "auto" {
        let number = option
            .trim_start_matches(['#', '!'])
            .parse()
            .ok()
            .filter(|&number| number > 0);
        return number.ok_or_else(|| {
            Failure::new(format!("`--pr` takes a number or `auto`, not `{option}`"))
        });
    }
    let from_ref = || {
        variable("GITHUB_REF")?
            .strip_prefix("refs/pull/")?
            .split('/')
            .next()?
            .parse()
            .ok()
    };
    let from_event = || event()?["pull_request"]["number"].as_u64();
    let from_variable = || {
        ["CI_MERGE_REQUEST_IID", "PULL_NUMBER"]
            .into_iter()
            .find_map(variable)?
            .parse()
            .ok()
    };
    from_ref().or_else(|| Some(merge_queue()?.1)).or_else(from_event).or_else(from_variable).ok_or_else(|| {
        Failure::new("`--pr auto` found no number: this is not a pull request in GitHub Actions, GitLab CI or Prow")
            .help("give the number, as in `--pr 52`")
    })
}

/// The base and the number in `refs/heads/gh-readonly-queue/BASE/pr-N-SHA`.
fn merge_queue() -> Option<(String, u64)> {
    let name = variable("GITHUB_REF")?;
    let (base, rest) = name
        .strip_prefix("refs/heads/gh-readonly-queue/")?
        .rsplit_once("/pr-")?;
    Some((base.to_owned(), rest.split('-').next()?.parse().ok()?))
}

fn event() -> Option<serde_json::Value> {
    serde_json::from_slice(&fs::read(variable("GITHUB_EVENT_PATH")?).ok()?).ok()
}

/// Adds to the job summary, where there is one.
pub(super) fn summarize(summary: impl FnOnce() -> String) -> Result<(), Failure> {
    let Some(path) = variable("GITHUB_STEP_SUMMARY") else {
        return Ok(());
    };
    let file = OpenOptions::new().append(true).create(true).open(&path);
    file.and_then(|mut file| file.write_all(summary().as_bytes()))
        .map_err(|error| Failure::in_file(Path::new(&path), error))
}
