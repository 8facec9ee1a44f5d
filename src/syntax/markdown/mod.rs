//! Markdown. pulldown-cmark finds the markup; which lines make an entry is decided here, since
//! release notes are often indented in ways that CommonMark reads otherwise than they were meant.

mod heading;
pub(super) mod layout;
mod list;
mod markup;
mod outline;

use std::path::Path;

use memchr::memmem;
use regex::Regex;

pub(crate) use markup::rendered_text;

use self::markup::{Block, BlockKind};
use self::outline::Outline;
use super::scan::Scanner;
use super::{Comment, Draft, Grammar, bullet, classify, skip_blanks, trailer};
use crate::model::{
    Bullet, Changelog, Edit, Entry, Flaw, FlawKind, Heading, Line, LineKind, Role, Section,
};
use crate::text::Span;

/// Markdown, or plain text with bullets.
pub(super) struct Markdown;

impl Grammar for Markdown {
    fn recognizes(&self, _path: &Path, _text: &str) -> bool {
        true
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        read(text, trackers)
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        Comment {
            open: "<!--",
            close: "-->",
        }
    }
}

fn read(text: &str, trackers: &[&Regex]) -> Changelog {
    let extent = Span::new(front_matter_end(text), text.len());
    let mut changelog = Changelog {
        extent,
        contents: contents(text),
        ..Changelog::default()
    };
    let markup = markup::read(text, extent, &mut changelog);
    let mut reader = Reader {
        text,
        scanner: Scanner {
            text,
            trackers,
            marks: &markup.marks,
            changelog: &mut changelog,
        },
        outline: Outline::new(text, extent.start()),
        is_generated: [&b"), [@"[..], b", @"]
            .iter()
            .any(|sign| memmem::find(text.as_bytes(), sign).is_some()),
        entry: None,
        blanks: Vec::new(),
        paragraph: None,
        list: 0,
        list_indent: None,
    };

    let (mut blocks, mut lines) = (markup.blocks.as_slice(), extent.lines(text));
    while let Some(line) = lines.next() {
        let starting = blocks
            .iter()
            .take_while(|block| block.span.start() <= line.end())
            .count();
        let block = blocks[..starting]
            .iter()
            .find(|block| block.span.start() >= line.start())
            .copied();
        blocks = &blocks[starting..];
        if let Some(contents) = reader
            .scanner
            .changelog
            .contents
            .filter(|span| span.contains(line) && !line.is_empty())
        {
            reader.close();
            reader
                .scanner
                .changelog
                .verbatim
                .push(Span::new(line.start(), line.end().min(contents.end())));
            continue;
        }
        reader.line(line, block);
        let mut end = line.end();
        while block.is_some_and(|block| end < block.span.end())
            && let Some(inner) = lines.next()
        {
            reader.block_line(inner);
            end = inner.end();
        }
    }
    reader.close();
    changelog.releases = reader.outline.finish(text.len());
    changelog
}

struct Reader<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    outline: Outline<'a>,
    /// Entries end in generated trailers, so an entry that has none yet is still going on.
    is_generated: bool,
    entry: Option<Entry>,
    /// Blank lines since the open entry's last line.
    blanks: Vec<Line>,
    paragraph: Option<Span>,
    list: u32,
    list_indent: Option<u16>,
}

