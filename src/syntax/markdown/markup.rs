//! One pass of pulldown-cmark, flattened into the blocks and inline marks that matter here.

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::link;
use crate::model::{Changelog, Definition, Edit, Flaw, FlawKind};
use crate::syntax::MAX_DEPTH;
use crate::syntax::scan::{Mark, MarkKind};
use crate::text::Span;

#[derive(Debug, Default)]
pub(super) struct Markup {
    pub blocks: Vec<Block>,
    pub marks: Vec<Mark>,
    /// It defines a link or a footnote, which any other part of the file may use.
    pub has_definitions: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub span: Span,
    pub kind: BlockKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockKind {
    Heading(u8),
    Verbatim,
    Comment,
    Definition,
    Footnote,
    Rule,
}

impl BlockKind {
    pub fn is_verbatim(self) -> bool {
        matches!(self, Self::Verbatim | Self::Comment | Self::Footnote)
    }
}

/// Reads `part` of the text. Definitions, their uses and flaws go straight into `changelog`.
pub(super) fn read(text: &str, part: Span, changelog: &mut Changelog) -> Markup {
    let mut undefined = Vec::new();
    let note_undefined = |broken: BrokenLink| {
        let span = part.part(broken.span.start, broken.span.end);
        undefined.extend(link::undefined(text, span, broken.link_type));
        None
    };
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let parser = Parser::new_with_broken_link_callback(&text[part], options, Some(note_undefined));
    let mut pass = Pass {
        text,
        changelog,
        markup: Markup::default(),
        definitions: FxHashMap::default(),
        footnotes: FxHashMap::default(),
        footnote_uses: Vec::new(),
        depth: 0,
        skip_to: 0,
    };
    for (_, defined) in parser.reference_definitions().iter() {
        pass.markup.has_definitions = true;
        pass.definition(part.part(defined.span.start, defined.span.end).trim(text));
    }
    for (event, range) in parser.into_offset_iter() {
        let span = part.part(range.start, range.end);
        pass.event(event, span);
        if pass.depth > MAX_DEPTH {
            let flaw = Flaw::new(FlawKind::TooDeep, Span::at(span.start()));
            pass.changelog.flaws.push(flaw);
            break;
        }
    }
    pass.changelog.undefined_links = undefined;
    pass.finish()
}

struct Pass<'a> {
    text: &'a str,
    changelog: &'a mut Changelog,
    markup: Markup,
    definitions: FxHashMap<String, Definition>,
    footnotes: FxHashMap<String, Span>,
    /// A footnote may be used before it is defined.
    footnote_uses: Vec<(Span, String)>,
    /// How many lists and quotes are open.
    depth: usize,
    /// The end of the block or image whose inside is of no interest.
    skip_to: usize,
}

