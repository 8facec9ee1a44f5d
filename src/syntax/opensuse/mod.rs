//! openSUSE `.changes`: a rule of hyphens, then `date - packager`, then the body.

use std::path::Path;

use regex::Regex;

use super::stanza::close;
use super::{Comment, Draft, Grammar, stanza};
use crate::model::{Changelog, Flaw, FlawKind, Release};
use crate::model::{Edit, Syntax};
use crate::syntax::date;
use crate::text::Span;

/// The format that `osc vc` writes.
pub(super) struct Opensuse;

impl Grammar for Opensuse {
    fn recognizes(&self, _path: &Path, text: &str) -> bool {
        opens(text, &stanza::opening(text))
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

fn opens(text: &str, opening: &[&str]) -> bool {
    let is_header =
        |line: &str| date::find(text, Span::of(line, text)).is_some_and(|date| date.time.is_some());
    let mut pairs = opening
        .windows(2)
        .take_while(|pair| !pair[0].starts_with('#'));
    pairs.any(|pair| is_rule(pair[0]) && is_header(pair[1]))
}

pub(super) fn stanzas(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    let mut releases = Vec::new();
    let mut lines = changelog.extent.lines(text);
    while let Some(rule) = lines.find(|&line| is_rule(&text[line])) {
        close(&mut releases, rule.start());
        let heading = lines
            .find(|&line| !text[line].trim().is_empty())
            .unwrap_or(rule)
            .trim(text);
        let date = date::find(text, heading);
        let name =
            date.map(|date| text[date.span.end()..heading.end()].trim_start_matches([' ', '-']));
        let author = name
            .filter(|name| !name.is_empty())
            .map(|name| Span::of(name, text));
        if author.is_none()
            || date.is_some_and(|date| date.time.is_none() || date.weekday.is_none())
        {
            let detail =
                "the header is not in the form `Mon Mar  4 10:00:00 UTC 2024 - Name <address>`";
            changelog
                .flaws
                .push(Flaw::described(FlawKind::Header, heading, detail));
        }
        let body = Span::at(heading.whole_lines(text).end());
        releases.push(Release {
            span: rule,
            heading: Some(heading),
            body,
            date,
            author,
            ..Release::default()
        });
    }
    close(&mut releases, text.len());
    releases
}

fn is_rule(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 14 && line.bytes().all(|byte| byte == b'-')
}
