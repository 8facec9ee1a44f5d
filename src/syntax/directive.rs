//! Comments addressed to changelint: `<!-- changelint: off typo -->`, or `# changelint: off typo`.

use memchr::memmem;

use crate::model::{Changelog, Directive};
use crate::text::Span;

const NAME: &str = "changelint";

pub(super) fn all(text: &str, changelog: &Changelog) -> Vec<Directive> {
    memmem::find_iter(text.as_bytes(), NAME)
        .filter_map(|at| directive(text, changelog, at))
        .collect()
}

fn directive(text: &str, changelog: &Changelog, at: usize) -> Option<Directive> {
    let super::Comment { open, close } = changelog.syntax.grammar().comment();
    let start = text[..at].trim_end_matches(' ').strip_suffix(open)?.len();
    let rest = &text[at + NAME.len()..];
    // Without its colon, a comment is only taken for a directive if it reads like another linter's.
    let is_attempt = ["-", " ignore", " off", " on -", " disable", " enable"]
        .iter()
        .any(|start| rest.starts_with(start));
    let rest = rest.strip_prefix(':').or(is_attempt.then_some(rest))?;
    let rest = &rest[..rest.find(['\n', '<']).unwrap_or(rest.len())];
    let arguments = if close.is_empty() {
        rest
    } else {
        rest.split_once(close)?.0
    };
    let span = Span::new(start, Span::of(arguments, text).end() + close.len());

    let block = span.enclosing(&changelog.verbatim, |block| *block);
    let in_code = span
        .enclosing(&changelog.code, |code| *code)
        .is_some_and(|code| code.contains(span));
    if in_code || block.is_some_and(|&block| !text[block].trim_start().starts_with(open)) {
        return None;
    }
    // What follows ` -- ` is the writer's reason.
    let arguments = arguments.split(" -- ").next()?;
    let mut words = arguments
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(|word| Span::of(word, text));
    Some(Directive {
        span,
        verb: words.next().unwrap_or(span),
        rules: words.collect(),
    })
}
