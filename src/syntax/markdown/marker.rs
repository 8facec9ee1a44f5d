//! Whether a list marker may change. Some only mark an item, and some say something about it.

use crate::model::{Bullet, Entry, LineKind, Role, Section};
use crate::syntax::Draft;
use crate::text::List;

static IMPERATIVES: List = List::new(include_str!("../../../data/verbs.txt"));

/// `+` beside `-` may mean gain and loss, or be the lines of a diff that has no fence.
///
/// Among entries that describe changes it is a slip: those are cited, or are sentences that stand
/// straight under a heading or open with an imperative.
pub(super) fn have_meaning(draft: &Draft, section: &Section, list: &[Entry]) -> bool {
    let has_both = ["+", "-"].iter().all(|sign| {
        list.iter()
            .any(|entry| draft.text(entry.bullet.marker) == *sign)
    });
    if !has_both
        || list
            .iter()
            .any(|entry| draft.changelog.cited(entry).next().is_some())
    {
        return false;
    }
    let above = &draft.text[section.body.start().min(list[0].span.start())..list[0].span.start()];
    let is_introduced = !above.trim_start().is_empty();
    let lists_changes = section.title.is_none() || section.role == Role::Kind;
    let mut pluses = list
        .iter()
        .filter(|entry| draft.text(entry.bullet.marker) == "+");
    let is_balanced =
        pluses.clone().count() * MINUSES_FOR_EACH_PLUS >= list.len() - pluses.clone().count();
    let is_phrase =
        |entry: &Entry| draft.text(entry.text).split_whitespace().count() < WORDS_OF_A_SENTENCE;
    if pluses.clone().all(is_phrase) {
        return is_introduced
            || !lists_changes
            || list.iter().all(|entry| is_code_or_fragment(draft, entry));
    }
    is_introduced && is_balanced && !pluses.all(|entry| opens_with_imperative(draft, entry))
}

/// A list with more minuses than this for each plus weighs nothing against anything.
const MINUSES_FOR_EACH_PLUS: usize = 2;
/// A point for or against, or a line of code, is mostly shorter than this.
const WORDS_OF_A_SENTENCE: usize = 6;

/// A commit's subject says "Use less memory", where a point in favour says "Uses less memory".
fn opens_with_imperative(draft: &Draft, entry: &Entry) -> bool {
    let mut pieces = draft.text(entry.text).split_whitespace();
    // A scope, such as `**cli:**`, may come first.
    let first = pieces.find(|piece| piece.chars().all(char::is_alphabetic));
    first.is_some_and(|word| {
        word.starts_with(char::is_uppercase) && IMPERATIVES.contains(&word.to_lowercase())
    })
}

fn is_code_or_fragment(draft: &Draft, entry: &Entry) -> bool {
    !draft.text(entry.text).starts_with(char::is_uppercase)
}

/// A blank line and another marker set an entry apart from a tight list. With one marker they
/// would be one loose list, in which every entry renders as a paragraph.
pub(super) fn part_tight_lists(draft: &Draft, section: &Section) -> bool {
    let (mut is_tight, mut is_parted) = (false, false);
    for [upper, lower] in section.entries.array_windows() {
        let between = &draft.text[upper.span.end()..lower.span.start()];
        if !between.trim_start().is_empty() {
            continue;
        }
        let has_paragraphs = upper.lines.iter().any(|line| line.kind == LineKind::Blank);
        let has_blank_line = between.matches('\n').count() > 1;
        let markers = [upper, lower].map(|entry| draft.text(entry.bullet.marker));
        let are_bullets = markers.iter().all(|marker| marker.len() == 1);
        let is_loose_already = has_paragraphs || (has_blank_line && markers[0] == markers[1]);
        if is_loose_already {
            return false;
        }
        is_tight |= !has_blank_line;
        is_parted |= has_blank_line && are_bullets;
    }
    is_tight && is_parted
}

/// The sub-bullets of `entry` mix `+` with `-`. They are never cited, so nothing speaks for a slip.
pub(super) fn have_meaning_inside(draft: &Draft, entry: &Entry) -> bool {
    let bullets = || {
        entry.lines.iter().filter_map(|line| match line.kind {
            LineKind::Bullet(bullet) => Some(bullet),
            _ => None,
        })
    };
    let is = |sign: &'static str| move |bullet: &Bullet| draft.text(bullet.marker) == sign;
    let minus_indents: rustc_hash::FxHashSet<u16> = bullets()
        .filter(is("-"))
        .map(|bullet| bullet.indent)
        .collect();
    bullets()
        .filter(is("+"))
        .any(|plus| minus_indents.contains(&plus.indent))
}

/// The marker that `bullet` gets in the place of its own, where it should have `wanted`.
pub(super) fn replacement(draft: &Draft, bullet: Bullet, wanted: Option<char>) -> Option<char> {
    let wanted = wanted.filter(|&it| !draft.text(bullet.marker).starts_with(it))?;
    // With another marker, `* - -` would be a rule.
    let rest = draft.text[bullet.marker.end()..].chars();
    let mut line = rest.take_while(|&c| c != '\n');
    let has_text = line.any(|c| !c.is_whitespace() && !"-*+".contains(c));
    (bullet.marker.len() == 1 && has_text).then_some(wanted)
}
