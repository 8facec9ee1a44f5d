//! A link whose label names one pull request or author, and whose URL opens another.

use crate::lint::prelude::*;

pub struct MismatchedLink;

impl Lint for MismatchedLink {
    fn meta(&self) -> Meta {
        Meta::new(
            "mismatched-link",
            Group::Reference,
            Level::Error,
            include_str!("mismatched_link.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for reference in &file.changelog.references {
            if let (Some(number), Some(target)) = (reference.number, reference.target(file.text))
                && number != target.number
                && reference.tracker == Tracker::Forge
                // A URL that was cut off is a broken trailer.
                && reference.form != Form::Broken
            {
                report
                    .at(
                        reference.span,
                        format!(
                            "the label says #{number}, but the link opens #{}",
                            target.number
                        ),
                    )
                    .help("correct whichever is wrong");
            }
        }
        for author in file
            .changelog
            .authors
            .iter()
            .filter(|author| author.form != Form::Broken)
        {
            let name = file.text(author.name);
            if let Some(user) = author
                .target(file.text)
                .filter(|user| !user.eq_ignore_ascii_case(name))
            {
                report
                    .at(
                        author.span,
                        format!("the label says @{name}, but the link opens @{user}"),
                    )
                    .help("correct whichever is wrong");
            }
        }
    }
}
