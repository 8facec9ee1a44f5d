//! Whether a heading names a release. That depends on what it says, not on its level.

use crate::model::{Heading, Release};
use crate::syntax::date;
use crate::text::Span;
use crate::text::{List, plain, words};

static WORDS: List = List::new(include_str!("../../../data/release-words.txt"));

/// The release that `heading` opens. `is_nested` says that it stands under another release's.
pub(super) fn release(text: &str, heading: Heading, is_nested: bool) -> Option<Release> {
    let title = &text[heading.title];
    if !title.contains(|c: char| c.is_ascii_digit())
        && !words(title)
            .take(30)
            .any(|word| WORDS.get(&word.to_lowercase()) == Some("unreleased"))
    {
        return None;
    }
    let shown = without_urls(text, heading.title);
    let first = shown.iter().find_map(|&piece| version(text, piece));
    // In `2024.03.04, Version 1.2.0`, what looks like the first version is the date.
    let is_date = |found: &Span| date::find(text, *found).is_some_and(|date| date.span == *found);
    let later = |found: Span| {
        shown.iter().find_map(|piece| {
            version(
                text,
                Span::new(piece.start().max(found.end()).min(piece.end()), piece.end()),
            )
        })
    };
    let mut version = first.filter(is_date).and_then(later).or(first);
    let mut dates = shown.iter().flat_map(|&piece| {
        let after_version = version
            .filter(|&found| piece.contains(found))
            .map(|found| Span::new(found.end(), piece.end()));
        after_version
            .into_iter()
            .chain([piece])
            .filter_map(|part| date::find(text, part))
    });
    let date = dates.find(|date| Some(date.span) != version);
    if let (Some(found), Some(date)) = (version, date)
        && found.overlaps(date.span)
    {
        version = None;
    }

    let mut other_words = shown
        .iter()
        .flat_map(|&piece| words(&text[piece]))
        .map(|word| Span::of(word, text));
    let is_taken = |word: &Span| {
        [version, date.map(|date| date.span)]
            .iter()
            .flatten()
            .any(|taken| taken.overlaps(*word))
    };
    let role = |word: &Span| WORDS.get(&text[*word].to_lowercase());
    let others: Vec<Span> = other_words
        .by_ref()
        .filter(|word| !is_taken(word))
        .take(30)
        .collect();
    let pending = others
        .iter()
        .find(|word| role(word) == Some("unreleased"))
        .copied();
    let found = Release {
        heading: Some(heading.span),
        version,
        date,
        unreleased: pending.is_some(),
        ..Release::default()
    };

    let Some(version) = version else {
        let is_only_that = others
            .iter()
            .all(|word| matches!(role(word), Some("filler" | "unreleased")));
        let says_so = plain(&text[heading.title]).starts_with("unreleased");
        let is_release =
            says_so || is_only_that && !is_nested && (date.is_some() || pending.is_some());
        return is_release.then_some(Release {
            version: pending,
            ..found
        });
    };

    let (before, after) =
        others.split_at(others.partition_point(|word| word.start() < version.start()));
    let lead = plain(&text[heading.title.start()..version.start()]);
    let name: Vec<&Span> = before
        .iter()
        .filter(|word| role(word) != Some("filler"))
        .collect();
    let package = name
        .first()
        .zip(name.last())
        .map(|(first, last)| first.to(**last));
    if WORDS.get(&lead) == Some("lead") {
        return Some(found);
    }
    let runs_on = text[version.end()..heading.title.end()]
        .strip_prefix(' ')
        .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let is_sentence = runs_on && date.is_none() && after.iter().any(|word| role(word).is_none());
    let is_release = match package {
        Some(_) if before.iter().any(|word| role(word) == Some("about")) => false,
        Some(_) => {
            date.is_some() || name.len() <= 4 && !is_nested && !is_sentence && heading.level <= 2
        }
        None => !is_sentence || !is_nested && text[version].matches('.').count() >= 2,
    };
    let is_in_progress = ["dev", "SNAPSHOT"]
        .iter()
        .any(|suffix| text[version].ends_with(suffix));
    is_release.then_some(Release {
        package,
        unreleased: (found.unreleased || is_in_progress) && date.is_none(),
        ..found
    })
}

/// The title, cut at each `](url)` and HTML tag.
fn without_urls(text: &str, title: Span) -> Vec<Span> {
    let (mut pieces, mut rest) = (Vec::new(), &text[title]);
    while let Some((open, close)) = [("](", ')'), ("<", '>')]
        .iter()
        .filter_map(|&(open, close)| Some((rest.find(open)?, close)))
        .min()
        && let Some(length) = rest[open..].find(close)
        && pieces.len() < 8
    {
        pieces.push(Span::of(&rest[..open], text));
        rest = &rest[open + length + 1..];
    }
    pieces.push(Span::of(rest, text));
    pieces
}

/// The first `1.2`, `v1.2.3-rc.1` or `1.0.0beta` that starts a word.
fn version(text: &str, span: Span) -> Option<Span> {
    let shown = &text[span];
    let mut starts = shown
        .char_indices()
        .take(200)
        .filter(|&(at, _)| !shown[..at].ends_with(|c: char| c.is_alphanumeric() || c == '.'));
    starts.find_map(|(at, _)| {
        let number = shown[at..].strip_prefix(['v', 'V']).unwrap_or(&shown[at..]);
        let minor = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_dotted = minor.len() < number.len()
            && minor
                .strip_prefix('.')?
                .starts_with(|c: char| c.is_ascii_digit());
        let length = shown[at..].find(|c: char| !c.is_ascii_alphanumeric() && !".-+~".contains(c));
        let written =
            shown[at..at + length.unwrap_or(shown.len() - at)].trim_end_matches(['.', '-']);
        is_dotted.then(|| Span::of(written, text))
    })
}
