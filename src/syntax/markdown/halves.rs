//! Reads the markup of a large file in two halves, side by side.
//!
//! A heading in column 1 closes every list, quote and table, so what follows it can be read alone.
//! Where that is not so, as with a link's definition, the file is read whole.

use memchr::memmem;

use super::markup::{self, Markup};
use crate::model::Changelog;
use crate::syntax::line;
use crate::text::Span;
use crate::threads::side_by_side;

/// In a shorter text, another thread saves about as much as it costs.
const BYTES_WORTH_A_THREAD: usize = 1 << 18;

/// The same as [`markup::read`] gives for `extent`.
pub(super) fn markup(text: &str, extent: Span, changelog: &mut Changelog) -> Markup {
    if extent.len() >= BYTES_WORTH_A_THREAD
        && !seems_to_define_links(text)
        && let Some(cut) = heading_after_a_list(text, extent.start() + extent.len() / 2)
        && let Some(markup) = in_halves(text, extent, cut, changelog)
    {
        return markup;
    }
    markup::read(text, extent, changelog)
}

/// A quick guess, to save work that would be thrown away. [`in_halves`] makes the exact check.
fn seems_to_define_links(text: &str) -> bool {
    line::starting_with(text, "[").any(|at| text[Span::at(at).whole_lines(text)].contains("]: "))
}

/// The start of the first heading after `from` that follows a bullet, and so is seldom in code.
fn heading_after_a_list(text: &str, from: usize) -> Option<usize> {
    let blank_lines = memmem::find_iter(&text.as_bytes()[from..], "\n\n#").map(|at| from + at);
    let mut starts = blank_lines.map(|at| at + "\n\n".len());
    starts.find(|&start| {
        let above = Span::at(text[..start].trim_end().len()).whole_lines(text);
        let is_heading = ["# ", "## ", "### "]
            .iter()
            .any(|it| text[start..].starts_with(it));
        is_heading && line::bullet(text, above.trim_line_break(text)).is_some()
    })
}

/// `None` if one half depends on the other.
fn in_halves(text: &str, extent: Span, cut: usize, changelog: &mut Changelog) -> Option<Markup> {
    let read = |start, end| {
        let mut found = Changelog::default();
        (markup::read(text, Span::new(start, end), &mut found), found)
    };
    let ((mut markup, above), (lower, below)) =
        side_by_side(|| read(extent.start(), cut), || read(cut, extent.end()));
    // A fence or a comment that reaches the cut may go on past it.
    let last_block = markup.blocks.iter().map(|block| block.span.end()).max();
    let may_be_open = last_block.is_some_and(|end| end >= text[..cut].trim_end().len());
    if may_be_open || markup.has_definitions || lower.has_definitions {
        return None;
    }
    markup.blocks.extend(lower.blocks);
    markup.marks.extend(lower.marks);
    for half in [above, below] {
        changelog.flaws.extend(half.flaws);
        changelog.undefined_links.extend(half.undefined_links);
    }
    Some(markup)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIECES: [&str; 12] = [
        "- An [entry](url) with `code` and [#52]\n",
        "- An open `span and [bracket\n",
        "  that closes` here](url)\n",
        "```\n",
        "- <!-- an open comment\n",
        "<!--\n",
        "-->\n",
        "<pre>\n",
        "> [#52]: url\n",
        "[^1]: A note on [^1].\n",
        "a | b\n-|-\n",
        "\n",
    ];

    #[test]
    fn two_halves_give_what_the_whole_does_or_are_refused() {
        let pairs = PIECES.iter().flat_map(|a| PIECES.map(|b| [*a, b].concat()));
        let mut accepted = 0;
        for (upper, lower) in pairs.flat_map(|upper| PIECES.map(|lower| (upper.clone(), lower))) {
            let text = format!("{upper}- Last [^1] [#52]\n\n## Next\n{lower}");
            let (extent, cut) = (
                Span::new(0, text.len()),
                heading_after_a_list(&text, 0).unwrap(),
            );
            let [mut whole, mut halved] = [Changelog::default(), Changelog::default()];
            let wanted = markup::read(&text, extent, &mut whole);
            if let Some(markup) = in_halves(&text, extent, cut, &mut halved) {
                assert_eq!(
                    format!("{markup:?} {halved:?}"),
                    format!("{wanted:?} {whole:?}"),
                    "{text}"
                );
                accepted += 1;
            }
        }
        assert!(accepted > PIECES.len());
    }
}
