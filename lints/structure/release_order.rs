//! A release that is in order neither by version nor by date.

use std::cmp::Ordering;

use crate::lint::prelude::*;
use crate::text::Number;

pub struct ReleaseOrder;

impl Lint for ReleaseOrder {
    fn meta(&self) -> Meta {
        Meta::new(
            "release-order",
            Group::Structure,
            Level::Error,
            include_str!("release_order.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let releases = file
            .releases()
            .iter()
            .filter(|release| file.syntax() == Syntax::Markdown && !release.unreleased);
        let numbered = releases.filter_map(|release| {
            Some((
                release,
                release.version?,
                Number::parse(release.number(file.text)?),
            ))
        });
        let numbered: Vec<_> = numbered.collect();
        let package = |release: &Release| release.package.map(|name| file.text(name));
        let pairs = numbered
            .windows(2)
            .filter(|pair| package(pair[0].0) == package(pair[1].0));
        let pairs = pairs.filter_map(|pair| {
            Some((&pair[0], &pair[1], pair[0].2.as_ref()?, pair[1].2.as_ref()?))
        });
        let rising = pairs
            .clone()
            .filter(|(_, _, upper, lower)| upper < lower)
            .count();
        // One pair alone is more likely a mistake than a file that runs from the oldest.
        let wrong = if rising >= 2 && rising * 2 > pairs.clone().count() {
            Ordering::Greater
        } else {
            Ordering::Less
        };

        let is_out = |release: &Release| {
            release.version.is_some() && !release.unreleased && release.package.is_none()
        };
        for three in file
            .releases()
            .windows(3)
            .filter(|three| is_out(&three[0]) && three[1].unreleased && is_out(&three[2]))
        {
            let is_word = |name: &Span| {
                file.syntax() == Syntax::Markdown
                    && Number::parse(file.text(*name)).is_none()
                    && !file.text(*name).contains('.')
            };
            if let Some(name) = three[1].version.filter(is_word) {
                report
                    .at(
                        name,
                        format!("`{}` stands between two releases", file.text(name)),
                    )
                    .help("move it to the top");
            }
        }
        for ((upper, upper_span, _), (lower, lower_span, _), upper_number, lower_number) in pairs {
            let dates = upper
                .date
                .and_then(|date| date.civil())
                .zip(lower.date.and_then(|date| date.civil()));
            let (by_version, by_date) = (
                upper_number.cmp(lower_number) == wrong,
                dates.is_some_and(|(a, b)| a.cmp(&b) == wrong),
            );
            let (above, below) = (file.text(*upper_span), file.text(*lower_span));
            let message = match (
                by_version,
                by_date,
                upper_number.is_in_series_of(lower_number),
            ) {
                (true, true, _) | (true, _, true) => {
                    format!("`{below}` is out of order after `{above}`")
                }
                (false, true, in_series)
                    if in_series || lower_number.opens_a_series_beside(upper_number) =>
                {
                    format!("the dates of `{above}` and `{below}` are the wrong way round")
                }
                _ => continue,
            };
            report
                .at(*lower_span, message)
                .label(*upper_span, "the release above it");
        }
    }
}
