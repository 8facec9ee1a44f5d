//! Splits text into words.

/// The runs of letters and digits in `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words of `text` in lower case, one space apart.
pub(crate) fn plain(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ").to_lowercase()
}
