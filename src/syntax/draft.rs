//! What a syntax is given when it is asked to write.

use crate::model::settings::Settings;
use crate::model::sigs::Sigs;
use crate::model::{Bullet, Changelog, Conventions, Entry};
use crate::text::Span;

/// A changelog as it stands, and how it should be written.
#[derive(Clone, Copy)]
pub(crate) struct Draft<'a> {
    pub text: &'a str,
    pub changelog: &'a Changelog,
    pub settings: &'a Settings,
    pub conventions: &'a Conventions,
    pub sigs: &'a Sigs,
    /// Whether an entry came with the change under review. Without a comparison, none did.
    pub is_new: &'a dyn Fn(&Entry) -> bool,
}

impl<'a> Draft<'a> {
    pub fn text(&self, span: Span) -> &'a str {
        &self.text[span]
    }

    /// The list marker that `entry` should have. With none, it keeps its own.
    pub fn marker_for(&self, entry: &Entry) -> Option<char> {
        let conventions = self.conventions;
        if conventions.markers_are_signs {
            return None;
        }
        let wanted = if entry.kind.is_aside() {
            conventions.aside_bullet
        } else if let Some(&(_, own)) = entry.span.enclosing(&conventions.own_markers, |it| it.0) {
            own
        } else {
            let usual = Some(conventions.bullet);
            conventions.recent.bullet.at(entry.span.start(), usual)?
        };
        let is_chosen = self.settings.format.bullet.is_some();
        (is_chosen || !self.would_reverse(entry.bullet, wanted)).then_some(wanted)
    }

    /// `-` may mark a removal, which `+` would turn into an addition. No habit is reason enough.
    pub fn would_reverse(&self, bullet: Bullet, wanted: char) -> bool {
        wanted == '+' && self.text(bullet.marker) == "-"
    }
}
