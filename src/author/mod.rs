//! Writing for the user: a new entry, a release, and the merge of two changelogs.
//!
//! All of it is written as the file already is, by taking its own entries and headings as models.

mod add;
mod heading;
mod links;
mod merge;
#[cfg(test)]
mod properties;
mod release;
mod section;
mod stanza;

pub(crate) use add::{Addition, add};
pub(crate) use merge::merge;
pub(crate) use release::release;
pub(crate) use stanza::Signature;

use crate::lint::{File, Shipping};
use crate::model::Release;

/// The release that new entries go in, if the file has one.
fn open_release<'a>(file: &File<'a>) -> Option<&'a Release> {
    let releases = file.releases();
    let is_open = |release: &&Release| release.unreleased && !file.has_shipped(release);
    if let Some(unreleased) = releases.iter().find(is_open) {
        return Some(unreleased);
    }
    let Some(newest) = releases.iter().find(|release| release.heading.is_some()) else {
        return releases.first();
    };
    // A heading with a version may be a draft's, if it has no date and nothing says it is out.
    let is_draft = match file.shipping(newest) {
        _ if newest.is_dated() => false,
        Shipping::Tagged(_) => false,
        Shipping::NotYet => true,
        Shipping::Unknown => {
            let is_kubernetes =
                file.conventions.profile == crate::model::settings::Profile::Kubernetes;
            let mut older = releases
                .iter()
                .skip_while(|release| release.span != newest.span)
                .skip(1);
            older.next().map_or(is_kubernetes, Release::is_dated)
        }
    };
    is_draft.then_some(newest)
}
