//! The proof that edits were harmless, from comrak as a second opinion on Markdown.

use comrak::nodes::{AstNode, NodeValue};
use comrak::{Arena, Options, parse_document};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::Edit;
use crate::model::Parsed;
use crate::model::sigs;
use crate::model::{Entry, Syntax, Trailer};
use crate::text::words;
use crate::text::{Source, Span};

/// What an edit would have done, and where in the old text.
#[derive(Debug)]
pub(crate) struct Harm {
    pub offset: usize,
    pub what: &'static str,
}

/// After formatting, the words, code and link targets are the same and in the same order.
pub(crate) fn formatting<'a>(before: Parsed<'a>, after: Parsed<'a>) -> Result<(), Harm> {
    outside_is_untouched(before, after)?;
    let (old, new): (Vec<&Entry>, Vec<&Entry>) = (
        before.changelog.entries().collect(),
        after.changelog.entries().collect(),
    );
    if old.len() != new.len() || before.changelog.releases.len() != after.changelog.releases.len() {
        let opening = |parsed: Parsed, entry: &Entry| {
            visible(parsed.text[entry.text].lines().next().unwrap_or_default()).collect::<String>()
        };
        let differing = old
            .iter()
            .zip(&new)
            .find(|(old, new)| opening(before, old) != opening(after, new));
        return Err(Harm {
            offset: differing.map_or(0, |(old, _)| old.span.start()),
            what: "split or joined entries",
        });
    }
    if before.changelog.syntax != Syntax::Markdown {
        let is_same = words(before.text).eq(words(after.text));
        return if is_same {
            Ok(())
        } else {
            Err(Harm {
                offset: 0,
                what: "changed a word",
            })
        };
    }

    // A bullet in column 1 closes every block before it, so the text between two can be read alone.
    let (mut old_piece, mut new_piece) = (Piece::default(), Piece::default());
    for (old, new) in old.into_iter().zip(new) {
        if old.bullet.indent == 0 && new.bullet.indent == 0 {
            same_rendering(
                old_piece.take(before, old.span.start()),
                new_piece.take(after, new.span.start()),
            )?;
        }
        if old.trailers.len() == new.trailers.len() {
            let form = |parsed: Parsed<'a>, trailer: &Trailer| {
                (
                    parsed.text[..trailer.span.start()].ends_with(' '),
                    &parsed.text[trailer.span],
                )
            };
            for (old, new) in old
                .trailers
                .iter()
                .zip(&new.trailers)
                .filter(|(old, new)| form(before, old) != form(after, new))
            {
                if citations(before, old) != citations(after, new)
                    || !keeps_urls(before, old, after, new)
                {
                    return Err(Harm {
                        offset: old.span.start(),
                        what: "changed what a trailer cites",
                    });
                }
                old_piece.trailers.push(old.span);
                new_piece.trailers.push(new.span);
            }
        }
    }
    same_rendering(
        old_piece.take(before, before.text.len()),
        new_piece.take(after, after.text.len()),
    )
}

/// After a fix, every entry and block that it did not edit is still there.
pub(crate) fn fixing(
    source: &Source,
    before: Parsed,
    after: Parsed,
    edits: &[Edit],
) -> Result<(), Harm> {
    outside_is_untouched(before, after)?;
    let is_edited = |span: Span| {
        let reaching = &edits[edits.partition_point(|edit| edit.span.end() < span.start())..];
        reaching
            .first()
            .is_some_and(|edit| edit.span.start() <= span.end())
    };
    let mut survivors = after
        .changelog
        .entries()
        .map(|entry| &after.text[entry.span]);
    for entry in before
        .changelog
        .entries()
        .filter(|entry| !is_edited(entry.span))
    {
        if !survivors.any(|survivor| survivor == &before.text[entry.span]) {
            return Err(Harm {
                offset: entry.span.start(),
                what: "changed another entry",
            });
        }
    }
    if before.changelog.syntax != Syntax::Markdown {
        return Ok(());
    }

    let mut edited_lines = FxHashSet::default();
    let mut reached = 0;
    for edit in edits {
        let span = before
            .changelog
            .entry_at(edit.span)
            .map_or(edit.span, |entry| {
                Span::new(entry.span.start(), entry.span.end().max(edit.span.end()))
            });
        edited_lines.extend(source.line(span.start()).max(reached)..=source.line(span.end()));
        reached = reached.max(source.line(span.end()));
    }
    let mut remaining: FxHashMap<String, usize> = FxHashMap::default();
    leaves(after.text, |_, leaf| {
        *remaining.entry(leaf).or_default() += 1
    });
    let mut lost = None;
    leaves(before.text, |mut lines, leaf| {
        let first = *lines.start();
        if !lines.any(|line| edited_lines.contains(&line)) {
            match remaining.get_mut(&leaf).filter(|count| **count > 0) {
                Some(count) => *count -= 1,
                None => lost = lost.or(Some(first)),
            }
        }
    });
    let offset = |line: usize| {
        Span::new(0, before.text.len())
            .lines(before.text)
            .nth(line - 1)
            .map_or(0, Span::start)
    };
    lost.map_or(Ok(()), |line| {
        Err(Harm {
            offset: offset(line),
            what: "changed how other text is rendered",
        })
    })
}