impl Reader<'_> {
    /// Takes a line, and the block that starts on it.
    fn line(&mut self, span: Span, block: Option<Block>) {
        let (indent, start) = skip_blanks(self.text, span.start(), 0);
        if self.text[start..span.end()].trim().is_empty() {
            self.blanks.push(Line {
                span,
                indent,
                kind: LineKind::Blank,
            });
            self.close_paragraph();
            return;
        }
        let bullet = bullet(self.text, span)
            .filter(|_| block.is_none_or(|block| block.span.start() > start));
        let bullet = bullet.filter(|bullet| self.can_start_item(bullet));
        if let Some(block) =
            block.filter(|block| matches!(block.kind, BlockKind::Verbatim | BlockKind::Comment))
        {
            self.scanner.changelog.verbatim.push(block.span);
        }
        let kind = match (bullet, block) {
            (Some(bullet), _) => LineKind::Bullet(bullet),
            (None, Some(_)) => LineKind::BlockStart,
            (None, None) => LineKind::Text,
        };
        let line = Line { span, indent, kind };
        if self.continues(line, block) {
            return self.extend(line);
        }
        if kind == LineKind::Text {
            self.close_entry();
            // pulldown-cmark keeps no record of a label's second definition.
            let is_definition = self.paragraph.is_none()
                && self.text[span].starts_with('[')
                && self.text[span].contains("]: http");
            self.paragraph = (!is_definition).then(|| self.paragraph.unwrap_or(span).to(span));
            return self.end_list();
        }
        self.close();
        match (bullet, block) {
            (Some(bullet), _) => {
                self.list_indent.get_or_insert(bullet.indent);
                let span = Span::new(start, span.end()).trim(self.text);
                self.entry = Some(Entry {
                    span,
                    bullet,
                    list: self.list,
                    ..Entry::default()
                });
            }
            (
                _,
                Some(Block {
                    span,
                    kind: BlockKind::Heading(level),
                }),
            ) => self.heading(span, level),
            (
                _,
                Some(Block {
                    kind: BlockKind::Comment,
                    ..
                }),
            ) => {}
            _ => self.end_list(),
        }
    }

    fn block_line(&mut self, span: Span) {
        self.extend(Line {
            span,
            indent: skip_blanks(self.text, span.start(), 0).0,
            kind: LineKind::BlockRest,
        });
    }

    /// In mid-paragraph, a number other than 1 is the sentence going on, as is a deep indent.
    fn can_start_item(&self, bullet: &Bullet) -> bool {
        let in_entry = self.entry.as_ref().is_some_and(|entry| {
            let has_sub_bullets = entry
                .lines
                .iter()
                .rev()
                .take(50)
                .any(|line| matches!(line.kind, LineKind::Bullet(_)));
            self.blanks.is_empty() && bullet.indent >= entry.bullet.content && !has_sub_bullets
        });
        let in_paragraph = self.paragraph.is_some() || in_entry;
        let is_later_number =
            bullet.marker.len() > 1 && !matches!(&self.text[bullet.marker], "1." | "1)");
        !(in_paragraph && is_later_number || self.paragraph.is_some() && bullet.indent >= 4)
    }

    /// Whether `line` is part of the open entry.
    fn continues(&mut self, line: Line, block: Option<Block>) -> bool {
        let Some(entry) = &self.entry else {
            return false;
        };
        let is_heading = matches!(
            block,
            Some(Block {
                kind: BlockKind::Heading(_),
                ..
            })
        );
        if line.indent >= entry.bullet.content {
            return !(is_heading && self.has_ended(entry));
        }
        // The Urgent Upgrade Notes templates indent bullets by 1 or 2, and all that follows them by 2.
        let is_uneven = self.is_generated
            && line.indent == 2
            && (entry.bullet.indent == 1 || self.list_indent == Some(1));
        let continues = match line.kind {
            LineKind::Bullet(_) => is_uneven && !self.has_ended(entry),
            LineKind::Text if self.blanks.is_empty() => {
                let follows_block = entry.lines.last().is_some_and(|last| {
                    matches!(last.kind, LineKind::BlockStart | LineKind::BlockRest)
                });
                if !follows_block {
                    return line.indent > 0 || label(self.text, line.span).is_none();
                }
                is_uneven
            }
            _ if is_heading || block.is_some_and(|block| block.kind != BlockKind::Verbatim) => {
                false
            }
            _ => {
                (is_uneven || line.indent >= entry.bullet.indent.saturating_add(2))
                    && !self.has_ended(entry)
            }
        };
        let flaws = &mut self.scanner.changelog.flaws;
        if continues
            && !flaws.last().is_some_and(|flaw| {
                flaw.kind == FlawKind::Stranded && flaw.span.start() > entry.span.start()
            })
        {
            flaws.push(Flaw::new(FlawKind::Stranded, line.span.trim(self.text)));
        }
        continues
    }

    fn has_ended(&self, entry: &Entry) -> bool {
        let last = &self.text[entry.lines.last().map_or(entry.span, |line| line.span)];
        last.trim_end().trim_end_matches('.').ends_with([')', ']'])
            && (last.contains("[@") || last.contains(", @"))
    }

    fn extend(&mut self, line: Line) {
        let Some(entry) = &mut self.entry else { return };
        entry.lines.append(&mut self.blanks);
        entry.lines.push(line);
        let content = line.span.trim(self.text);
        if !content.is_empty() {
            entry.span = entry.span.to(content);
        }
    }

    fn heading(&mut self, span: Span, level: u8) {
        let written = &self.text[span];
        let title = match written.rsplit_once('\n') {
            Some((underlined, _)) => underlined,
            None => {
                let title = written.trim_start_matches('#');
                Some(title.trim_end_matches('#'))
                    .filter(|open| open.ends_with(' '))
                    .unwrap_or(title)
            }
        };
        let heading = Heading {
            span,
            title: Span::of(title, self.text).trim(self.text),
            level,
        };
        self.scanner.read(heading.title);
        self.scanner.changelog.headings.push(heading);
        self.outline.heading(heading);
        self.end_list();
    }

    fn end_list(&mut self) {
        self.list += 1;
        self.list_indent = None;
    }

    fn close(&mut self) {
        self.close_entry();
        self.close_paragraph();
    }

    fn close_entry(&mut self) {
        self.blanks.clear();
        if let Some(mut entry) = self.entry.take() {
            trailer::read(&mut self.scanner, &mut entry);
            self.outline.entry(entry);
        }
    }

    fn close_paragraph(&mut self) {
        let Some(paragraph) = self.paragraph.take() else {
            return;
        };
        self.scanner.read(paragraph);
        if let Some(title) = label(self.text, paragraph) {
            self.outline
                .section(paragraph.whole_lines(self.text), title, Section::LABEL);
        }
    }
}

