//! Turns the unreleased entries into a release.

use super::heading::{self, Day};
use super::links::{self, Named};
use super::open_release;
use super::stanza::{self, Signature};
use crate::analysis::change::{Change, Origin};
use crate::analysis::{anchor, sentence};
use crate::document::Document;
use crate::engine::{Check, Linter};
use crate::lint::{File, Shipping};
use crate::model::{Edit, Entry, EntryKind, Error, Release, Safety, Section};
use crate::syntax::placement;
use crate::text::Span;

pub(crate) fn release(
    linter: &Linter,
    before: &Document,
    version: &str,
    date: Option<jiff::civil::Date>,
    signature: &Signature,
) -> Result<Document, Error> {
    before.refuse_conflict()?;
    let file = File::new(before, None, &linter.workspace);
    let number = version.trim_start_matches(['v', 'V']);
    let is_part = |c: char| c.is_ascii_alphanumeric() || ".-+~:_".contains(c);
    if !number.starts_with(|c: char| c.is_ascii_digit()) || !number.chars().all(is_part) {
        return Err(
            Error::new(format!("`{version}` is not a version")).help("give one such as `1.2.0`")
        );
    }
    let open = releasable(&file, number)?;
    let edits = if before.syntax().is_package() {
        stanza::close(&file, open, version, date, signature)?
    } else {
        let day = Day {
            date: date.unwrap_or(signature.now.date()),
            is_given: date.is_some(),
        };
        under_heading(&file, open, version, day)
    };
    let after = before.apply(Edit::joined(edits))?;
    check_that_all_are_released(before, open, &after, number)?;
    with_fresh_contents(linter, before, after)
}

fn releasable<'a>(file: &File<'a>, number: &str) -> Result<&'a Release, Error> {
    let document = file.document;
    let open = open_release(file).filter(|open| open.heading.is_some());
    let is_namesake = |other: &&Release| {
        other.number(file.text) == Some(number) && open.is_none_or(|open| open.span != other.span)
    };
    if let Some(existing) = file.releases().iter().find(is_namesake) {
        return Err(document.error_at(
            existing.span,
            format!("there is already a release `{number}`"),
        ));
    }
    let help = if file.syntax().is_package() {
        "`changelint add --version` opens a stanza; only a Debian one has to be closed"
    } else {
        "`changelint add` writes an entry"
    };
    let has_entries = |open: &&Release| open.entries().any(|entry| !is_placeholder(file, entry));
    open.filter(has_entries).ok_or_else(|| {
        document
            .error("has no unreleased entries to release")
            .help(help)
    })
}

fn is_placeholder(file: &File, entry: &Entry) -> bool {
    entry.trailers.is_empty() && sentence::is_placeholder(file.text, entry)
}

fn under_heading(file: &File, open: &Release, version: &str, day: Day) -> Vec<Edit> {
    let draft = file.draft();
    let is_out = |release: &&Release| {
        !release.unreleased && release.span != open.span && release.version.is_some()
    };
    let released: Vec<&Release> = file.releases().iter().filter(is_out).collect();
    let last = released.first().and_then(|last| Named::of(file, last));
    let number = version.trim_start_matches(['v', 'V']);
    // The file's own releases decide whether a version has its `v`.
    let label = last.map_or(version.to_owned(), |last| {
        last.label.replace(last.number, number)
    });
    let new = Named {
        label: &label,
        number,
    };

    let own_heading = open.heading.unwrap_or(open.span);
    let title = heading::title(file, &released, new, day);
    let mut lines = placement::heading_like(&draft, own_heading, &title);
    let keeps_heading = keeps_unreleased(file, open, &released);
    if keeps_heading {
        lines = format!("{}\n\n{lines}", file.text(own_heading));
    }
    let mut replaced = own_heading;
    if let Some(date_line) = heading::date_line(file, &released, day) {
        lines = format!("{lines}\n\n{date_line}");
        replaced = replaced.to(status_line(file, open).unwrap_or(own_heading));
    }
    let mut edits = vec![Edit::replace(replaced, lines)];
    edits.extend(Edit::delete_each(file.text, leftovers(file, open)));
    edits.extend(links::for_release(file, new, &released));
    edits.extend(contents_line(file, open, &title, keeps_heading));
    edits
}

/// The word `Unreleased` on a line of its own under the heading, where the date is going to be.
fn status_line(file: &File, open: &Release) -> Option<Span> {
    let first = open.body.trim(file.text).lines(file.text).next()?;
    (crate::text::plain(file.text(first)) == "unreleased").then_some(first)
}

