//! Finds the files whose list markers are signs: `+` for what is new, and others for the rest.

use crate::model::Parsed;
use crate::text::Span;

/// Signs for a change and for a warning, which Markdown does not take for bullets.
const OTHER_SIGNS: [&str; 2] = ["~ ", "! "];
/// Fewer lists or lines than this may be one contributor's slips.
const FEWEST_EXAMPLES: usize = 3;
/// Slips are rarer than one `+` in this many entries.
const MOST_ENTRIES_FOR_EACH_PLUS: usize = 6;

pub(crate) fn are_used(parsed: Parsed) -> bool {
    let mut entries = parsed.changelog.entries();
    let has_a_plus = entries.any(|entry| entry.bullet.is_plus(parsed.text));
    has_a_plus && (mixes_often(parsed) || has_other_signs(parsed))
}

/// `+` stands beside other markers too often to be a slip.
fn mixes_often(parsed: Parsed) -> bool {
    let (mut mixed_lists, mut mixed_pluses, mut entries) = (0, 0, 0);
    for section in parsed.changelog.sections() {
        entries += section.entries.len();
        for list in section.lists() {
            let bullets = list.iter().map(|entry| entry.bullet);
            let pluses = bullets.filter(|it| it.is_plus(parsed.text)).count();
            if (1..list.len()).contains(&pluses) {
                mixed_lists += 1;
                mixed_pluses += pluses;
            }
        }
    }
    mixed_lists >= FEWEST_EXAMPLES && mixed_pluses * MOST_ENTRIES_FOR_EACH_PLUS >= entries
}

fn has_other_signs(Parsed { text, changelog }: Parsed) -> bool {
    let lines = text.lines().map(str::trim);
    let signed = lines.filter(|line| OTHER_SIGNS.iter().any(|sign| line.starts_with(sign)));
    let in_prose = signed.filter(|line| !changelog.is_verbatim(Span::of(line, text)));
    in_prose.count() >= FEWEST_EXAMPLES
}
