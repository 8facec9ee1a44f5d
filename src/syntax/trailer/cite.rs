//! Writes a new reference the way that the file writes its others.

use crate::model::Edit;
use crate::model::{Entry, Form, Reference, Tracker};
use crate::syntax::Draft;
use crate::text::Span;

/// The edits that make `entry` cite pull request `number`, as `model` cites its own.
pub(crate) fn edits(draft: &Draft, entry: &Entry, number: u64, model: Option<&Entry>) -> Vec<Edit> {
    let example = model.and_then(|model| {
        Some((
            model,
            *draft.changelog.cited(model).find(|cited| is_model(cited))?,
        ))
    });
    let (written, definition) = match example {
        Some((_, cited)) => like(draft, &cited, number),
        None => match draft
            .conventions
            .pull_prefix
            .as_ref()
            .filter(|_| draft.conventions.linked != Some(false))
        {
            Some(prefix) => (format!("[#{number}]({prefix}{number})"), None),
            None => (format!("#{number}"), None),
        },
    };
    let placed = match (
        example,
        entry
            .trailer()
            .filter(|trailer| draft.text(trailer.group).starts_with('(')),
    ) {
        (Some((model, cited)), _) if model.lead.is_some_and(|lead| lead.contains(cited.span)) => {
            let separator = if draft.text[cited.span.end()..].starts_with(':') {
                ": "
            } else {
                " "
            };
            let (open, close) = brackets(draft, model.lead.unwrap_or_default(), &cited);
            Edit::insert(
                entry.text.start(),
                format!("{open}{written}{close}{separator}"),
            )
        }
        (_, Some(trailer)) => Edit::insert(trailer.group.start() + 1, format!("{written}, ")),
        _ => {
            let group = example.and_then(|(model, cited)| Some((model.trailer()?.group, cited)));
            let (open, close) =
                group.map_or(("(", ")"), |(group, cited)| brackets(draft, group, &cited));
            let end = match entry.trailer() {
                Some(trailer) if !trailer.group.is_empty() => trailer.group.end(),
                Some(_) => entry.text.end(),
                None => entry.first_paragraph(draft.text).end(),
            };
            Edit::insert(end, format!(" {open}{written}{close}"))
        }
    };
    std::iter::once(placed).chain(definition).collect()
}

pub(crate) fn is_model(cited: &Reference) -> bool {
    cited.tracker == Tracker::Forge && cited.form != Form::Broken
}

/// `cited` with another number, and the definition that it then needs.
fn like(draft: &Draft, cited: &Reference, number: u64) -> (String, Option<Edit>) {
    let old = cited.number.unwrap_or_default().to_string();
    let renumbered = |span: Span| {
        let text = draft.text(span);
        let is_whole = |&(at, _): &(usize, &str)| {
            text[..at].ends_with(['#', '/', '-', '!', '[', ' ', '`', '<'])
                && !text[at + old.len()..]
                    .starts_with(|c: char| c.is_alphanumeric() || c == '/' || c == '-')
        };
        text.rmatch_indices(&old)
            .filter(is_whole)
            .fold(text.to_owned(), |mut new, (at, _)| {
                new.replace_range(at..at + old.len(), &number.to_string());
                new
            })
    };
    let used = cited
        .span
        .enclosing(&draft.changelog.definition_uses, |(used, _)| *used)
        .filter(|_| cited.form == Form::Defined);
    let definition = used.map(|&(_, definition)| (definition.start(), renumbered(definition)));
    let definition = definition.filter(|(_, line)| !draft.text.contains(line.as_str()));
    (
        renumbered(cited.span),
        definition.map(|(at, line)| Edit::insert(at, line + "\n")),
    )
}

/// What stands around the references of `group`.
fn brackets(draft: &Draft, group: Span, cited: &Reference) -> (&'static str, &'static str) {
    match &draft.text[group.start()..cited.span.start()] {
        before if before.starts_with('(') => ("(", ")"),
        "[" => ("[", "]"),
        before if before.ends_with(" in ") => ("in ", ""),
        _ => ("", ""),
    }
}
