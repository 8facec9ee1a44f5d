//! One pass of pulldown-cmark, flattened into the blocks and inline marks that matter here.

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use crate::model::{Changelog, Definition, Flaw, FlawKind, Form};
use crate::syntax::MAX_DEPTH;
use crate::syntax::scan::{Mark, MarkKind};
use crate::text::Span;

#[derive(Default)]
pub(super) struct Markup {
    pub blocks: Vec<Block>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub span: Span,
    pub kind: BlockKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    Heading(u8),
    Verbatim,
    Comment,
    Definition,
    Rule,
}

/// Reads `part` of the text. Definitions, their uses and flaws go straight into `changelog`.
pub(super) fn read(text: &str, part: Span, changelog: &mut Changelog) -> Markup {
    let mut undefined = Vec::new();
    let note_undefined = |link: BrokenLink| {
        undefined.push((part.part(link.span.start, link.span.end), link.link_type));
        None
    };
    let parser = Parser::new_with_broken_link_callback(
        &text[part],
        Options::ENABLE_TABLES,
        Some(note_undefined),
    );
    let mut markup = Markup::default();
    let mut definitions = FxHashMap::default();
    for (_, defined) in parser.reference_definitions().iter() {
        let span = part.part(defined.span.start, defined.span.end).trim(text);
        if let Some(definition) = definition(text, span) {
            definitions.insert(normal_label(&text[definition.label]), definition);
            markup.push_block(span, BlockKind::Definition);
        }
    }

    let (mut depth, mut skip_to) = (0_usize, 0);
    for (event, range) in parser.into_offset_iter() {
        let span = part.part(range.start, range.end);
        match event {
            Event::Start(Tag::List(_) | Tag::BlockQuote(_)) => {
                depth += 1;
                if depth > MAX_DEPTH {
                    changelog
                        .flaws
                        .push(Flaw::new(FlawKind::TooDeep, Span::at(span.start())));
                    break;
                }
            }
            Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => depth -= 1,
            _ if span.start() < skip_to => {}
            Event::Start(Tag::Heading { level, .. }) => {
                markup.blocks.push(Block {
                    span: span.trim(text),
                    kind: BlockKind::Heading(level as u8),
                });
            }
            Event::Start(tag @ (Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Table(_))) => {
                let block = span.trim(text);
                if matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(_))) {
                    changelog.flaws.extend(unclosed_fence(text, block));
                }
                let is_comment = tag == Tag::HtmlBlock && text[block].starts_with("<!--");
                markup.push_block(
                    block,
                    if is_comment {
                        BlockKind::Comment
                    } else {
                        BlockKind::Verbatim
                    },
                );
                skip_to = span.end();
            }
            Event::Rule => markup.push_block(span.trim(text), BlockKind::Rule),
            Event::Code(_) => markup.marks.push(Mark {
                span,
                kind: MarkKind::Code,
            }),
            Event::InlineHtml(_) => markup.marks.push(Mark {
                span,
                kind: MarkKind::Opaque,
            }),
            Event::Start(Tag::Image { .. }) => {
                markup.marks.push(Mark {
                    span,
                    kind: MarkKind::Opaque,
                });
                skip_to = span.end();
            }
            Event::Start(Tag::Link {
                link_type: LinkType::Inline,
                dest_url,
                ..
            }) => {
                markup.marks.push(Mark {
                    span,
                    kind: inline_link(text, span, dest_url.len()),
                });
            }
            Event::Start(Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            }) => {
                markup.marks.push(Mark {
                    span,
                    kind: MarkKind::Autolink,
                });
            }
            Event::Start(Tag::Link { link_type, id, .. }) => {
                let definition = definitions.get(&normal_label(&id));
                changelog
                    .definition_uses
                    .extend(definition.map(|definition| (span, definition.span)));
                markup
                    .marks
                    .push(defined_link(text, span, link_type, definition));
            }
            _ => {}
        }
    }

    changelog.definitions = definitions.into_values().collect();
    changelog
        .definitions
        .sort_by_key(|definition| definition.span);
    changelog.flaws.extend(
        undefined
            .into_iter()
            .filter_map(|(span, kind)| undefined_link(text, span, kind)),
    );
    markup.blocks.sort_by_key(|block| block.span);
    markup.marks.sort_by_key(|mark| mark.span.start());
    markup
}

