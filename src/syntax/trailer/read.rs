//! The trailer grammar: which of an entry's references and authors are its own.

use super::tag;
use crate::model::{Changelog, Entry, Form, LineKind, Syntax, Tracker, Trailer, TrailerFault};
use crate::syntax::scan::Scanner;
use crate::text::Span;
use crate::text::{List, words};

/// Words that may stand among citations, as in "thanks @a" or "closes #52".
static JOINERS: List = List::new(include_str!("../../../data/trailer-words.txt"));

#[derive(Clone, Copy)]
struct Cited {
    span: Span,
    is_author: bool,
    /// It could stand in a `(references, authors)` list.
    is_listable: bool,
    form: Form,
}

/// Scans `entry`, which has its span, bullet and lines, and fills in its text and trailers.
pub(crate) fn read(scanner: &mut Scanner, entry: &mut Entry) {
    let text = scanner.text;
    let content = Span::new(entry.bullet.marker.end(), entry.span.end()).trim(text);
    let marks = (
        scanner.changelog.prose.len(),
        scanner.changelog.references.len(),
        scanner.changelog.authors.len(),
    );
    scanner.read(content);
    if let Some(last) = entry
        .lines
        .last()
        .filter(|line| matches!(line.kind, LineKind::BlockRest | LineKind::BlockStart))
        && let Some(at) = text[last.span].find(" ([#")
        && scanner
            .changelog
            .references
            .last()
            .is_none_or(|cited| cited.span.end() <= last.span.start())
    {
        // A generator puts the trailer on the note's last line, whatever that is.
        scanner.plain(Span::new(last.span.start() + at, content.end()));
    }
    let cited = citations(scanner.changelog, marks.1, marks.2);
    if cited.is_empty()
        && entry.lines.is_empty()
        && !text[content]
            .trim_end_matches(['.', '…'])
            .ends_with([']', '>'])
    {
        (entry.text, entry.rest) = (content, Span::at(content.end()));
        return;
    }

    let ends = block_ends(text, entry, content);
    let mut trailers = Vec::with_capacity(1);
    for (index, &block) in ends.iter().enumerate() {
        let found = ending(text, block, block.select(&cited, |cited| cited.span));
        trailers.extend(found.map(|trailer| (index, trailer)));
    }
    // The first paragraph's trailer is the entry's, unless the last block has a fuller one.
    let rank = |(index, trailer): &(usize, Trailer)| {
        (
            trailer.signed,
            trailer.tag.is_some(),
            *index == 0,
            *index + 1 == ends.len(),
        )
    };
    if let Some(own) = (0..trailers.len()).max_by_key(|&at| rank(&trailers[at])) {
        trailers[..=own].rotate_right(1);
    }
    entry.trailers = trailers.into_iter().map(|(_, trailer)| trailer).collect();

    let text_end = entry
        .trailer()
        .map_or(content.end(), |trailer| trailer.span.start());
    entry.lead = leading(text, Span::new(content.start(), text_end), &cited);
    entry.text = Span::new(entry.lead.map_or(content.start(), Span::end), text_end).trim(text);
    entry.rest = Span::new(
        entry
            .trailer()
            .map_or(content.end(), |trailer| trailer.span.end()),
        content.end(),
    );
    if !text[entry.rest].contains(char::is_alphanumeric)
        || text[entry.rest].trim_start().starts_with("<!-- changelint")
    {
        entry.rest = Span::at(content.end());
    }
    take_trailers_out_of_prose(&mut scanner.changelog.prose, marks.0, entry);
}

fn citations(changelog: &Changelog, references: usize, authors: usize) -> Vec<Cited> {
    let is_plain = |form| matches!(form, Form::Bare | Form::Inline | Form::Broken);
    let references = changelog.references[references..]
        .iter()
        .filter(|reference| reference.form != Form::Titled);
    let references = references.map(|reference| Cited {
        span: reference.span,
        is_author: false,
        is_listable: is_plain(reference.form) && reference.tracker == Tracker::Forge,
        form: reference.form,
    });
    let authors = changelog.authors[authors..].iter().map(|author| Cited {
        span: author.span,
        is_author: true,
        is_listable: is_plain(author.form) && changelog.syntax == Syntax::Markdown,
        form: author.form,
    });
    let mut cited: Vec<Cited> = references.chain(authors).collect();
    cited.sort_by_key(|cited| cited.span);
    cited
}