/// The title in a paragraph that serves as a heading: `BUG FIXES:` or `**Fixed bugs:**`.
fn label(text: &str, paragraph: Span) -> Option<Span> {
    let written = text[paragraph].trim();
    let title = written.trim_matches(['*', '_', ':']);
    let is_marked = title.len() < written.len() && title.len() < 60 && !title.contains('\n');
    (is_marked && classify::role(title) != Role::Unknown).then(|| Span::of(title, text))
}

fn front_matter_end(text: &str) -> usize {
    let end = |fence: &str| {
        let rest = text
            .strip_prefix(&fence[1..])
            .filter(|rest| rest.starts_with(char::is_alphabetic))?;
        Some(text.len() - rest.len() + rest.find(fence)? + fence.len())
    };
    end("\n---\n").or_else(|| end("\n+++\n")).unwrap_or(0)
}

/// The lines between the markers that the Kubernetes release tool and mdtoc write.
fn contents(text: &str) -> Option<Span> {
    let markers = [
        (
            "<!-- BEGIN MUNGE: GENERATED_TOC -->",
            "\n<!-- END MUNGE: GENERATED_TOC -->",
        ),
        ("<!-- toc -->", "\n<!-- /toc -->"),
    ];
    markers.into_iter().find_map(|(open, close)| {
        let at = memmem::find(text.as_bytes(), open.as_bytes())
            .filter(|&at| at == 0 || text[..at].ends_with('\n'))?;
        let start = Span::at(at).whole_lines(text).end();
        Some(Span::new(
            start,
            at + memmem::find(&text.as_bytes()[at..], close.as_bytes())? + 1,
        ))
    })
}
