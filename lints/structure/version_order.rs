//! A package's newest version that sorts below the one before it.

use std::cmp::Ordering;

use rpm_version::{Evr, rpm_evr_compare};

use crate::lint::prelude::*;

pub struct VersionOrder;

impl Lint for VersionOrder {
    fn meta(&self) -> Meta {
        Meta::new(
            "version-order",
            Group::Structure,
            Level::Warning,
            include_str!("version_order.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let [newest, previous, ..] = file.releases() else {
            return;
        };
        let package = |stanza: &Release| stanza.package.map(|name| file.text(name));
        if package(newest) != package(previous) || newest.conditional || previous.conditional {
            return;
        }
        let (Some(new), Some(old)) = (newest.version, previous.version) else {
            return;
        };
        let (above, below) = (file.text(new), file.text(old));
        let order = match file.syntax() {
            Syntax::Debian if is_experimental(file, previous) && !is_experimental(file, newest) => {
                None
            }
            Syntax::Debian => in_dpkg(above, below),
            Syntax::Rpm => in_rpm(above, below),
            _ => None,
        };
        if order == Some(Ordering::Less) {
            report
                .at(
                    new,
                    format!("`{above}` sorts below `{below}`, so it is no upgrade"),
                )
                .label(old, "the version before it")
                .help("raise the version; a pre-release needs a `~`, as in `1.0~rc1`");
        }
    }
}

/// Experimental runs ahead of the other suites, and its uploads stay in their history.
fn is_experimental(file: &File, stanza: &Release) -> bool {
    let upload = stanza.upload;
    upload.is_some_and(|upload| file.text(upload.distributions).trim() == "experimental")
}

fn in_dpkg(new: &str, old: &str) -> Option<Ordering> {
    // A backport is the old version and a `~`, so that it sorts below it on purpose.
    if new
        .strip_prefix(old)
        .is_some_and(|rest| rest.starts_with('~'))
    {
        return None;
    }
    let parse = |version: &str| version.parse::<debversion::Version>().ok();
    Some(parse(new)?.cmp(&parse(old)?))
}

/// Packagers often leave the epoch or the release out, so only what both have is compared.
fn in_rpm(new: &str, old: &str) -> Option<Ordering> {
    if new.contains('%') || old.contains('%') {
        return None;
    }
    let [new, old] = [new, old].map(|written| Evr::parse_values(written.trim_start_matches('v')));
    let compare = |new: &str, old: &str| {
        if new.is_empty() || old.is_empty() {
            return Ordering::Equal;
        }
        rpm_evr_compare(new, old)
    };
    let has_new_epoch = !new.0.is_empty() && old.0.is_empty();
    let order = compare(new.0, old.0)
        .then(compare(new.1, old.1))
        .then(compare(new.2, old.2));
    (!has_new_epoch).then_some(order)
}