/// Whether an empty unreleased heading stays. The changelog of the last tag shows the habit.
fn keeps_unreleased(file: &File, open: &Release, released: &[&Release]) -> bool {
    // The next version is not ours to guess.
    let names_version = open
        .version
        .is_some_and(|version| file.text(version).contains(|c: char| c.is_ascii_digit()));
    if names_version {
        return false;
    }
    let Some(Shipping::Tagged(tag)) = released.first().map(|last| file.shipping(last)) else {
        return true;
    };
    let is_linked = file
        .changelog
        .definitions
        .iter()
        .any(|one| file.text(one.label).eq_ignore_ascii_case("unreleased"));
    let had_one = |tagged: std::rc::Rc<crate::lint::Witness>| {
        tagged
            .parsed()
            .changelog
            .releases
            .iter()
            .any(|release| release.unreleased)
    };
    is_linked || file.at_tag(tag).is_none_or(had_one)
}

/// The placeholders of a release, and its sections that have nothing else.
fn leftovers(file: &File, open: &Release) -> Vec<Span> {
    let is_unfilled = |section: &Section| {
        let own = open
            .sections
            .iter()
            .filter(|other| section.body.contains(other.span) || other.span == section.span);
        own.clone().all(|one| {
            let end = placement::end_of_content(&file.draft(), one.span);
            let last_placeholder = one
                .entries
                .last()
                .filter(|_| one.entries.iter().all(|entry| is_placeholder(file, entry)));
            let first = one.entries.first().map_or(end, |entry| entry.span.start());
            let has_prose = !file
                .text(Span::new(one.body.start(), first))
                .trim()
                .is_empty();
            !has_prose
                && (one.entries.is_empty()
                    || last_placeholder.is_some_and(|last| last.span.end() == end))
        })
    };
    let mut spans = Vec::new();
    for section in &open.sections {
        if section.title.is_some() && is_unfilled(section) {
            spans.push(Span::new(
                section.span.start(),
                placement::end_of_content(&file.draft(), section.span),
            ));
        } else {
            spans.extend(
                section
                    .entries
                    .iter()
                    .filter(|entry| is_placeholder(file, entry))
                    .map(|entry| entry.span),
            );
        }
    }
    spans
}

/// The release's line in a table of contents that is kept by hand.
fn contents_line(file: &File, open: &Release, title: &str, keeps_heading: bool) -> Option<Edit> {
    let anchors = anchor::all(file.text, file.changelog);
    let releases = file
        .releases()
        .iter()
        .filter(|release| release.span >= open.span);
    let table = file
        .entries()
        .filter(|entry| entry.kind == EntryKind::Contents);
    let lines: Vec<Span> = table
        .flat_map(|entry| entry.span.whole_lines(file.text).lines(file.text))
        .collect();
    let (release, line) = releases.take(2).find_map(|release| {
        let own = anchors
            .iter()
            .find(|anchor| Some(anchor.heading.span) == release.heading)?;
        let link = format!("](#{})", own.github);
        Some((
            release,
            *lines
                .iter()
                .find(|line| file.text(**line).contains(&link))?,
        ))
    })?;
    let (bullet, _) = file.text(line).split_once('[')?;
    let (label, name) = anchor::of_title(title, &Default::default());
    let written = format!("{bullet}[{label}](#{name})");
    Some(match (release.span == open.span, keeps_heading) {
        (true, true) => Edit::insert(line.end(), format!("\n{written}")),
        (true, false) => Edit::replace(line, written),
        (false, _) => Edit::insert(line.start(), written + "\n"),
    })
}

/// Writes a generated table of contents afresh, if the change has made it stale.
pub(super) fn with_fresh_contents(
    linter: &Linter,
    before: &Document,
    after: Document,
) -> Result<Document, Error> {
    if after.changelog.contents.is_none() {
        return Ok(after);
    }
    let check = Check::new(linter, &after)
        .against(Some(before))
        .only("stale-contents");
    let (rewritten, _) = check.fix(Safety::Safe)?;
    Ok(rewritten.document.unwrap_or(after))
}

/// Each entry of `open` is in the new release, and every other is where it was.
fn check_that_all_are_released(
    before: &Document,
    open: &Release,
    after: &Document,
    number: &str,
) -> Result<(), Error> {
    let (old, new) = (before.parsed(), after.parsed());
    let change = Change::between(old, new);
    let is_in_place = |placed: &crate::model::Placed| match change.origin(placed.entry) {
        _ if placed.entry.kind == EntryKind::Contents => true,
        Origin::Kept(was) if was.release.span == open.span => {
            !placed.release.unreleased && placed.release.number(new.text) == Some(number)
        }
        Origin::Kept(was) => old.release_name(was.release) == new.release_name(placed.release),
        _ => false,
    };
    let may_go = |entry: &Entry| {
        entry.kind == EntryKind::Contents || sentence::is_placeholder(old.text, entry)
    };
    if new.placed().iter().all(is_in_place) && change.dropped.iter().all(|was| may_go(was.entry)) {
        return Ok(());
    }
    Err(before.error(format!(
        "left unchanged, because the new heading would not be read as the release `{number}`"
    )))
}
