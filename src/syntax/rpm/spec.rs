//! The stanzas of a spec's `%changelog`, read as rpm reads them.

use super::header;
use crate::model::{Changelog, Edit, Flaw, FlawKind, HeaderFault, Release};
use crate::syntax::stanza::close;
use crate::text::{List, Span};

static SECTIONS: List = List::new(include_str!("../../../data/spec-sections.txt"));

pub(super) fn stanzas(text: &str, changelog: &mut Changelog) -> Vec<Release> {
    changelog.extent = extent(text);
    let flaws = &mut changelog.flaws;
    let mut stanzas: Vec<Release> = Vec::new();
    // The header that has no text under it yet.
    let mut bare_header = None;
    for line in changelog.extent.lines(text) {
        let content = text[line].trim();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        if let Some(header) = bare_header.take() {
            // rpm trims the blanks after a header, so a `*` on the next line is text.
            if header::date(text, line).is_some() {
                flaws.push(Flaw::header(HeaderFault::RpmSwallowsNext, header));
            }
        } else if text[line].starts_with('*') {
            close(&mut stanzas, line.start());
            let stanza = header::stanza(text, line, line.end());
            flaws.extend(header::flaw(text, &stanza));
            bare_header = stanza.heading;
            stanzas.push(stanza);
        } else if stanzas.is_empty() && !content.starts_with('%') {
            flaws.push(Flaw::header(HeaderFault::RpmTextBefore, line.trim(text)));
        }
    }
    flaws.extend(bare_header.map(|header| Flaw::header(HeaderFault::RpmNoText, header)));
    close(&mut stanzas, changelog.extent.end());
    stanzas
}

/// From the line after `%changelog` to the next section of the spec.
fn extent(text: &str) -> Span {
    let mut lines = Span::new(0, text.len()).lines(text);
    let Some(opening) = lines.find(|&line| text[line].trim_end() == "%changelog") else {
        return Span::at(text.len());
    };
    let next = lines.find(|&line| is_section(&text[line]));
    let end = next.map_or(text.len(), Span::start);
    Span::new(opening.whole_lines(text).end(), end)
}

fn is_section(line: &str) -> bool {
    let name = line
        .strip_prefix('%')
        .and_then(|rest| rest.split_whitespace().next());
    name.is_some_and(|name| SECTIONS.contains(name))
}

/// Notes each line that starts with `#` and was not meant as a comment.
pub(super) fn find_dropped_lines(text: &str, changelog: &mut Changelog) {
    for line in changelog.extent.lines(text) {
        let content = line.trim(text);
        let Some(rest) = text[content].strip_prefix('#') else {
            continue;
        };
        let Some(entry) = changelog.entry_at(content) else {
            continue;
        };
        let gap = Span::new(text[..content.start()].trim_end().len(), content.start());
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let follows_text =
            entry.span.start() < content.start() && text[gap].matches('\n').count() == 1;
        // Set apart in column 1, it is a comment by intent.
        if is_number || follows_text || content.start() > line.start() {
            let repair = (is_number && follows_text).then(|| Edit::replace(gap, " "));
            let flaw = Flaw::new(FlawKind::DroppedLine, content);
            changelog.flaws.push(flaw.mended_by(repair));
        }
    }
}
