//! Link definitions: where a new one goes, and what a release does to the compare links.

use crate::analysis::beside::Beside;
use crate::lint::File;
use crate::model::{Definition, Edit, Release, commonest};
use crate::syntax::placement;
use crate::text::Span;

/// Puts each new definition in order among its kin. Each comes as an insertion above its model.
/// `entry` is the edit that adds the entry, to `release` if that exists already.
pub(super) fn placed(
    file: &File,
    release: Option<&Release>,
    entry: &[Edit],
    definitions: Vec<Edit>,
) -> Vec<Edit> {
    let mut starts_block = true;
    let mut place = |new: Edit| {
        let scope = if are_kept_by_release(file) {
            release.map(|release| release.span)
        } else {
            Some(file.changelog.extent)
        };
        let kin: Vec<&Definition> = scope
            .iter()
            .flat_map(|scope| kin_of(file, &new.text, *scope))
            .collect();
        if let Some(at) = in_order(file, &kin, &new.text) {
            let line_break = if file.text[..at].ends_with('\n') {
                ""
            } else {
                "\n"
            };
            return Edit::insert(at, format!("{line_break}{}", new.text));
        }
        let gap = if std::mem::take(&mut starts_block) {
            "\n\n"
        } else {
            "\n"
        };
        let line = new.text.trim_end();
        match (release, entry.first()) {
            (Some(release), _) => {
                let end = placement::end_of_content(&file.draft(), release.span);
                Edit::insert(
                    end.max(entry.first().map_or(0, |edit| edit.span.end())),
                    format!("{gap}{line}"),
                )
            }
            (None, Some(edit)) => Edit::insert(edit.span.end(), format!("{line}\n\n")),
            (None, None) => new,
        }
    };
    definitions.into_iter().map(&mut place).collect()
}

/// Each release has its own definitions under it, and they are not all at the foot of the file.
fn are_kept_by_release(file: &File) -> bool {
    let last_heading = file
        .releases()
        .last()
        .map_or(0, |release| release.span.start());
    let cited = file
        .changelog
        .definitions
        .iter()
        .filter(|one| file.text(one.label).starts_with(['#', '@']));
    commonest(cited.map(|one| one.span.start() < last_heading)) == Some(true)
}

/// The definitions in `scope` whose label has the same sign as that of `line`.
fn kin_of<'a>(file: &File<'a>, line: &str, scope: Span) -> Vec<&'a Definition> {
    let sign = line.chars().nth(1).filter(|sign| !sign.is_alphanumeric());
    let all = scope
        .select(&file.changelog.definitions, |one| one.span)
        .iter();
    all.filter(|one| {
        file.text(one.label)
            .chars()
            .next()
            .filter(|sign| !sign.is_alphanumeric())
            == sign
    })
    .collect()
}

/// The offset at which `line` keeps `kin` in their order, whichever way that runs.
fn in_order(file: &File, kin: &[&Definition], line: &str) -> Option<usize> {
    let key = |line: &str| {
        let label = line.split(']').next().unwrap_or_default().to_lowercase();
        (
            label
                .trim_start_matches(|c: char| !c.is_alphanumeric())
                .parse::<u64>()
                .ok(),
            label,
        )
    };
    let keys: Vec<_> = kin.iter().map(|one| key(file.text(one.span))).collect();
    let falls = commonest(keys.windows(2).map(|pair| pair[0] > pair[1])).unwrap_or(false);
    let own = key(line);
    match keys.iter().position(|other| (own > *other) == falls) {
        Some(next) => Some(kin[next].span.start()),
        None => Some(kin.last()?.span.whole_lines(file.text).end()),
    }
}

/// A release as its heading and its link definition name it.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    /// As in the heading, with any `v`.
    pub label: &'a str,
    pub number: &'a str,
}

impl<'a> Named<'a> {
    pub fn of(file: &File<'a>, release: &Release) -> Option<Self> {
        Some(Self {
            label: file.text(release.version?),
            number: release.number(file.text)?,
        })
    }
}

fn definition_of<'a>(file: &File<'a>, label: &str) -> Option<&'a Definition> {
    let mut definitions = file.changelog.definitions.iter();
    definitions.find(|one| file.text(one.label).eq_ignore_ascii_case(label))
}

