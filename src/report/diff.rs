//! Two texts as a unified diff.

use similar::TextDiff;

/// `name` stands in both lines of the header.
pub(crate) fn unified(name: &str, before: &str, after: &str) -> String {
    TextDiff::from_lines(before, after)
        .unified_diff()
        .header(name, name)
        .to_string()
}
