//! openSUSE `.changes`: a rule of hyphens, then `date - packager`, then the body.

use std::path::Path;

use regex::Regex;

use super::{Comment, Draft, Grammar, date, stanza};
use crate::model::{Changelog, Edit, Flaw, HeaderFault, Release, Syntax};
use crate::text::Span;

/// The tools write 67 hyphens, and people who type the rule write fewer.
const SHORTEST_RULE: usize = 14;

/// The format that `osc vc` writes.
pub(super) struct Opensuse;

impl Grammar for Opensuse {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        stanza::opening(text)
            .windows(2)
            .take_while(|pair| !pair[0].starts_with('#'))
            .any(|pair| is_rule(pair[0]) && has_time(text, pair[1]))
    }

    fn read(&self, text: &str, trackers: &[&Regex]) -> Changelog {
        stanza::read(text, Syntax::Opensuse, trackers, stanzas)
    }

    fn format(&self, draft: &Draft) -> Vec<Vec<Edit>> {
        stanza::layout::edits(draft)
    }

    fn comment(&self) -> Comment {
        stanza::COMMENT
    }
}

fn stanzas(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    let mut stanzas = Vec::new();
    let mut lines = changelog.extent.lines(text);
    while let Some(rule) = lines.find(|&line| is_rule(&text[line])) {
        stanza::close(&mut stanzas, rule.start());
        let header = lines.find(|&line| !text[line].trim().is_empty());
        let header = header.unwrap_or(rule).trim(text);
        let stanza = read_header(text, rule, header);
        if !is_complete(&stanza) {
            let flaw = Flaw::header(HeaderFault::OpensuseForm, header);
            changelog.flaws.push(flaw);
        }
        stanzas.push(stanza);
    }
    stanza::close(&mut stanzas, text.len());
    stanzas
}

fn read_header(text: &str, rule: Span, header: Span) -> Release {
    let date = date::find(text, header);
    let after_date = date.map_or("", |date| &text[date.span.end()..header.end()]);
    let name = after_date.trim_start_matches([' ', '-']);
    Release {
        span: rule,
        heading: Some(header),
        body: Span::at(header.whole_lines(text).end()),
        date,
        author: (!name.is_empty()).then(|| Span::of(name, text)),
        ..Release::default()
    }
}

fn is_complete(stanza: &Release) -> bool {
    let date = stanza.date.unwrap_or_default();
    stanza.author.is_some() && date.time.is_some() && date.weekday.is_some()
}

fn has_time(text: &str, line: &str) -> bool {
    date::find(text, Span::of(line, text)).is_some_and(|date| date.time.is_some())
}

fn is_rule(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= SHORTEST_RULE && line.bytes().all(|byte| byte == b'-')
}
