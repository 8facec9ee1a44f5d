//! The parts of a file in which its own comments turn rules off.

use rustc_hash::FxHashMap;

use crate::lint::File;
use crate::model::Directive;
use crate::text::Span;

/// Disjoint spans in source order, by the name of a rule or a group. The empty name is every rule.
type Ranges<'a> = FxHashMap<&'a str, Vec<Span>>;

#[derive(Default)]
pub(super) struct Suppressions<'a> {
    ignored: Ranges<'a>,
    off: Ranges<'a>,
    /// Rules turned on again while all others are off.
    resumed: Ranges<'a>,
}

impl<'a> Suppressions<'a> {
    pub fn of(file: &File<'a>) -> Self {
        let mut all = Self::default();
        let is_open = |span: &&mut Span| span.end() == file.text.len();
        let close = |ranges: &mut Ranges, name: &str, at: Span| {
            let lists = ranges
                .iter_mut()
                .filter(|(other, _)| name.is_empty() || **other == name);
            lists
                .filter_map(|(_, list)| list.last_mut().filter(is_open))
                .for_each(|open| *open = open.to(Span::at(at.start())));
        };
        for directive in &file.changelog.directives {
            let names = directive.rules.iter().map(|&name| file.text(name));
            for name in names.chain(directive.rules.is_empty().then_some("")) {
                let onward = Span::new(directive.span.end(), file.text.len());
                match file.text(directive.verb) {
                    "ignore" => add(&mut all.ignored, name, target(file, directive)),
                    "off" => {
                        close(&mut all.resumed, name, directive.span);
                        add(&mut all.off, name, onward);
                    }
                    "on" => {
                        close(&mut all.off, name, directive.span);
                        add(&mut all.resumed, name, onward);
                    }
                    _ => {}
                }
            }
        }
        all
    }

    pub fn covers(&self, names: &[&str], span: Span) -> bool {
        let holds = |ranges: &Ranges, names: &[&str]| {
            names
                .iter()
                .filter_map(|name| ranges.get(name))
                .any(|list| span.enclosing(list, |covered| *covered).is_some())
        };
        let is_all_off = holds(&self.off, &[""]) && !holds(&self.resumed, names);
        holds(&self.ignored, names)
            || holds(&self.ignored, &[""])
            || holds(&self.off, names)
            || is_all_off
    }
}

/// Spans come in source order, so only the last can reach a new one.
fn add<'a>(ranges: &mut Ranges<'a>, name: &'a str, span: Span) {
    let list = ranges.entry(name).or_default();
    match list.last_mut().filter(|last| span.start() <= last.end()) {
        Some(last) => *last = Span::new(last.start().min(span.start()), last.end().max(span.end())),
        None => list.push(span),
    }
}

/// The entry or line that a comment is in, or else the next one.
fn target(file: &File, directive: &Directive) -> Span {
    let text = file.text;
    let is_alone = text[..directive.span.start()].ends_with('\n') || directive.span.start() == 0;
    let next = Span::at(text.len() - text[directive.span.end()..].trim_start().len());
    let place = if is_alone { next } else { directive.span };
    let lines = file
        .changelog
        .entry_at(place)
        .map_or(place, |entry| entry.span)
        .whole_lines(text);
    lines.part(0, lines.len() - usize::from(text[lines].ends_with('\n')))
}
