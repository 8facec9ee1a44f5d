//! A link to a pull request whose URL cannot open it.

use crate::lint::prelude::*;

pub struct WrongLinkPath;

impl Lint for WrongLinkPath {
    fn meta(&self) -> Meta {
        Meta::new(
            "wrong-link-path",
            Group::Reference,
            Level::Error,
            include_str!("wrong_link_path.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for cited in file
            .changelog
            .references
            .iter()
            .filter(|cited| cited.form == Form::Inline && cited.tracker == Tracker::Forge)
        {
            let Some(url) = cited.url else { continue };
            if file.text(url).starts_with("github.com/") {
                report
                    .at(url, "without `https://`, this is a path in the repository")
                    .fix(Safety::Safe, [Edit::insert(url.start(), "https://")]);
            } else if url.is_empty()
                || ["/pull/", "/issues/"]
                    .iter()
                    .any(|end| file.text(url).ends_with(end))
            {
                report
                    .at(
                        cited.span,
                        format!("the link does not lead to {}", file.text(cited.label)),
                    )
                    .help("complete its URL");
            }
        }
        let is_wrong = |target: &Target| {
            file.text(target.route) == "pulls"
                && file.text(target.prefix).starts_with("https://github.com/")
        };
        let routes = file.changelog.references.iter().filter_map(|cited| {
            let target = cited.target(file.text).filter(is_wrong)?;
            // With no label to confirm it, the number could be a search term.
            Some((
                target.route,
                Safety::safe_if(cited.form != Form::Url && cited.number == Some(target.number)),
            ))
        });
        let mut routes: Vec<(Span, Safety)> = routes.collect();
        // Several references may share one definition.
        routes.sort();
        routes.dedup_by_key(|(route, _)| *route);
        for (route, safety) in routes {
            report
                .at(route, "`/pulls/` does not open a pull request")
                .help("write `/pull/`")
                .replace_with(safety, "pull");
        }
    }
}
