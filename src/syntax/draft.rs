//! What a syntax is given when it is asked to write.

use crate::model::settings::Settings;
use crate::model::sigs::Sigs;
use crate::model::{Changelog, Conventions, Entry};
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
        if entry.kind.is_aside() {
            return Some(conventions.aside_bullet);
        }
        if let Some(&(_, own)) = entry.span.enclosing(&conventions.own_markers, |it| it.0) {
            return Some(own);
        }
        let usual = Some(conventions.bullet);
        conventions.recent.bullet.at(entry.span.start(), usual)
    }
}
