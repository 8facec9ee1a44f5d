//! The parts of a file in which its own comments turn rules off.

use rustc_hash::FxHashMap;

use crate::ast::Directive;
use crate::file::File;
use crate::source::Span;

/// Disjoint spans in source order, by the name of a rule or a group. The empty name is every rule.
pub(super) struct Suppressions<'a>(FxHashMap<&'a str, Vec<Span>>);

impl<'a> Suppressions<'a> {
    pub fn of(file: &File<'a>) -> Self {
        let mut spans: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        let mut off: FxHashMap<&str, usize> = FxHashMap::default();
        for directive in &file.changelog.directives {
            let mut names: Vec<&str> = directive.rules.iter().map(|&name| file.text(name)).collect();
            match file.text(directive.verb) {
                "on" if names.is_empty() => names.extend(off.keys()),
                _ if names.is_empty() => names.push(""),
                _ => {}
            }
            for name in names {
                let span = match file.text(directive.verb) {
                    "ignore" => Some(target(file, directive)),
                    "on" => off.remove(name).map(|start| Span::new(start, directive.span.start())),
                    "off" => {
                        off.entry(name).or_insert(directive.span.end());
                        None
                    }
                    _ => None,
                };
                spans.entry(name).or_default().extend(span);
            }
        }
        for (name, start) in off {
            spans.entry(name).or_default().push(Span::new(start, file.text.len()));
        }
        for list in spans.values_mut() {
            list.sort();
            list.dedup_by(|next, kept| {
                let joins = next.start() <= kept.end();
                *kept = if joins { Span::new(kept.start(), kept.end().max(next.end())) } else { *kept };
                joins
            });
        }
        Self(spans)
    }

    pub fn covers(&self, names: &[&str], span: Span) -> bool {
        let mut lists = names.iter().chain(&[""]).filter_map(|name| self.0.get(name));
        lists.any(|list| span.enclosing(list, |covered| *covered).is_some())
    }
}

/// The entry or line that a comment is in, or else the next one.
fn target(file: &File, directive: &Directive) -> Span {
    let text = file.text;
    let is_alone = text[..directive.span.start()].ends_with('\n') || directive.span.start() == 0;
    let next = Span::at(text.len() - text[directive.span.end()..].trim_start().len());
    let place = if is_alone { next } else { directive.span };
    let lines = file.changelog.entry_at(place).map_or(place, |entry| entry.span).whole_lines(text);
    lines.part(0, lines.len() - usize::from(text[lines].ends_with('\n')))
}