impl Markup {
    fn push_block(&mut self, span: Span, kind: BlockKind) {
        self.blocks.push(Block { span, kind });
        self.marks.push(Mark {
            span,
            kind: MarkKind::Opaque,
        });
    }
}

/// What a reader sees of a line of inline Markdown.
pub(crate) fn rendered_text(markdown: &str) -> String {
    // As a heading, a title such as `1. Intro` cannot be taken for a list.
    let heading = format!("# {markdown}");
    let pieces = Parser::new(&heading).filter_map(|event| match event {
        Event::Text(piece) | Event::Code(piece) => Some(piece.into_string()),
        _ => None,
    });
    pieces.collect()
}

fn normal_label(label: &str) -> String {
    label
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

fn definition(text: &str, span: Span) -> Option<Definition> {
    let (label, rest) = text[span].strip_prefix('[')?.split_once("]:")?;
    let url = rest.split_whitespace().next()?.trim_matches(['<', '>']);
    Some(Definition {
        span,
        label: Span::of(label, text),
        url: Span::of(url, text),
    })
}

fn inline_link(text: &str, span: Span, url_length: usize) -> MarkKind {
    let written = &text[span];
    // A label may hold `](` in an image, and a destination may hold it in a link pasted twice.
    let latest = written.len().saturating_sub(url_length + 1);
    let Some(split) = written.as_bytes()[..latest]
        .windows(2)
        .rposition(|pair| pair == b"](")
    else {
        return MarkKind::Opaque;
    };
    let destination = written[split + 2..written.len() - 1].trim_start();
    let url = &destination
        [..memchr::memchr2(b' ', b'\n', destination.as_bytes()).unwrap_or(destination.len())];
    MarkKind::Link {
        label: span.part(1, split),
        url: Span::of(url.trim_matches(['<', '>']), text),
        form: Form::Inline,
    }
}

fn defined_link(text: &str, span: Span, kind: LinkType, definition: Option<&Definition>) -> Mark {
    let is_full = kind == LinkType::Reference;
    let label = span.part(
        1,
        text[span]
            .rfind("][")
            .filter(|_| is_full)
            .unwrap_or(span.len() - 1),
    );
    let suffix = if kind == LinkType::Collapsed && text[span.end()..].starts_with("[]") {
        2
    } else {
        0
    };
    let kind = definition.map_or(MarkKind::Opaque, |found| MarkKind::Link {
        label,
        url: found.url,
        form: Form::Defined,
    });
    Mark {
        span: span.part(0, span.len() + suffix),
        kind,
    }
}

/// Brackets that ask for a definition: `[text][label]`, `[label][]`, `[#52]` or `[@dev]`.
fn undefined_link(text: &str, span: Span, kind: LinkType) -> Option<Flaw> {
    let is_citation = text[span].starts_with("[#") || text[span].starts_with("[@");
    (is_citation || kind != LinkType::Shortcut).then(|| Flaw::new(FlawKind::UndefinedLink, span))
}

fn unclosed_fence(text: &str, block: Span) -> Option<Flaw> {
    let written = &text[block];
    let mark = written.chars().next()?;
    let fence = &written[..written.len() - written.trim_start_matches(mark).len()];
    let last = written
        .rsplit_once('\n')
        .map_or("", |(_, last)| last.trim_start_matches([' ', '\t', '>']));
    if !last.starts_with(fence) {
        return Some(Flaw::new(
            FlawKind::UnclosedFence,
            block.part(0, fence.len()),
        ));
    }
    let after = last.trim_start_matches(mark);
    (!after.is_empty()).then(|| Flaw::new(FlawKind::TextOnFence, Span::of(after, text)))
}