/// The latest release with a link. Headings above it may be links whose definition was forgotten.
fn latest_linked<'a>(
    file: &File<'a>,
    released: &[&Release],
) -> Option<(Named<'a>, &'a Definition)> {
    for release in released {
        let named = Named::of(file, release)?;
        if let Some(definition) = definition_of(file, named.label) {
            return Some((named, definition));
        }
        if !Beside::of(file.text, release.version?).is_shortcut_link() {
            break;
        }
    }
    None
}

/// The comparison that the new one is modelled on, and the tag of the `last` release in it.
/// `linked` is that of the latest release with a link, and `pending` is that of Unreleased.
fn last_tag<'a>(
    last: Option<Named>,
    linked: Option<(Named, Comparison<'a>)>,
    pending: Option<Comparison<'a>>,
) -> Option<(Comparison<'a>, String)> {
    let by_pending = pending.map(|pending| (pending, pending.from.to_owned()));
    let Some((last, (named, compared))) = last.zip(linked) else {
        return by_pending;
    };
    // The project may have changed its address or its tags since an older release.
    let is_older = named.number != last.number;
    if is_older && pending.is_some_and(|pending| pending.from.contains(last.number)) {
        return by_pending;
    }
    Some((
        compared,
        renumbered(compared.to, named.number, last.number)?,
    ))
}

/// The edits that define the link of `new`, and make Unreleased compare from it.
pub(super) fn for_release(file: &File, new: Named, released: &[&Release]) -> Vec<Edit> {
    let last = released.first().and_then(|last| Named::of(file, last));
    let unreleased = definition_of(file, "unreleased");
    let model = latest_linked(file, released);
    let comparison_of = |definition: &Definition| Comparison::of(file.text(definition.url));
    let pending = unreleased.and_then(comparison_of);
    let linked = model.and_then(|(named, definition)| Some((named, comparison_of(definition)?)));
    let since = last_tag(last, linked, pending);
    let tag = match last {
        Some(last) => since
            .as_ref()
            .and_then(|(_, tag)| renumbered(tag, last.number, new.number)),
        None => Some(format!("v{}", new.number)),
    };

    let mut edits = Vec::new();
    if let (Some(definition), Some(pending), Some(tag)) = (unreleased, pending, &tag) {
        edits.push(Edit::replace(definition.url, pending.url(tag, pending.to)));
    }
    let url = match since.zip(tag) {
        Some(((comparison, from), to)) => Some(comparison.url(&from, &to)),
        None => model.and_then(|(named, definition)| {
            renumbered(file.text(definition.url), named.number, new.number)
        }),
    };
    let Some(url) = url else { return edits };
    if let Some(own) = definition_of(file, new.label) {
        edits.push(Edit::replace(own.url, url));
    } else if let Some((_, previous)) = model {
        edits.push(Edit::insert(
            previous.span.start(),
            format!("[{}]: {url}\n", new.label),
        ));
    } else if let Some(unreleased) = unreleased {
        edits.push(Edit::insert(
            unreleased.span.end(),
            format!("\n[{}]: {url}", new.label),
        ));
    }
    edits
}

/// `text` with `new` for the version `old`, if it has that version.
pub(super) fn renumbered(text: &str, old: &str, new: &str) -> Option<String> {
    let at = text.rfind(old)?;
    Some([&text[..at], new, &text[at + old.len()..]].concat())
}

/// `REPOSITORY/compare/FROM...TO`.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    start: &'a str,
    pub from: &'a str,
    dots: &'a str,
    pub to: &'a str,
}

impl<'a> Comparison<'a> {
    pub fn of(url: &'a str) -> Option<Self> {
        let (start, range) = url.split_once("/compare/")?;
        let dots = ["...", ".."]
            .into_iter()
            .find(|dots| range.contains(dots))?;
        let (from, to) = range.split_once(dots)?;
        Some(Self {
            start,
            from,
            dots,
            to,
        })
    }

    pub fn url(&self, from: &str, to: &str) -> String {
        format!("{}/compare/{from}{}{to}", self.start, self.dots)
    }
}
