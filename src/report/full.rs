//! The `full` format: each finding over an excerpt of its line.
//!
//! miette finds a line by scanning from the start of its source and counts columns in bytes, so it
//! is handed a clipped excerpt with our own position.

use std::fmt;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity,
    SourceCode, SourceSpan, SpanContents,
};
use rayon::prelude::*;

use super::{Checked, defuse, findings};
use crate::model::Safety;
use crate::model::{Diagnostic, Finding, Level};
use crate::text::{Position, Source, Span};

/// The most bytes shown of a finding, and of its line on each side.
const SHOWN: usize = 64;
const AROUND: usize = 24;

pub(super) fn render(files: &[Checked], color: bool) -> String {
    let render = |(file, found): (&Checked, &Diagnostic)| {
        one(
            &file.path,
            &file.source,
            Some(&found.rule),
            found.level,
            &found.finding,
            color,
        ) + "\n"
    };
    // One file is checked without threads, and starting them is not worth it here either.
    match files {
        [] | [_] => findings(files).map(render).collect(),
        _ => findings(files)
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(render)
            .collect(),
    }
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
    let related = finding
        .related
        .iter()
        .map(|(span, label)| format!("{label} is on line {}", source.line(span.start())));
    let fix = finding.fix.as_ref().map(|fix| {
        if fix.safety == Safety::Safe {
            "--fix"
        } else {
            "--fix --unsafe-fixes"
        }
    });
    let help: Vec<String> = related
        .chain(finding.help.clone())
        .map(|line| defuse::line(&line))
        .collect();
    let help = [
        help.join("; "),
        fix.map(|flags| format!("(fixed by {flags})"))
            .unwrap_or_default(),
    ]
    .join(" ");
    let report = Report {
        title: defuse::line(&format!(
            "{}{}: {}",
            level.name(),
            rule.map(|rule| format!("[{rule}]")).unwrap_or_default(),
            finding.message
        )),
        level,
        help: help.trim(),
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
        let whole_end = span.end().min(line.end());
        let end = text.floor_char_boundary(whole_end.min(span.start() + SHOWN));
        // What a short finding leaves of the width goes to the text around it.
        let around = AROUND + (SHOWN - (end - span.start())) / 2;
        let from = text.ceil_char_boundary(span.start().saturating_sub(around).max(line.start()));
        let to = text.floor_char_boundary((end + around).min(line.end()));
        let ellipsis = |is_clipped| if is_clipped { "…" } else { "" };
        let before = format!(
            "{}{}",
            ellipsis(from > line.start()),
            defuse::line(&text[from..span.start()])
        );
        let (shown, after) = if end < whole_end {
            (&text[span.start()..to.min(whole_end)], to.min(whole_end))
        } else {
            (&text[span.start()..end], end)
        };
        let shown = defuse::line(shown);
        Self {
            path,
            label: (before.len(), shown.len()).into(),
            text: format!(
                "{before}{shown}{}{} ",
                defuse::line(&text[after..to]),
                ellipsis(to < line.end())
            ),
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
