//! A rule that a project wrote in its settings, as a lint like any other.

use regex::Regex;

use crate::lint::prelude::*;
use crate::model::settings::{CustomRule, Scope, Switch};

pub(super) struct Custom {
    name: String,
    rule: CustomRule,
}

impl Custom {
    pub fn new(name: &str, rule: &CustomRule) -> Self {
        Self {
            name: name.to_owned(),
            rule: rule.clone(),
        }
    }

    fn applies_to(&self, file: &File, release: &Release, section: &Section) -> bool {
        let lineage = std::iter::successors(Some(section), |section| {
            section.parent.map(|at| &release.sections[at])
        });
        let mut titles = lineage
            .filter_map(|section| section.title)
            .map(|title| file.text(title).to_lowercase());
        self.rule.sections.is_empty()
            || titles.any(|title| {
                self.rule
                    .sections
                    .iter()
                    .any(|wanted| wanted.to_lowercase() == title)
            })
    }

    /// Holds the rule against one entry or heading, of which `parts` are to be read.
    fn test(&self, file: &File, whole: Span, parts: &[Span], report: &mut Report) {
        if let Some(pattern) = &self.rule.require
            && !parts
                .iter()
                .any(|&part| pattern.0.is_match(file.text(part)))
        {
            report.at(
                whole,
                self.rule
                    .message
                    .clone()
                    .unwrap_or_else(|| format!("nothing matches `{}`", pattern.0)),
            );
        }
        if let Some(pattern) = &self.rule.forbid {
            parts
                .iter()
                .for_each(|&part| self.forbid(file, &pattern.0, part, report));
        }
    }

    fn forbid(&self, file: &File, pattern: &Regex, part: Span, report: &mut Report) {
        for captures in pattern.captures_iter(file.text(part)) {
            let found = captures.get_match();
            let replacement = self.rule.replace.as_ref().map(|template| {
                let mut replacement = String::new();
                captures.expand(template, &mut replacement);
                replacement
            });
            if replacement
                .as_ref()
                .map_or(found.is_empty(), |replacement| {
                    replacement == found.as_str()
                })
            {
                continue;
            }
            let message = self
                .rule
                .message
                .clone()
                .unwrap_or_else(|| format!("`{}` is not allowed", found.as_str()));
            let finding = report.at(part.part(found.start(), found.end()), message);
            if let Some(replacement) = replacement {
                let help = if replacement.is_empty() {
                    "remove it".to_owned()
                } else {
                    format!("write `{replacement}`")
                };
                finding
                    .help(help)
                    .replace_with(Safety::safe_if(self.rule.safe), replacement);
            }
        }
    }
}

impl Lint for Custom {
    fn meta(&self) -> Meta {
        let rule = &self.rule;
        let place = match rule.scope {
            Scope::Prose => "An entry's prose",
            Scope::Text => "An entry",
            Scope::Heading => "A heading",
        };
        let demands = [
            ("must not match", &rule.forbid),
            ("must match", &rule.require),
        ];
        let mut lines: Vec<String> = rule.message.iter().cloned().collect();
        lines.extend(demands.iter().filter_map(|(verb, pattern)| {
            Some(format!("{place} {verb} `{}`.", pattern.as_ref()?.0))
        }));
        lines.extend(
            rule.replace
                .iter()
                .map(|text| format!("The fix writes `{text}`.")),
        );
        lines.extend(
            (!rule.sections.is_empty())
                .then(|| format!("It applies under: {}.", rule.sections.join(", "))),
        );
        let level = if rule.level == Some(Switch::Warning) {
            Level::Warning
        } else {
            Level::Error
        };
        let meta = Meta::new(
            self.name.clone(),
            Group::Custom,
            level,
            lines.join("\n\n") + "\n",
        );
        if rule.level == Some(Switch::Off) {
            meta.off_by_default()
        } else {
            meta
        }
    }

    fn check(&self, file: &File, report: &mut Report) {
        if self.rule.scope == Scope::Heading && self.rule.sections.is_empty() {
            return file
                .changelog
                .headings
                .iter()
                .for_each(|heading| self.test(file, heading.title, &[heading.title], report));
        }
        for release in file.releases() {
            for section in release
                .sections
                .iter()
                .filter(|section| self.applies_to(file, release, section))
            {
                if self.rule.scope == Scope::Heading {
                    section
                        .title
                        .into_iter()
                        .for_each(|title| self.test(file, title, &[title], report));
                    continue;
                }
                for entry in section.entries.iter().filter(|entry| {
                    entry.kind == EntryKind::Change
                        || !self.rule.sections.is_empty()
                        || self.rule.require.is_none()
                }) {
                    let whole =
                        Span::new(entry.bullet.marker.end(), entry.span.end()).trim(file.text);
                    let parts = match self.rule.scope {
                        Scope::Prose => [entry.text, entry.rest]
                            .into_iter()
                            .flat_map(|part| file.prose(part))
                            .collect(),
                        _ => vec![whole],
                    };
                    self.test(file, whole, &parts, report);
                }
            }
        }
    }
}
