//! Adds to, opens and closes the stanzas of a package changelog, as the packagers' own tools do.

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use super::Addition;
use crate::lint::File;
use crate::model::{Edit, Error, Release, Syntax};
use crate::syntax::new_entry::{self, NewEntry};
use crate::syntax::placement;
use crate::text::Span;

const OPENSUSE_RULE_LENGTH: usize = 67;

/// When and by whom something is written. Nothing below the command line reads a clock.
pub(crate) struct Signature {
    pub now: ZonedDateTime,
    /// `Name <address>`, if it is known.
    pub packager: Option<String>,
}

impl Signature {
    fn packager(&self, file: &File) -> Result<&str, Error> {
        let variables = match file.syntax() {
            Syntax::Debian => "DEBFULLNAME and DEBEMAIL",
            _ => "RPM_PACKAGER to `Name <address>`",
        };
        self.packager.as_deref().ok_or_else(|| {
            let error = file
                .document
                .error("the stanza cannot be signed, because the packager is not known");
            error.help(format!(
                "set {variables}, or git's user.name and user.email"
            ))
        })
    }
}

pub(super) fn add(
    file: &File,
    text: &str,
    addition: &Addition,
    signature: &Signature,
) -> Result<Vec<Edit>, Error> {
    let document = file.document;
    if file.changelog.is_generated_from_git {
        return Err(document
            .error("its changelog is generated from git")
            .help("write the entry as the commit message"));
    }
    if file.syntax() == Syntax::RpmQuery || addition.section.is_some() || !addition.sigs.is_empty()
    {
        let cause = match file.syntax() {
            Syntax::RpmQuery => {
                "this is the output of a query; add the entry to the package's spec"
            }
            _ => "a package changelog has no sections and no SIG tags",
        };
        return Err(document.error(cause));
    }
    // A spec expands macros in its changelog too, and `%(…)` would run a shell.
    let text = if file.syntax() == Syntax::Rpm {
        text.replace("%%", "%").replace('%', "%%")
    } else {
        text.to_owned()
    };
    let lines = new_entry::print(
        &file.draft(),
        &NewEntry {
            sign: None,
            text: &text,
            credits: addition.credits(),
            sigs: Vec::new(),
        },
    )
    .lines;

    let newest = file.releases().first();
    let is_asked_for = |newest: &&Release| {
        addition
            .version
            .is_none_or(|version| newest.version.is_some_and(|own| file.text(own) == version))
    };
    if let Some(open) = newest
        .filter(is_asked_for)
        .filter(|newest| is_open(file, newest, signature))
    {
        let last = open.entries().last().map(|entry| entry.span);
        let end = last
            .unwrap_or(open.heading.unwrap_or(open.span))
            .whole_lines(file.text)
            .trim_line_break(file.text)
            .end();
        let gap = if last.is_none() && file.syntax() != Syntax::Rpm {
            "\n\n"
        } else {
            "\n"
        };
        return Ok(vec![Edit::insert(end, format!("{gap}{lines}"))]);
    }
    let stanza = opened(file, addition.version, &lines, signature)?;
    let start = newest.map_or(file.changelog.extent.start(), |newest| {
        above_conditions(file, newest)
    });
    let is_last = newest.is_none() && start == file.text.len();
    let above = if start > 0 && !file.text[..start].ends_with('\n') {
        "\n"
    } else {
        ""
    };
    Ok(vec![Edit::insert(
        start,
        format!(
            "{above}{stanza}{}",
            if is_last {
                "\n"
            } else {
                gap_between_stanzas(file)
            }
        ),
    )])
}

/// Where the newest stanza starts, with any `%if` that it stands under.
fn above_conditions(file: &File, newest: &Release) -> usize {
    let above = file.text(Span::new(
        file.changelog.extent.start(),
        newest.span.start(),
    ));
    let condition = above.lines().find(|line| line.starts_with("%if"));
    condition
        .map_or(newest.span, |line| Span::of(line, file.text))
        .start()
}

/// Debian marks the open stanza. Elsewhere it is one from today, or one that is not committed yet.
fn is_open(file: &File, newest: &Release, signature: &Signature) -> bool {
    if file.syntax() == Syntax::Debian {
        return newest.unreleased;
    }
    let is_from_today = newest.date.and_then(|date| date.civil()) == Some(signature.now.date());
    let heading = file.text(newest.heading.unwrap_or(newest.span));
    let is_uncommitted = || {
        file.workspace
            .at_head(file.document)
            .is_none_or(|old| !old.source.text().contains(heading))
    };
    is_from_today || (file.syntax() == Syntax::Rpm && is_uncommitted())
}

