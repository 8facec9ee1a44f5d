//! The `full` format: each finding over an excerpt of its line.
//!
//! miette finds a line by scanning from the start of its source and counts columns in bytes, so it
//! is handed a clipped excerpt with our own position.

use std::fmt;
use std::io::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity,
    SourceCode, SourceSpan, SpanContents,
};
use rayon::prelude::*;

use super::{Checked, defuse, findings};
use crate::model::{Diagnostic, Finding, Level, Safety};
use crate::text::{Position, Source, Span};

/// The most bytes shown of a finding, and of its line on each side.
const SHOWN: usize = 64;
const AROUND: usize = 24;
/// How many findings are drawn side by side, and so are in memory at once.
const BATCH: usize = 4096;

pub(super) fn write(out: &mut dyn Write, files: &[Checked], color: bool) -> io::Result<()> {
    let draw = |&(file, found): &(&Checked, &Diagnostic)| {
        let (rule, finding) = (Some(&*found.rule), &found.finding);
        one(&file.path, &file.source, rule, found.level, finding, color)
    };
    let all: Vec<_> = findings(files).collect();
    for batch in all.chunks(BATCH) {
        // One file is checked without threads, and starting them is not worth it here either.
        let drawn: Vec<String> = match files {
            [_] => batch.iter().map(draw).collect(),
            _ => batch.par_iter().map(draw).collect(),
        };
        for finding in drawn {
            writeln!(out, "{finding}")?;
        }
    }
    Ok(())
}

/// One finding, or one mistake in the settings.
pub(crate) fn one(
    path: &str,
    source: &Source,
    rule: Option<&str>,
    level: Level,
    finding: &Finding,
    color: bool,
) -> String {
    let rule = rule.map(|rule| format!("[{rule}]")).unwrap_or_default();
    let report = Report {
        title: defuse::line(&format!("{}{rule}: {}", level.name(), finding.message)),
        level,
        help: &help(source, finding),
        excerpt: Excerpt::of(defuse::line(path), source, finding.span),
    };
    let theme = if color {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_context_lines(0)
        .with_wrap_lines(false)
        .with_links(false);
    let mut printed = String::new();
    // Writing to a string cannot fail, and the excerpt always holds its label.
    _ = handler.render_report(&mut printed, &report);
    defuse::commands(&printed)
}

/// The related lines, the advice, and the flags that apply the fix.
fn help(source: &Source, finding: &Finding) -> String {
    let mut parts = Vec::new();
    for (span, label) in &finding.related {
        let line = source.line(span.start());
        parts.push(defuse::line(&format!("{label} is on line {line}")));
    }
    parts.extend(finding.help.as_deref().map(defuse::line));
    let advice = parts.join("; ");
    let flags = match finding.fix.as_ref().map(|fix| fix.safety) {
        Some(Safety::Safe) => "--fix",
        Some(Safety::Unsafe) => "--fix --unsafe-fixes",
        None => return advice,
    };
    if advice.is_empty() {
        return format!("{flags} can fix this");
    }
    format!("{advice} (fixed by {flags})")
}

#[derive(Debug)]
struct Report<'a> {
    title: String,
    level: Level,
    help: &'a str,
    excerpt: Excerpt,
}

#[derive(Debug)]
struct Excerpt {
    path: String,
    text: String,
    label: SourceSpan,
    position: Position,
}

impl Excerpt {
    fn of(path: String, source: &Source, span: Span) -> Self {
        let (text, line) = (source.text(), source.line_span(span.start()));
        let (start, end) = (span.start(), span.end().min(line.end()));
        let clipped_end = text.floor_char_boundary(end.min(start + SHOWN));
        // What a short finding leaves of the width goes to the text around it.
        let around = AROUND + (SHOWN - (clipped_end - start)) / 2;
        let from = text.ceil_char_boundary(start.saturating_sub(around).max(line.start()));
        let to = text.floor_char_boundary((clipped_end + around).min(line.end()));
        let end = end.min(to);

        let ellipsis = |is_clipped| if is_clipped { "…" } else { "" };
        let before = ellipsis(from > line.start()).to_owned() + &defuse::line(&text[from..start]);
        let shown = defuse::line(&text[start..end]);
        let after = defuse::line(&text[end..to]) + ellipsis(to < line.end());
        Self {
            path,
            label: (before.len(), shown.len()).into(),
            text: format!("{before}{shown}{after} "),
            position: source.position(span.start()),
        }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (Position { line, column }, whole) = (self.position, (0, self.text.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(
            self.path.clone(),
            self.text.as_bytes(),
            whole,
            line - 1,
            column - 1,
            1,
        )))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn severity(&self) -> Option<Severity> {
        Some(if self.level == Level::Error {
            Severity::Error
        } else {
            Severity::Warning
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        (!self.help.is_empty()).then(|| Box::new(self.help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(
            self.excerpt.label,
        ))))
    }
}
