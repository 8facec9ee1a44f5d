//! How two spellings differ. A slip adds, drops or changes a letter, or swaps two.

/// A name that is typed with more slips than one in this many letters is another name.
const LETTERS_FOR_A_SLIP: usize = 4;
const MOST_SLIPS: usize = 3;

/// How many slips turn one spelling into the other.
pub(crate) fn slips(a: &str, b: &str) -> usize {
    strsim::osa_distance(a, b)
}

pub(crate) fn is_one_slip(a: &str, b: &str) -> bool {
    // One slip leaves the first half of a word as it was, or the second, which is quick to see.
    let half = a.len().saturating_sub(2) / 2;
    let (start, end) = (&a.as_bytes()[..half], &a.as_bytes()[a.len() - half..]);
    let shares_an_end = b.as_bytes().starts_with(start) || b.as_bytes().ends_with(end);
    a.len().abs_diff(b.len()) <= 1 && shares_an_end && slips(a, b) == 1
}

/// They are of one length and differ in two places, as when two letters change places.
pub(crate) fn is_swap(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() == 2
}

/// The name that `typed` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let limit = typed.len().div_ceil(LETTERS_FOR_A_SLIP).min(MOST_SLIPS);
    names
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= limit)
        .map(|name| (slips(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