impl Pass<'_> {
    fn definition(&mut self, span: Span) {
        if let Some(definition) = link::definition(self.text, span) {
            let label = link::normal_label(&self.text[definition.label]);
            self.definitions.insert(label, definition);
            self.opaque_block(span, BlockKind::Definition);
        }
    }

    fn event(&mut self, event: Event, span: Span) {
        match event {
            Event::Start(Tag::List(_) | Tag::BlockQuote(_)) => self.depth += 1,
            Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => self.depth -= 1,
            _ if span.start() < self.skip_to => {}
            Event::Start(tag) => self.start(tag, span),
            Event::Rule => self.opaque_block(span.trim(self.text), BlockKind::Rule),
            Event::Code(_) => self.mark(span, MarkKind::Code),
            Event::FootnoteReference(label) => {
                self.footnote_uses.push((span, link::normal_label(&label)));
            }
            Event::InlineHtml(_) => self.mark(span, MarkKind::Opaque),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, span: Span) {
        match tag {
            Tag::Heading { level, .. } => self.markup.blocks.push(Block {
                span: span.trim(self.text),
                kind: BlockKind::Heading(level as u8),
            }),
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Table(_) => self.verbatim(&tag, span),
            Tag::FootnoteDefinition(label) => self.footnote(&label, span.trim(self.text)),
            Tag::Image { .. } => {
                self.mark(span, MarkKind::Opaque);
                self.skip_to = span.end();
            }
            Tag::Link {
                link_type,
                dest_url,
                id,
                ..
            } => self.link(span, link_type, &dest_url, &id),
            _ => {}
        }
    }

    fn footnote(&mut self, label: &str, span: Span) {
        let kind = BlockKind::Footnote;
        self.markup.blocks.push(Block { span, kind });
        self.markup.has_definitions = true;
        self.changelog.footnotes.push(span);
        self.footnotes
            .entry(link::normal_label(label))
            .or_insert(span);
    }

    fn verbatim(&mut self, tag: &Tag, span: Span) {
        let block = span.trim(self.text);
        let mut kind = BlockKind::Verbatim;
        if matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(_))) {
            self.changelog.flaws.extend(fence_flaw(self.text, block));
        } else if *tag == Tag::HtmlBlock && self.text[block].starts_with("<!--") {
            kind = BlockKind::Comment;
            self.changelog.flaws.extend(comment_flaw(self.text, block));
        }
        self.opaque_block(block, kind);
        self.skip_to = span.end();
    }

    fn link(&mut self, span: Span, kind: LinkType, url: &str, label: &str) {
        match kind {
            LinkType::Inline => self.mark(span, link::inline(self.text, span, url.len())),
            LinkType::Autolink | LinkType::Email => self.mark(span, MarkKind::Autolink),
            _ => {
                let definition = self.definitions.get(&link::normal_label(label));
                if let Some(definition) = definition {
                    self.changelog.definition_uses.push((span, definition.span));
                }
                let mark = link::defined(self.text, span, kind, definition);
                self.markup.marks.push(mark);
            }
        }
    }

    fn mark(&mut self, span: Span, kind: MarkKind) {
        self.markup.marks.push(Mark { span, kind });
    }

    fn opaque_block(&mut self, span: Span, kind: BlockKind) {
        self.markup.blocks.push(Block { span, kind });
        self.mark(span, MarkKind::Opaque);
    }

    fn finish(mut self) -> Markup {
        let mut definitions: Vec<Definition> = self.definitions.into_values().collect();
        definitions.sort_by_key(|definition| definition.span);
        self.changelog.definitions = definitions;
        let uses = &mut self.changelog.definition_uses;
        for (used, label) in &self.footnote_uses {
            uses.extend(self.footnotes.get(label).map(|&footnote| (*used, footnote)));
        }
        uses.sort_by_key(|(used, _)| used.start());
        self.markup.blocks.sort_by_key(|block| block.span);
        self.markup.marks.sort_by_key(|mark| mark.span.start());
        self.markup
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

/// What keeps a fenced block from being closed.
fn fence_flaw(text: &str, block: Span) -> Option<Flaw> {
    let written = &text[block];
    let mark = written.chars().next()?;
    let fence = block.part(0, written.len() - written.trim_start_matches(mark).len());
    let last_line = written.rsplit_once('\n').map_or("", |(_, last)| last);
    let last = last_line.trim_start_matches([' ', '\t', '>']);
    if !last.starts_with(&text[fence]) {
        return Some(Flaw::new(FlawKind::UnclosedFence, fence));
    }
    let after = Span::of(last.trim_start_matches(mark), text);
    if after.is_empty() {
        return None;
    }
    // A generator appends its trailer to the fence. Other text may be meant as code.
    let stray = after.trim(text);
    let repair = text[stray].starts_with("([#").then(|| {
        let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
        let blanks = Span::new(after.start(), stray.start());
        Edit::replace(blanks, format!("\n{indent}"))
    });
    Some(Flaw::new(FlawKind::TextOnFence, stray).mended_by(repair))
}

/// A comment that never ends, or that runs over a heading to the end of the next comment.
fn comment_flaw(text: &str, block: Span) -> Option<Flaw> {
    let opening = block.part(0, "<!--".len());
    let is_closed = text[block].split_once("-->").is_some_and(|(comment, _)| {
        let inside = comment.get(opening.len()..).unwrap_or_default();
        let before_next = inside.split_once("<!--").map_or("", |(before, _)| before);
        !before_next.contains("\n#")
    });
    (!is_closed).then(|| Flaw::new(FlawKind::UnclosedComment, opening))
}
