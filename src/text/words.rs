//! The ways to split text into words. They differ in what holds a word together.
//!
//! | Splitter | Splits `Don't use a_b<c` into | For |
//! |---|---|---|
//! | [`words`] | `Don`, `t`, `use`, `a`, `b`, `c` | Nearly everything |
//! | [`spelt_words`] | `Don't`, `use`, `a_b`, `c` | Looking words up in a dictionary |
//! | [`compared_words`] | `Don`, `t`, `use`, `a`, `b<c` | Telling two entries apart |

use super::Span;

/// The runs of letters and digits in `text`.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words of `text` in lower case, one space apart.
pub(crate) fn plain(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `word` with a capital first letter.
pub(crate) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// The runs of letters, digits and `_` in a span, with their apostrophes and accents.
///
/// Every word of a file passes through here, so ASCII is read without being decoded.
pub(crate) fn spelt_words(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let text = &text[..span.end()];
    let mut at = span.start();
    std::iter::from_fn(move || {
        let start = start_of_word(text, at)?;
        at = end_of_word(text, start);
        Some(Span::new(start, at))
    })
}

#[inline]
fn start_of_word(text: &str, from: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let may_start = |&byte: &u8| is_ascii_word_part(byte) || !byte.is_ascii();
    let at = from + bytes[from..].iter().position(may_start)?;
    if bytes[at].is_ascii() {
        return Some(at);
    }
    Some(at + text[at..].find(|c: char| c.is_alphanumeric() || c == '_')?)
}

#[inline]
fn end_of_word(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let mut at = start;
    loop {
        while at < bytes.len() && is_ascii_word_part(bytes[at]) {
            at += 1;
        }
        if bytes.get(at).is_none_or(|&byte| byte == b' ') {
            return at;
        }
        match continuation(&text[at..]) {
            Some(length) => at += length,
            None => return at,
        }
    }
}

fn is_ascii_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length of the apostrophe, letter or accent with which `rest` carries a word on.
fn continuation(rest: &str) -> Option<usize> {
    for apostrophe in ["'", "\\'", "’"] {
        let after = rest.strip_prefix(apostrophe);
        if after.is_some_and(|after| after.starts_with(char::is_alphabetic)) {
            return Some(apostrophe.len());
        }
    }
    let next = rest.chars().next()?;
    let is_combining_accent = ('\u{300}'..='\u{36f}').contains(&next);
    (next.is_alphanumeric() || is_combining_accent).then(|| next.len_utf8())
}

/// The runs of letters, digits, operators and other scripts in `text`. `a < b` is not `a > b`.
///
/// A no-break space separates words as any other space does.
pub(crate) fn compared_words(text: &str) -> impl Iterator<Item = &str> {
    const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
    let bytes = text.as_bytes();
    // The length of the separator at an offset, which is 0 inside a word.
    let separator = move |at: usize| match SEPARATES.get(usize::from(bytes[at])) {
        Some(&separates) => usize::from(separates),
        None if bytes[at..].starts_with(NO_BREAK_SPACE) => NO_BREAK_SPACE.len(),
        None => 0,
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < bytes.len() && separator(at) > 0 {
            at += separator(at);
        }
        let start = at;
        while at < bytes.len() && separator(at) == 0 {
            at += 1;
        }
        (start < at).then(|| &text[start..at])
    })
}

/// Whether each ASCII character separates compared words.
static SEPARATES: [bool; 128] = {
    let mut table = [true; 128];
    let mut byte: u8 = 0;
    while byte < 128 {
        let is_operator = matches!(
            byte,
            b'#' | b'<' | b'>' | b'=' | b'+' | b'%' | b'$' | b'&' | b'|' | b'^'
        );
        table[byte as usize] = !(byte.is_ascii_alphanumeric() || is_operator);
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(text: &str) -> Vec<&str> {
        let spans = spelt_words(text, Span::new(0, text.len()));
        spans.map(|span| &text[span]).collect()
    }

    #[test]
    fn each_splitter_holds_together_what_its_use_needs() {
        let text = "Don't use a_b<c";
        assert!(words(text).eq(["Don", "t", "use", "a", "b", "c"]));
        assert_eq!(spelt(text), ["Don't", "use", "a_b", "c"]);
        assert!(compared_words(text).eq(["Don", "t", "use", "a", "b<c"]));
    }

    #[test]
    fn an_accent_does_not_split_a_word() {
        assert_eq!(spelt("“résumé” re\u{301}sume"), ["résumé", "re\u{301}sume"]);
    }
}
