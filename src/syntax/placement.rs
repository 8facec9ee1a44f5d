//! Where a new entry goes in a changelog with headings, and the headings that it needs there.

use super::Draft;
use crate::model::{Edit, Entry, Parsed, Release, Role, Section, commonest};
use crate::text::{Span, plain};

/// Recent releases show how the file is written now. This many are taken as models.
pub(crate) const MODEL_RELEASES: usize = 10;

pub(crate) struct Target<'a> {
    /// `None` if the file has no unreleased release yet.
    pub release: Option<&'a Release>,
    /// The title of the section, or `None` for an entry straight under the release's heading.
    pub section: Option<&'a str>,
}

/// The unreleased release that follows on from `shipped`.
pub(crate) fn unreleased_beside<'a>(parsed: Parsed<'a>, shipped: &Release) -> Option<&'a Release> {
    let package = |release: &Release| release.package.map(|name| &parsed.text[name]);
    let mut open = parsed
        .changelog
        .releases
        .iter()
        .filter(|release| release.unreleased && release.span != shipped.span);
    open.find(|release| package(release).is_none() || package(release) == package(shipped))
}

/// The edit that adds `lines`, which are whole entries with no final line break.
pub(crate) fn insert(draft: &Draft, target: &Target, lines: &str) -> Option<Edit> {
    let Some(release) = target.release else {
        return start_release(draft, target.section, lines);
    };
    if let Some(section) = find_section(draft, release, target.section) {
        return Some(append(draft, section, lines));
    }
    let (after, block) = match target.section {
        Some(title) => (
            place_for_section(draft, release, title),
            with_heading(draft, title, lines),
        ),
        None => (end_of_introduction(draft, release), lines.to_owned()),
    };
    let follows_heading = release
        .heading
        .is_some_and(|heading| heading.end() >= after);
    let gap = if follows_heading {
        gap_under_release(draft)
    } else {
        "\n\n"
    };
    Some(insert_after(draft, after, gap, &block))
}

/// The section of `release` with this title, or with none. One of changes goes before a namesake,
/// such as the `Added` of a list of dependencies.
pub(crate) fn find_section<'a>(
    draft: &Draft,
    release: &'a Release,
    title: Option<&str>,
) -> Option<&'a Section> {
    let wanted = title.map(plain);
    let title_of = |section: &Section| section.title.map(|title| plain(draft.text(title)));
    let namesakes = release
        .sections
        .iter()
        .filter(|section| title_of(section) == wanted);
    namesakes.min_by_key(|section| section.role != Role::Kind)
}

fn append(draft: &Draft, section: &Section, lines: &str) -> Edit {
    let Some(last) = section.entries.last() else {
        let end = end_of_content(draft, section.span);
        let is_bare = end <= section.body.start();
        return insert_after(
            draft,
            end,
            if is_bare {
                gap_under_section(draft)
            } else {
                "\n\n"
            },
            lines,
        );
    };
    let end = last
        .span
        .whole_lines(draft.text)
        .trim_line_break(draft.text)
        .end();
    Edit::insert(
        end,
        format!("{}{lines}", gap_between_entries(draft, &section.entries)),
    )
}

/// Puts a block after the line that `offset` is on, and keeps it apart from what follows.
fn insert_after(draft: &Draft, offset: usize, gap: &str, block: &str) -> Edit {
    let end = Span::at(offset)
        .whole_lines(draft.text)
        .trim_line_break(draft.text)
        .end();
    let rest = &draft.text[end..];
    let runs_on = !rest.trim_start().is_empty() && !rest.starts_with("\n\n");
    Edit::insert(
        end,
        format!("{gap}{block}{}", if runs_on { "\n" } else { "" }),
    )
}

fn start_release(draft: &Draft, section: Option<&str>, lines: &str) -> Option<Edit> {
    let body = section.map_or_else(
        || lines.to_owned(),
        |title| with_heading(draft, title, lines),
    );
    let block = format!(
        "{}{}{body}",
        unreleased_heading(draft),
        gap_under_release(draft)
    );
    let newest = draft
        .changelog
        .releases
        .iter()
        .find(|release| release.heading.is_some());
    let Some(newest) = newest else {
        let end = end_of_content(draft, draft.changelog.extent);
        return Some(Edit::insert(
            end,
            if end == 0 {
                block
            } else {
                format!("\n\n{block}")
            },
        ));
    };
    Some(Edit::insert(
        start_with_anchor(draft, newest),
        block + "\n\n",
    ))
}

