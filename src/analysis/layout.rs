//! How a file's lists are laid out: by its settings, by Kubernetes' generator, or by its habit.

use super::changeover;
use crate::model::settings::{Marker, Settings};
use crate::model::{Bullet, Changeovers, Entry, LineKind, Parsed, clear_majority, commonest};

/// With more spaces before a marker, Markdown reads the line as code.
const DEEPEST_INDENT: u16 = 3;

/// Choices of layout from one source, each of which may be left open.
pub(super) struct Choices {
    pub bullet: Option<char>,
    pub aside_bullet: Option<char>,
    pub indent: Option<u16>,
    pub gap: Option<u16>,
    pub nested_bullet: Option<char>,
    pub nested_indent: Option<u16>,
}

impl Choices {
    pub fn of_settings(settings: &Settings) -> Self {
        let layout = &settings.format;
        Self {
            bullet: layout.bullet.map(Marker::character),
            aside_bullet: layout.bullet.map(Marker::character),
            indent: layout.indent.map(|spaces| spaces.0),
            gap: layout.gap.map(|spaces| spaces.0),
            nested_bullet: layout.nested_bullet.map(Marker::character),
            nested_indent: layout.nested_indent.map(|spaces| spaces.0),
        }
    }

    /// What the Kubernetes generator writes.
    pub fn of_kubernetes() -> Self {
        Self {
            bullet: Some('-'),
            aside_bullet: Some('-'),
            indent: Some(0),
            gap: Some(1),
            nested_bullet: Some('-'),
            nested_indent: Some(2),
        }
    }

    pub fn of_habit(Parsed { text, changelog }: Parsed) -> Self {
        let is_bulleted = |entry: &&Entry| marker(text, entry.bullet).is_some();
        let bulleted: Vec<&Entry> = changelog.entries().filter(is_bulleted).collect();
        let entries = || bulleted.iter().copied();
        let markers = |of_asides: bool| {
            let alike = entries().filter(move |entry| entry.kind.is_aside() == of_asides);
            alike.filter_map(|entry| marker(text, entry.bullet))
        };
        let sub_bullets = entries().filter_map(first_sub_bullet);
        Self {
            bullet: commonest(markers(false)),
            aside_bullet: commonest(markers(true).filter(is_generators_marker)),
            indent: commonest(entries().map(indent)),
            gap: commonest(entries().map(|entry| entry.bullet.gap())),
            nested_bullet: clear_majority(sub_bullets.filter_map(|inner| marker(text, inner))),
            nested_indent: clear_majority(entries().filter_map(nested_indent)),
        }
    }

    /// These choices, without those that `chosen` makes.
    pub fn left_open_by(&self, chosen: &Self) -> Self {
        Self {
            bullet: self.bullet.filter(|_| chosen.bullet.is_none()),
            aside_bullet: self.aside_bullet.filter(|_| chosen.aside_bullet.is_none()),
            indent: self.indent.filter(|_| chosen.indent.is_none()),
            gap: self.gap.filter(|_| chosen.gap.is_none()),
            nested_bullet: self
                .nested_bullet
                .filter(|_| chosen.nested_bullet.is_none()),
            nested_indent: self
                .nested_indent
                .filter(|_| chosen.nested_indent.is_none()),
        }
    }

    /// Where the latest releases have left these habits.
    pub fn changeovers(&self, Parsed { text, changelog }: Parsed) -> Changeovers {
        let releases = &changelog.releases;
        // A `+` speaks only for staying with it.
        let vote = |bullet, usual| {
            marker(text, bullet).filter(|it| is_generators_marker(it) || Some(*it) == usual)
        };
        let of_entry = |entry: &Entry| vote(entry.bullet, self.bullet);
        let of_sub_bullet = |entry: &Entry| vote(first_sub_bullet(entry)?, self.nested_bullet);
        Changeovers {
            bullet: changeover::find(releases, self.bullet, of_entry),
            indent: changeover::find(releases, self.indent, |entry| Some(indent(entry))),
            gap: changeover::find(releases, self.gap, |entry| Some(entry.bullet.gap())),
            nested_bullet: changeover::find(releases, self.nested_bullet, of_sub_bullet),
            nested_indent: changeover::find(releases, self.nested_indent, nested_indent),
        }
    }
}

/// `None` for a number.
pub(super) fn marker(text: &str, bullet: Bullet) -> Option<char> {
    let first = text[bullet.marker].chars().next();
    first.filter(|c| !c.is_ascii_digit())
}

/// No generator writes `+`. So among asides it is a slip, and no project goes over to it.
pub(super) fn is_generators_marker(marker: &char) -> bool {
    *marker != '+'
}

fn indent(entry: &Entry) -> u16 {
    entry.bullet.indent.min(DEEPEST_INDENT)
}

fn nested_indent(entry: &Entry) -> Option<u16> {
    let inner = first_sub_bullet(entry)?;
    Some(inner.indent.saturating_sub(entry.bullet.indent))
}

fn first_sub_bullet(entry: &Entry) -> Option<Bullet> {
    entry.lines.iter().find_map(|line| match line.kind {
        LineKind::Bullet(inner) if inner.marker.len() == 1 => Some(inner),
        _ => None,
    })
}
