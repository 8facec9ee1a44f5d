//! What a web page did to the output of `rpm -q --changelog`.

use crate::lint::prelude::*;

pub struct ScrapingDamage;

impl Lint for ScrapingDamage {
    fn meta(&self) -> Meta {
        Meta::new(
            "scraping-damage",
            Group::Structure,
            Level::Warning,
            include_str!("scraping_damage.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        if file.syntax() != Syntax::RpmQuery {
            return;
        }
        let found = |pattern: &'static str| {
            file.text
                .match_indices(pattern)
                .map(|(at, _)| Span::new(at, at + pattern.len()))
        };
        let is_joined = |span: &Span| {
            file.text[span.end()..]
                .starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        let signs: Vec<Span> = found("AATT").filter(is_joined).collect();
        // In a dump that was never on a page, a backslash is the packager's own.
        if signs.is_empty() && file.changelog.flaws(FlawKind::Glued).next().is_none() {
            return;
        }
        for span in signs {
            report
                .at(span, "`AATT` stands for `@`")
                .replace_with(Safety::Safe, "@");
        }
        for span in found("\\'")
            .chain(found("\\\""))
            .filter(|span| !file.text[..span.start()].ends_with('\\'))
        {
            report
                .at(span, "a stray backslash before a quote")
                .fix(Safety::Safe, [Edit::delete(span.part(0, 1))]);
        }
        for line in file
            .entries()
            .flat_map(|entry| &entry.lines)
            .filter(|line| line.kind == LineKind::Text && file.text(line.span).starts_with('*'))
        {
            let line_break = Span::new(line.span.start() - 1, line.span.start());
            report
                .at(line.span, "this line was broken off the one above")
                .fix(Safety::Safe, [Edit::delete(line_break)]);
        }
    }
}