/// Where a release starts, with any HTML anchor or link target on the line above its heading.
pub(crate) fn start_with_anchor(draft: &Draft, release: &Release) -> usize {
    let above = draft.text[..release.span.start()].trim_end();
    let line = above.rsplit('\n').next().unwrap_or_default();
    let is_anchor = line.starts_with("<a ") || line.starts_with(".. _v");
    if is_anchor {
        above.len() - line.len()
    } else {
        release.span.start()
    }
}

/// `Unreleased`, at the level of the file's releases and in their brackets.
pub(crate) fn unreleased_heading(draft: &Draft) -> String {
    let newest = draft
        .changelog
        .releases
        .iter()
        .find(|release| release.heading.is_some());
    let is_defined = draft
        .changelog
        .definitions
        .iter()
        .any(|one| draft.text(one.label).eq_ignore_ascii_case("unreleased"));
    let title = if is_defined {
        "[Unreleased]"
    } else {
        "Unreleased"
    };
    match newest.and_then(|release| release.heading) {
        Some(model) => heading_like(draft, model, title),
        None => format!("## {title}"),
    }
}

/// The heading `model` with another title, and an underline to match.
pub(crate) fn heading_like(draft: &Draft, model: Span, title: &str) -> String {
    let old = model
        .enclosing(&draft.changelog.headings, |heading| heading.span)
        .map_or(model, |heading| heading.title);
    retitled(draft, model, old, title)
}

