//! How two spellings differ.

/// A letter is added, dropped or changed, or two are swapped.
pub(crate) fn is_one_slip(a: &str, b: &str) -> bool {
    // One slip leaves the first half of a word as it was, or the second, which is quick to see.
    let (known, other, half) = (a.as_bytes(), b.as_bytes(), a.len().saturating_sub(2) / 2);
    let shares_an_end =
        other.starts_with(&known[..half]) || other.ends_with(&known[known.len() - half..]);
    a.len().abs_diff(b.len()) <= 1 && shares_an_end && strsim::osa_distance(a, b) == 1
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
    let limit = typed.len().div_ceil(4).min(3);
    names
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= limit)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