fn gap_between_stanzas(file: &File) -> &'static str {
    let is_tight = file
        .releases()
        .get(1)
        .is_some_and(|second| !file.text[..second.span.start()].ends_with("\n\n"));
    if is_tight && file.syntax() == Syntax::Rpm {
        "\n"
    } else {
        "\n\n"
    }
}

/// A new stanza with `lines`, and with no final line break.
fn opened(
    file: &File,
    version: Option<&str>,
    lines: &str,
    signature: &Signature,
) -> Result<String, Error> {
    let utc = signature.now.with_time_zone(TimeZone::UTC);
    if file.syntax() == Syntax::Opensuse {
        let (rule, date) = (
            "-".repeat(OPENSUSE_RULE_LENGTH),
            utc.strftime("%a %b %e %H:%M:%S UTC %Y"),
        );
        return Ok(format!(
            "{rule}\n{date} - {}\n\n{lines}",
            signature.packager(file)?
        ));
    }
    let version = checked_version(file, version)?;
    let packager = signature.packager(file)?;
    if file.syntax() == Syntax::Rpm {
        // The header of the last stanza shows whether a hyphen stands before the version.
        let last = file
            .releases()
            .first()
            .and_then(|last| Some(Span::new(last.author?.end(), last.version?.start())));
        let joiner = if last.is_none_or(|gap| file.text(gap).contains('-')) {
            " - "
        } else {
            " "
        };
        return Ok(format!(
            "* {} {}{joiner}{version}\n{lines}",
            utc.strftime("%a %b %d %Y"),
            packager.replace('%', "%%")
        ));
    }
    let name = file.releases().first().and_then(|last| last.package);
    let name = name.ok_or_else(|| {
        file.document
            .error("has no stanza to take the package's name from")
            .help("start it with `dch --create`")
    })?;
    Ok(format!(
        "{} ({version}) UNRELEASED; urgency=medium\n\n{lines}\n\n{}",
        file.text(name),
        footer(packager, &signature.now)
    ))
}

fn checked_version<'v>(file: &File, version: Option<&'v str>) -> Result<&'v str, Error> {
    let document = file.document;
    let version = version.ok_or_else(|| {
        document
            .error("has no open stanza")
            .help("open one with `--version`, as in `--version 1.2.0-1`")
    })?;
    let is_part = |c: char| c.is_ascii_alphanumeric() || ".-+~:^_".contains(c);
    if !version.starts_with(|c: char| c.is_ascii_digit()) || !version.chars().all(is_part) {
        return Err(Error::new(format!("`{version}` is not a package version")));
    }
    match file
        .releases()
        .iter()
        .find(|other| other.version.is_some_and(|own| file.text(own) == version))
    {
        Some(other) => Err(document.error_at(
            other.span,
            format!("there is already a release `{version}`"),
        )),
        None => Ok(version),
    }
}

fn footer(packager: &str, time: &ZonedDateTime) -> String {
    format!(
        " -- {packager}  {}",
        time.strftime("%a, %d %b %Y %H:%M:%S %z")
    )
}

/// Closes a Debian stanza as `dch --release` does: its distribution, its signature and its date.
pub(super) fn close(
    file: &File,
    open: &Release,
    version: &str,
    date: Option<jiff::civil::Date>,
    signature: &Signature,
) -> Result<Vec<Edit>, Error> {
    let document = file.document;
    let (Some(upload), Some(own_version), Some(author)) = (open.upload, open.version, open.author)
    else {
        return Err(document
            .error_at(open.span, "the stanza is malformed")
            .help("`changelint check` says how"));
    };
    let last = file
        .releases()
        .iter()
        .filter(|release| !release.unreleased)
        .find_map(|last| last.upload);
    let time = match date {
        Some(date) => signature
            .now
            .with()
            .date(date)
            .build()
            .map_err(Error::new)?,
        None => signature.now.clone(),
    };
    let packager = signature.packager.as_deref().unwrap_or(file.text(author));
    let line = Span::new(
        author.whole_lines(file.text).start(),
        placement::end_of_content(&file.draft(), open.span),
    );
    Ok(vec![
        Edit::replace(own_version, version),
        Edit::replace(
            upload.distributions,
            last.map_or("unstable", |last| file.text(last.distributions)),
        ),
        Edit::replace(line, footer(packager, &time)),
    ])
}
