//! Whether a list marker may change. Some only mark an item, and some say something about it.

use crate::model::{Bullet, Entry, LineKind, Role, Section};
use crate::syntax::Draft;
use crate::text::List;

static IMPERATIVES: List = List::new(include_str!("../../../data/verbs.txt"));

/// A list with more minuses than this for each plus weighs nothing against anything.
const MINUSES_FOR_EACH_PLUS: usize = 2;
/// A point for or against, or a line of code, is mostly shorter than this.
const WORDS_OF_A_SENTENCE: usize = 6;
/// With a stray `+` in this many lists, the file's writers use it as they use any other marker.
const STRAYS_THAT_RULE_OUT_A_SIGN: usize = 10;

/// What to make of a list whose entries have different markers, from least to most certain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Difference {
    Slip,
    /// It is a slip only if the file has a stray `+` in at least this many other lists.
    SlipAmongStrays(usize),
    Meant,
}

/// `+` beside `-` may mean gain and loss, or be the lines of a diff that has no fence.
///
/// Among entries that describe changes it is a slip: those are cited, or are sentences that stand
/// straight under a heading or open with an imperative. One `+` among other sentences is in doubt.
pub(super) fn as_signs(draft: &Draft, section: &Section, list: &[Entry]) -> Difference {
    let with = |sign| -> Vec<&Entry> {
        let has_sign = |entry: &&Entry| draft.text(entry.bullet.marker) == sign;
        list.iter().filter(has_sign).collect()
    };
    let (pluses, minuses) = (with("+"), with("-"));
    let is_cited = |entry| draft.changelog.cited(entry).next().is_some();
    if pluses.is_empty() || minuses.is_empty() || list.iter().any(is_cited) {
        return Difference::Slip;
    }
    let above = &draft.text[section.body.start().min(list[0].span.start())..list[0].span.start()];
    let is_introduced = !above.trim_start().is_empty();
    let lists_changes = section.title.is_none() || section.role == Role::Kind;
    let is_balanced = pluses.len() * MINUSES_FOR_EACH_PLUS >= list.len() - pluses.len();
    let are_phrases = pluses.iter().all(|plus| is_phrase(draft, plus));
    let are_signs = if are_phrases {
        is_introduced || !lists_changes || list.iter().all(|it| is_code_or_fragment(draft, it))
    } else {
        is_introduced && is_balanced && !pluses.iter().all(|it| opens_with_imperative(draft, it))
    };
    match pluses[..] {
        _ if !are_signs => Difference::Slip,
        [plus] if is_plain_prose(draft, plus, &minuses) => {
            Difference::SlipAmongStrays(STRAYS_THAT_RULE_OUT_A_SIGN)
        }
        _ => Difference::Meant,
    }
}

fn is_phrase(draft: &Draft, entry: &Entry) -> bool {
    draft.text(entry.text).split_whitespace().count() < WORDS_OF_A_SENTENCE
}

/// All are sentences, and the `plus` reads neither as a point in favour nor as a line of a diff.
fn is_plain_prose(draft: &Draft, plus: &Entry, minuses: &[&Entry]) -> bool {
    let first_word = |entry: &Entry| draft.text(entry.text).split(' ').next().unwrap_or_default();
    let opening = first_word(plus);
    let is_capitalized = !is_code_or_fragment(draft, plus) && opening.contains(char::is_lowercase);
    let lowered = opening.to_lowercase();
    let stems = [lowered.strip_suffix('s'), lowered.strip_suffix("es")];
    let describes = stems
        .iter()
        .flatten()
        .any(|stem| IMPERATIVES.contains(stem));
    let may_be_replaced = |minus: &&Entry| is_phrase(draft, minus) || first_word(minus) == opening;
    is_capitalized && !describes && !is_phrase(draft, plus) && !minuses.iter().any(may_be_replaced)
}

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