/// Each paragraph and sub-bullet of an entry, without a comment at its end.
fn block_ends(text: &str, entry: &Entry, content: Span) -> Vec<Span> {
    let (mut blocks, mut start, mut after_blank) = (Vec::with_capacity(1), content.start(), false);
    for line in &entry.lines {
        let before = text[..line.span.start()].trim_end();
        let follows_trailer = before.ends_with("))") || before.ends_with(']');
        if after_blank
            || follows_trailer
            || matches!(line.kind, LineKind::Bullet(_) | LineKind::BlockStart)
        {
            blocks.push(Span::new(start, line.span.start()));
            start = start.max(line.span.start());
        }
        after_blank = line.kind == LineKind::Blank;
    }
    blocks.push(Span::new(start, content.end()));
    for block in &mut blocks {
        *block = block.trim(text);
        if text[*block].ends_with("-->") {
            *block = block
                .part(0, text[*block].rfind("<!--").unwrap_or(block.len()))
                .trim(text);
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}

/// The trailer that ends `block`, whose citations are `cited`.
fn ending(text: &str, block: Span, cited: &[Cited]) -> Option<Trailer> {
    let last = cited.last().filter(|last| last.span.end() <= block.end());
    let tail = Span::new(
        last.map_or(block.start(), |last| last.span.end()),
        block.end(),
    );
    let is_signed = last.is_some_and(|last| last.is_author || text[tail].contains("SIG"));
    let tag = tag::at_end(text, tail, is_signed || text[tail].starts_with(") ["));
    let closing = Span::new(
        tail.start(),
        tag.as_ref().map_or(block.end(), |tag| tag.span.start()),
    );
    let Some(last) = last.filter(|_| is_punctuation(&text[closing])) else {
        let tag = tag?;
        return Some(Trailer {
            span: tag.span,
            group: Span::at(tag.span.start()),
            tag: Some(tag),
            ..Trailer::default()
        });
    };
    let enclosed = tag.as_ref().is_some_and(|tag| tag.enclosed);

    let mut depth = balance(&text[closing]) - i32::from(enclosed);
    let mut first = cited.len() - 1;
    let (mut has_reference, mut has_author) = (false, false);
    let start = loop {
        has_reference |= !cited[first].is_author;
        has_author |= cited[first].is_author;
        let gap_start = first
            .checked_sub(1)
            .map_or(block.start(), |before| cited[before].span.end());
        let gap = &text[Span::new(gap_start, cited[first].span.start())];
        let opening = opening(gap, depth < 0);
        let is_whole = opening.contains('(') && depth + balance(opening) >= 0 && has_reference;
        if first == 0 || !is_joiner(gap) || is_whole && (has_author || !gap.contains(')')) {
            depth += balance(opening);
            break cited[first].span.start() - opening.len();
        }
        depth += balance(gap);
        first -= 1;
    };
    let is_doubled =
        depth == 0 && text[start..].starts_with('(') && text[block.start()..start].ends_with(" (");
    let (start, depth) = if is_doubled {
        (start - 1, 1)
    } else {
        (start, depth)
    };
    let run = &cited[first..];
    let end = last.span.end() + text[closing].rfind([')', ']']).map_or(0, |at| at + 1);
    let group = Span::new(start, end);

    let opened = text[group].starts_with('(');
    // The parenthesis of `(see the guide and #52)` belongs to the sentence.
    let in_sentence = depth < 0 && balance(&text[block.start()..start]) > 0;
    let is_credit = opened || !text[start..run[0].span.start()].trim().is_empty() || has_reference;
    if (in_sentence && !opened || !is_credit) && tag.is_none() {
        return None;
    }
    let signed = has_reference && has_author;
    let fault = match depth {
        1.. if text[tail].ends_with(['…', ',']) || text[block].ends_with("...") => {
            Some(TrailerFault::CutOff)
        }
        _ if run.iter().any(|cited| cited.form == Form::Broken) => Some(TrailerFault::BrokenLink),
        1.. if opened => Some(TrailerFault::Unclosed),
        _ if depth < 0 && !in_sentence && (signed || opened) => {
            Some(TrailerFault::StrayParenthesis)
        }
        _ => None,
    };
    let span = Span::new(
        start,
        tag.as_ref()
            .map_or(end, |tag| tag.span.end() + usize::from(enclosed)),
    );
    let listed =
        has_reference && (opened || fault.is_some()) && is_list(text, group, run, fault.is_some());
    Some(Trailer {
        span,
        group,
        tag,
        listed,
        signed,
        fault,
    })
}

/// The end of `gap` that belongs to the citation after it: `(`, `, closes ` or `(thanks `.
fn opening(gap: &str, is_closed: bool) -> &str {
    let inside = gap
        .rfind('(')
        .map(|at| &gap[at..])
        .filter(|inside| is_joiner(inside) && !inside.contains(')'));
    if let Some(inside) = inside {
        return inside;
    }
    let before_bracket = gap.strip_suffix('[').unwrap_or(gap);
    let mut rest = before_bracket.trim_end_matches([' ', ':']);
    let word = rest
        .rsplit(|c: char| !c.is_ascii_alphabetic())
        .next()
        .unwrap_or_default();
    if !word.is_empty() && JOINERS.get(&word.to_ascii_lowercase()) == Some("opens") && !is_closed {
        rest = &rest[..rest.len() - word.len()];
        rest = rest.trim_end().strip_suffix(',').unwrap_or(rest);
    } else {
        rest = before_bracket;
    }
    &gap[rest.len()..]
}

fn is_list(text: &str, group: Span, run: &[Cited], is_damaged: bool) -> bool {
    let is_separator = |gap: &str, also: &str| {
        gap.chars().all(|c| {
            c == ',' || c.is_whitespace() || also.contains(c) || is_damaged && "()".contains(c)
        })
    };
    let (Some(first), Some(last)) = (run.first(), run.last()) else {
        return false;
    };
    run.iter().all(|cited| cited.is_listable)
        && run.is_sorted_by_key(|cited| cited.is_author)
        && run.windows(2).all(|pair| {
            is_separator(
                &text[Span::new(pair[0].span.end(), pair[1].span.start())],
                "",
            )
        })
        && is_separator(&text[group.start()..first.span.start()], "(")
        && is_separator(&text[last.span.end()..group.end()], ")")
}

/// The citations that open `content`, with what parts them from the text.
fn leading(text: &str, content: Span, cited: &[Cited]) -> Option<Span> {
    cited
        .first()
        .filter(|first| first.span.start() < content.start() + 40)?;
    let mut end = content.start();
    for cited in cited
        .iter()
        .take_while(|cited| cited.span.end() <= content.end())
    {
        if !is_joiner(&text[Span::new(end, cited.span.start())])
            || end == content.start() && cited.is_author
        {
            break;
        }
        end = cited.span.end();
    }
    let rest = text[end..content.end()].trim_start_matches([' ', ':', '!', ')', ']', ',']);
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    // In "Fixes #52 on Windows" the reference is part of the sentence.
    let is_first = !text[content].starts_with(char::is_alphabetic)
        || cited.first()?.span.start() == content.start();
    (end > content.start() && is_first && !rest.is_empty())
        .then(|| Span::new(content.start(), content.end() - rest.len()))
}

fn take_trailers_out_of_prose(prose: &mut Vec<Span>, from: usize, entry: &Entry) {
    let mut taken: Vec<Span> = entry
        .trailers
        .iter()
        .map(|trailer| trailer.span)
        .chain(entry.lead)
        .collect();
    taken.sort();
    let Some(first) = taken.first() else { return };
    let from = from + prose[from..].partition_point(|span| span.end() <= first.start());
    let mut taken = taken.as_slice();
    for mut span in prose.split_off(from) {
        while let Some((&trailer, later)) = taken.split_first()
            && trailer.start() < span.end()
        {
            prose.extend(
                Some(Span::new(span.start(), trailer.start())).filter(|before| !before.is_empty()),
            );
            span = Span::new(trailer.end().clamp(span.start(), span.end()), span.end());
            if trailer.end() > span.end() {
                break;
            }
            taken = later;
        }
        prose.extend(Some(span).filter(|rest| !rest.is_empty()));
    }
}

fn is_punctuation(gap: &str) -> bool {
    gap.chars().all(|c| is_glue(c) || c == '…')
}

fn is_joiner(gap: &str) -> bool {
    gap.len() < 40
        && gap.chars().all(|c| c.is_ascii_alphabetic() || is_glue(c))
        && words(gap).all(|word| JOINERS.contains(&word.to_ascii_lowercase()))
}

fn is_glue(c: char) -> bool {
    matches!(
        c,
        '(' | ')' | '[' | ']' | ',' | '.' | ';' | ':' | '!' | '&' | '/' | '-' | '\\'
    ) || c.is_whitespace()
}

/// Parentheses opened less those closed.
fn balance(text: &str) -> i32 {
    text.bytes()
        .map(|byte| i32::from(byte == b'(') - i32::from(byte == b')'))
        .sum()
}