fn outside_is_untouched(before: Parsed, after: Parsed) -> Result<(), Harm> {
    let (old, new) = (before.changelog.extent, after.changelog.extent);
    let is_same = before.changelog.syntax == after.changelog.syntax
        && before.text[..old.start()] == after.text[..new.start()]
        && before.text[old.end()..] == after.text[new.end()..];
    if is_same {
        Ok(())
    } else {
        Err(Harm {
            offset: old.start(),
            what: "changed text outside the changelog",
        })
    }
}

/// A run of the text, and the rewritten trailers in it, which are compared by what they cite.
#[derive(Default)]
struct Piece {
    start: usize,
    trailers: Vec<Span>,
}

impl Piece {
    fn take(&mut self, parsed: Parsed, end: usize) -> (usize, String) {
        let (start, mut kept) = (self.start, String::new());
        self.trailers.sort();
        for trailer in self.trailers.drain(..) {
            kept += &parsed.text[self.start..trailer.start()];
            kept += " ()";
            self.start = trailer.end();
        }
        kept += &parsed.text[self.start..end];
        self.start = end;
        (start, kept)
    }
}

fn same_rendering(
    (offset, before): (usize, String),
    (_, after): (usize, String),
) -> Result<(), Harm> {
    let rendering = |text: &str| content(parse_document(&Arena::new(), text, &options()), true);
    if before == after || rendering(&before) == rendering(&after) {
        return Ok(());
    }
    Err(Harm {
        offset,
        what: "changed a word, a link or some code",
    })
}

/// Calls `visit` with the lines and the content of each paragraph, heading, cell and code block.
fn leaves(text: &str, mut visit: impl FnMut(std::ops::RangeInclusive<usize>, String)) {
    let arena = Arena::new();
    for node in parse_document(&arena, text, &options()).descendants() {
        let data = node.data();
        if data.value.contains_inlines()
            || matches!(
                data.value,
                NodeValue::CodeBlock(_) | NodeValue::HtmlBlock(_)
            )
        {
            // A fix may add the definition that makes a link of other text.
            visit(
                data.sourcepos.start.line..=data.sourcepos.end.line,
                content(node, false).replace(['[', ']', ' '], ""),
            );
        }
    }
}

fn options() -> Options<'static> {
    let mut options = Options::default();
    options.extension.table = true;
    options
}

/// All that a node shows, without the blanks and list markers that formatting may move.
fn content<'a>(root: &'a AstNode<'a>, with_links: bool) -> String {
    let mut content = String::new();
    for node in root.descendants() {
        match &node.data().value {
            NodeValue::Text(text) => content.extend(visible(text)),
            NodeValue::Code(code) => content.extend([
                "\0code ",
                &code
                    .literal
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
                "\0",
            ]),
            NodeValue::CodeBlock(block) => content.extend([
                "\0block ",
                &block.info,
                "\n",
                block.literal.trim_end(),
                "\0",
            ]),
            NodeValue::HtmlBlock(block) => content.extend(visible(&block.literal)),
            NodeValue::HtmlInline(html) => content.extend(visible(html)),
            NodeValue::Link(link) | NodeValue::Image(link) if with_links => {
                content.extend(["\0link ", &link.url, "\0"])
            }
            NodeValue::Heading(heading) => content.extend(['\0', char::from(b'0' + heading.level)]),
            _ => {}
        }
    }
    content
}

/// The characters of `text`, with one space for each run of blanks and list markers between words.
fn visible(text: &str) -> impl Iterator<Item = char> {
    let pieces = text
        .split_whitespace()
        .filter(|piece| !matches!(*piece, "-" | "*" | "+"));
    pieces.flat_map(|piece| piece.chars().chain([' ']))
}

fn citations<'a>(
    parsed: Parsed<'a>,
    trailer: &Trailer,
) -> (Vec<Option<u64>>, Vec<&'a str>, FxHashSet<String>) {
    let names = trailer.tag.iter().flat_map(|tag| &tag.names);
    (
        parsed
            .changelog
            .references_in(trailer.group)
            .iter()
            .map(|cited| cited.number)
            .collect(),
        parsed
            .changelog
            .authors_in(trailer.group)
            .iter()
            .map(|cited| &parsed.text[cited.name])
            .collect(),
        names
            .map(|&name| sigs::letters(&parsed.text[name]).collect())
            .collect(),
    )
}

fn keeps_urls(before: Parsed, old: &Trailer, after: Parsed, new: &Trailer) -> bool {
    let urls = |parsed: Parsed, trailer: &Trailer| -> Vec<Option<Span>> {
        let references = parsed
            .changelog
            .references_in(trailer.group)
            .iter()
            .map(|cited| cited.url);
        references
            .chain(
                parsed
                    .changelog
                    .authors_in(trailer.group)
                    .iter()
                    .map(|cited| cited.url),
            )
            .collect()
    };
    let mut pairs = urls(before, old).into_iter().zip(urls(after, new));
    pairs.all(|(old, new)| {
        old.is_none_or(|old| new.is_some_and(|new| before.text[old] == after.text[new]))
    })
}
