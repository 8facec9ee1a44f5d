//! The title of a new release, modelled on that of the last one.

use jiff::civil;
use regex::regex;

use super::links::{Comparison, Named, renumbered};
use crate::lint::File;
use crate::model::{Date, Release};
use crate::syntax::spelt_like;
use crate::text::Span;

/// How many of the newest dates are read for their spelling.
const MODEL_DATES: usize = 30;

/// The day of a release. One that the user gave is written even where the file has no dates.
#[derive(Clone, Copy)]
pub(crate) struct Day {
    pub date: civil::Date,
    pub is_given: bool,
}

/// `released` are the releases that are out, newest first.
pub(super) fn title(file: &File, released: &[&Release], new: Named, day: Day) -> String {
    let usable = || released.iter().copied().filter(|release| !release.yanked);
    let dated = usable()
        .take(MODEL_DATES)
        .find(|release| release.is_dated());
    let model = dated.filter(|_| day.is_given).or_else(|| usable().next());
    let Some((model, title)) = model.and_then(|model| Some((model, title_of(file, model)?))) else {
        let is_defined = file
            .changelog
            .definitions
            .iter()
            .any(|one| file.text(one.label).eq_ignore_ascii_case("unreleased"));
        let label = if is_defined {
            format!("[{}]", new.label)
        } else {
            new.label.to_owned()
        };
        return format!("{label} - {}", day.date);
    };
    let old = model.number(file.text).unwrap_or_default();
    let own_date = model.date.filter(|date| title.contains(date.span));
    let Some(date) = own_date else {
        let renamed = renamed(file.text(title), old, new.number);
        return match (model.roughly_dated, model.date) {
            (true, _) => with_month(&renamed, day.date),
            (false, None) if day.is_given => format!("{renamed} - {}", day.date),
            (false, _) => renamed,
        };
    };
    let before = renamed(
        file.text(Span::new(title.start(), date.span.start())),
        old,
        new.number,
    );
    let after = renamed(
        file.text(Span::new(date.span.end(), title.end())),
        old,
        new.number,
    );
    format!("{before}{}{after}", spelt(file, released, date, day.date))
}

/// The line under the heading, where the last release has its date there: `Released 2024-03-04`.
pub(super) fn date_line(file: &File, released: &[&Release], day: Day) -> Option<String> {
    let model = released.first()?;
    let date = model.date.filter(|date| {
        model
            .heading
            .is_some_and(|heading| !heading.contains(date.span))
    })?;
    let line = date.span.whole_lines(file.text).trim(file.text);
    let (before, after) = (
        Span::new(line.start(), date.span.start()),
        Span::new(date.span.end(), line.end()),
    );
    Some(
        [
            file.text(before),
            &spelt(file, released, date, day.date),
            file.text(after),
        ]
        .concat(),
    )
}

fn spelt(file: &File, released: &[&Release], model: Date, day: civil::Date) -> String {
    let others = released
        .iter()
        .filter_map(|release| release.date)
        .take(MODEL_DATES);
    let models: Vec<Date> = std::iter::once(model).chain(others).collect();
    spelt_like(file.text, &models, day).unwrap_or_else(|| day.to_string())
}

pub(super) fn title_of(file: &File, release: &Release) -> Option<Span> {
    let heading = release
        .heading?
        .enclosing(&file.changelog.headings, |heading| heading.span)?;
    Some(heading.title)
}

/// Part of a title, with the new version wherever the old one is: in the text, and in a link.
fn renamed(part: &str, old: &str, new: &str) -> String {
    let (mut renamed, mut copied) = (String::new(), 0);
    for url in regex!(r"https?://[^ )>]+").find_iter(part) {
        renamed += &part[copied..url.start()].replace(old, new);
        renamed += &renamed_url(url.as_str(), old, new);
        copied = url.end();
    }
    renamed + &part[copied..].replace(old, new)
}

fn renamed_url(url: &str, old: &str, new: &str) -> String {
    if let Some(compared) = Comparison::of(url) {
        return compared.url(compared.to, &compared.to.replace(old, new));
    }
    // A link to a release branch names only the series.
    let by_series = || renumbered(url, series(old), series(new));
    renumbered(url, old, new)
        .or_else(by_series)
        .unwrap_or_else(|| url.to_owned())
}

fn series(number: &str) -> &str {
    number
        .match_indices('.')
        .nth(1)
        .map_or(number, |(at, _)| &number[..at])
}

fn with_month(title: &str, day: civil::Date) -> String {
    let month = day.strftime("%B${1}%Y").to_string();
    regex!(r"(?-u)\b[A-Z][a-z]{2,8}(,? )\d{4}\b")
        .replace(title, month)
        .into_owned()
}
