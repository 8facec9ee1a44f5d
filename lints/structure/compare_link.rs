//! A release heading whose link is not defined, or compares the wrong tags.

use rustc_hash::FxHashMap;

use crate::lint::prelude::*;
use crate::text::Number;

pub struct CompareLink;

impl Lint for CompareLink {
    fn meta(&self) -> Meta {
        Meta::new(
            "compare-link",
            Group::Structure,
            Level::Error,
            include_str!("compare_link.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let defined: FxHashMap<String, &Definition> = file
            .changelog
            .definitions
            .iter()
            .map(|found| (file.text(found.label).to_lowercase(), found))
            .collect();
        let releases = file
            .releases()
            .iter()
            .filter(|release| release.package.is_none());
        let links: Vec<Link> = releases
            .filter_map(|release| Link::of(file, release, &defined))
            .collect();
        if links.iter().all(|link| link.definition.is_none()) {
            return;
        }
        let pattern = links
            .iter()
            .find_map(|link| Pattern::of(file, link.definition?));
        let mut next_definition = None;
        for (at, link) in links.iter().enumerate().rev() {
            next_definition = link.definition.or(next_definition);
            let below = || {
                links[at + 1..]
                    .iter()
                    .take(50)
                    .filter(|older| older.number.is_some())
            };
            let Some(definition) = link.definition else {
                if link.is_bracketed {
                    let older =
                        below().find(|older| link.number.is_none() || older.number < link.number);
                    let place = next_definition.map(|next| next.span.start());
                    let line = pattern.as_ref().zip(older).map(|(pattern, older)| {
                        format!(
                            "[{}]: {}\n",
                            file.text(link.version),
                            pattern.url(older, link)
                        )
                    });
                    report
                        .at(
                            link.version,
                            format!("`[{}]` has no link definition", file.text(link.version)),
                        )
                        .fix(
                            Safety::Safe,
                            place
                                .zip(line)
                                .map(|(place, line)| Edit::insert(place, line)),
                        );
                }
                continue;
            };
            let Some(range) = Pattern::of(file, definition) else {
                continue;
            };
            let (span, right, safety) = match &link.number {
                None if link.release.unreleased => {
                    let (Some(first), Some(from)) = (below().next(), Number::parse(range.from))
                    else {
                        continue;
                    };
                    if first.number.as_ref().is_none_or(|latest| from >= *latest) {
                        continue;
                    }
                    (range.from, first.name, Safety::Safe)
                }
                Some(number)
                    if range.to == "HEAD"
                        || Number::parse(range.to).is_some_and(|to| to != *number) =>
                {
                    (range.to, link.name, Safety::Unsafe)
                }
                Some(number) => {
                    let Some(older) = below().next().filter(|older| older.number < link.number)
                    else {
                        continue;
                    };
                    let is_skipped = |from: &Number| {
                        older.number.as_ref().is_some_and(|older| {
                            from < older && older.is_in_series_of(number) && !older.is_pre_release()
                        })
                    };
                    if !Number::parse(range.from)
                        .is_some_and(|from| from >= *number || is_skipped(&from))
                    {
                        continue;
                    }
                    (range.from, older.name, Safety::Unsafe)
                }
                None => continue,
            };
            let right = if span == "HEAD" {
                format!("{}{right}", range.tag_prefix)
            } else {
                right.to_owned()
            };
            report
                .at(
                    Span::of(span, file.text),
                    format!(
                        "the link for `{}` compares with `{span}`",
                        file.text(link.version)
                    ),
                )
                .help(format!("write `{right}`"))
                .replace_with(safety, right);
        }
    }
}

struct Link<'a> {
    release: &'a Release,
    version: Span,
    name: &'a str,
    number: Option<Number>,
    is_bracketed: bool,
    definition: Option<&'a Definition>,
}

impl<'a> Link<'a> {
    fn of(
        file: &File<'a>,
        release: &'a Release,
        defined: &FxHashMap<String, &'a Definition>,
    ) -> Option<Self> {
        let (version, name) = (release.version?, release.number(file.text)?);
        let after = file.text[version.end()..].strip_prefix(']');
        let is_bracketed = file.text[..version.start()].ends_with('[')
            && after.is_some_and(|after| !after.starts_with(['(', '[']));
        let definition = defined.get(&file.text(version).to_lowercase()).copied();
        Some(Self {
            release,
            version,
            name,
            number: Number::parse(name).filter(|_| !release.unreleased),
            is_bracketed,
            definition,
        })
    }
}

/// `…/compare/v1.0.0...v1.1.0`, with the tags' prefix set apart from their versions.
struct Pattern<'a> {
    start: &'a str,
    tag_prefix: &'a str,
    from: &'a str,
    to: &'a str,
}

impl<'a> Pattern<'a> {
    fn of(file: &File<'a>, definition: &Definition) -> Option<Self> {
        let (start, range) = file.text(definition.url).split_once("/compare/")?;
        let (from, to) = range.split_once("...")?;
        let (tag_prefix, from) = from.split_at(from.find(|c: char| c.is_ascii_digit())?);
        Some(Self {
            start,
            tag_prefix,
            from,
            to: to.strip_prefix(tag_prefix).unwrap_or(to),
        })
    }

    fn url(&self, from: &Link, to: &Link) -> String {
        let end = if to.release.unreleased {
            "HEAD".to_owned()
        } else {
            format!("{}{}", self.tag_prefix, to.name)
        };
        format!(
            "{}/compare/{}{}...{end}",
            self.start, self.tag_prefix, from.name
        )
    }
}
