//! A link to `/pulls/N`, which on GitHub opens a search and not the pull request.

use crate::lint::prelude::*;

pub struct WrongLinkPath;

impl Lint for WrongLinkPath {
    fn meta(&self) -> Meta {
        Meta::new("wrong-link-path", Group::Reference, Level::Error, include_str!("wrong_link_path.md"))
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_wrong = |target: &Target| {
            file.text(target.route) == "pulls" && file.text(target.prefix).starts_with("https://github.com/")
        };
        let suspects = file.changelog.references.iter().filter(|cited| {
            cited.url.is_some_and(|url| file.text(url).trim_end_matches(|c: char| c.is_ascii_digit()).ends_with("s/"))
        });
        let mut routes: Vec<Span> =
            suspects.filter_map(|cited| cited.target(file.text)).filter(is_wrong).map(|target| target.route).collect();
        // Several references may share one definition.
        routes.sort();
        routes.dedup();
        for route in routes {
            report
                .at(route, "`/pulls/` does not open a pull request")
                .help("write `/pull/`")
                .replace_with(Safety::Safe, "pull");
        }
    }
}