fn retitled(draft: &Draft, model: Span, old: Span, title: &str) -> String {
    let old_length = draft.text(old).chars().count();
    let lines = model.lines(draft.text).map(|line| {
        if line.contains(old) {
            return [
                &draft.text[line.start()..old.start()],
                title,
                &draft.text[old.end()..line.end()],
            ]
            .concat();
        }
        let rule = draft.text(line).trim_end();
        let length = title.chars().count();
        // A rule that was longer than its title is of a fixed length, and stays so if it can.
        let is_fixed =
            rule.len() != old_length && (rule.len() >= length || rule.len() < old_length);
        if is_fixed {
            rule.to_owned()
        } else {
            rule.chars().take(1).cycle().take(length).collect()
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn recent_releases<'a>(draft: &Draft<'a>) -> impl Iterator<Item = &'a Release> + use<'a> {
    let with_entries = draft
        .changelog
        .releases
        .iter()
        .filter(|release| release.entries().next().is_some());
    with_entries.take(MODEL_RELEASES)
}

fn with_heading(draft: &Draft, title: &str, lines: &str) -> String {
    let sections = || {
        draft
            .changelog
            .sections()
            .filter_map(|section| Some((section, section.title?)))
    };
    let of_title = sections().find(|(_, own)| draft.text(*own) == title);
    let model = of_title.or_else(|| sections().find(|(section, _)| section.role == Role::Kind));
    let heading = match model {
        Some((section, own)) => {
            let lines = Span::new(section.span.start(), section.body.start()).trim(draft.text);
            retitled(draft, lines, own, title)
        }
        None => {
            let newest = draft
                .changelog
                .releases
                .iter()
                .find_map(|release| release.heading);
            let heading =
                newest.and_then(|span| span.enclosing(&draft.changelog.headings, |one| one.span));
            format!(
                "{} {title}",
                "#".repeat(heading.map_or(3, |heading| usize::from(heading.level) + 1))
            )
        }
    };
    format!("{heading}{}{lines}", gap_under_section(draft))
}

/// The offset after which a new section goes, so that the sections are in their usual order.
fn place_for_section(draft: &Draft, release: &Release, title: &str) -> usize {
    let of_changes = release
        .sections
        .iter()
        .filter(|section| section.role == Role::Kind);
    let parent = of_changes.clone().next().and_then(|first| first.parent);
    let siblings = release
        .sections
        .iter()
        .filter(|section| section.parent == parent);
    let mut titled = siblings.filter_map(|section| Some((section, draft.text(section.title?))));
    let next = titled.find(|(_, other)| comes_before(draft, title, other));
    let end_of_parent = parent
        .map_or(release.span, |at| release.sections[at].body)
        .end();
    let end = next.map_or(end_of_parent, |(section, _)| section.span.start());
    end_of_content(draft, Span::new(release.span.start(), end))
}

/// Whether the file's releases mostly have `title` above `other`. With no release that has both,
/// the order of Keep a Changelog decides.
fn comes_before(draft: &Draft, title: &str, other: &str) -> bool {
    let votes = draft.changelog.releases.iter().filter_map(|release| {
        let position = |wanted: &str| {
            release
                .sections
                .iter()
                .position(|section| section.title.is_some_and(|own| draft.text(own) == wanted))
        };
        Some(position(title)? < position(other)?)
    });
    let rank = |title: &str| {
        crate::model::KEEP_A_CHANGELOG
            .iter()
            .position(|known| *known == title)
    };
    let by_standard = || {
        rank(title)
            .zip(rank(other))
            .is_some_and(|(own, others)| own < others)
    };
    commonest(votes.take(MODEL_RELEASES)).unwrap_or_else(by_standard)
}

fn end_of_introduction(draft: &Draft, release: &Release) -> usize {
    let end = release
        .sections
        .first()
        .map_or(release.span.end(), |first| first.span.start());
    end_of_content(draft, Span::new(release.span.start(), end))
}

/// The end of the last thing in `span` that is shown. Link definitions, anchors, rules and
/// comments after it belong to the file or to what follows.
pub(crate) fn end_of_content(draft: &Draft, span: Span) -> usize {
    let mut end = span.trim(draft.text).end();
    loop {
        let line = Span::at(end).whole_lines(draft.text).trim(draft.text);
        let is_definition = line
            .enclosing(&draft.changelog.definitions, |one| one.span)
            .is_some();
        let is_heading = line
            .enclosing(&draft.changelog.headings, |one| one.span)
            .is_some();
        let is_aside = ["<!--", "<a ", ".. _", "---"]
            .iter()
            .any(|start| draft.text(line).starts_with(start));
        let is_shown =
            is_heading || draft.changelog.entry_at(line).is_some() || !(is_definition || is_aside);
        if is_shown || line.start() <= span.start() {
            return end;
        }
        end = Span::new(span.start(), line.start()).trim(draft.text).end();
    }
}

/// One line break, or two if that is what the gaps mostly have.
fn usual_gap(draft: &Draft, gaps: impl Iterator<Item = Span>) -> Option<&'static str> {
    let is_spaced = commonest(gaps.map(|gap| draft.text(gap).matches('\n').count() > 1))?;
    Some(if is_spaced { "\n\n" } else { "\n" })
}

/// The blanks after `offset`.
fn blanks_after(draft: &Draft, offset: usize) -> Span {
    Span::new(
        offset,
        draft.text.len() - draft.text[offset..].trim_start().len(),
    )
}

pub(crate) fn gap_under_release(draft: &Draft) -> &'static str {
    let headings = recent_releases(draft).filter_map(|release| release.heading);
    usual_gap(
        draft,
        headings.map(|heading| blanks_after(draft, heading.end())),
    )
    .unwrap_or("\n\n")
}

fn gap_under_section(draft: &Draft) -> &'static str {
    let sections = recent_releases(draft).flat_map(|release| &release.sections);
    let filled = sections.filter(|section| section.title.is_some() && !section.entries.is_empty());
    let gaps = filled.map(|section| blanks_after(draft, section.body.start().saturating_sub(1)));
    usual_gap(draft, gaps).unwrap_or("\n\n")
}

pub(crate) fn gap_between_entries(draft: &Draft, own: &[Entry]) -> &'static str {
    let gaps = |entries: &[Entry]| {
        let pairs = entries
            .windows(2)
            .filter(|pair| pair[0].list == pair[1].list);
        pairs
            .map(|pair| Span::new(pair[0].span.end(), pair[1].span.start()))
            .collect::<Vec<_>>()
    };
    let elsewhere = || {
        recent_releases(draft)
            .flat_map(|release| &release.sections)
            .flat_map(|section| gaps(&section.entries))
    };
    usual_gap(draft, gaps(own).into_iter())
        .or_else(|| usual_gap(draft, elsewhere()))
        .unwrap_or("\n")
}
