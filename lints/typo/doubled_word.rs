//! The same word twice running.

use crate::analysis::spelling::Context;
use crate::analysis::spelling::dictionary::{self, Standing};
use crate::lint::prelude::*;
use crate::text::{FUNCTION_WORDS, List};

pub struct DoubledWord;

impl Lint for DoubledWord {
    fn meta(&self) -> Meta {
        Meta::new(
            "doubled-word",
            Group::Typo,
            Level::Error,
            include_str!("doubled_word.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for &(first, second) in &file.survey().doubled {
            let (word, again) = (file.text(first), file.text(second));
            let lower = word.to_ascii_lowercase();
            let is_function_word = FUNCTION_WORDS.get(&lower) == Some("")
                || matches!(lower.as_str(), "to" | "or" | "from");
            let (before, after) = (&file.text[..first.start()], &file.text[second.end()..]);
            let stands_alone = (before.is_empty() || before.ends_with([' ', '\n', '(']))
                && after
                    .trim_start_matches(['.', ','])
                    .chars()
                    .next()
                    .is_none_or(char::is_whitespace);
            // In "a Service service" or "type A a", the capital tells a name from a word.
            let is_same = word == again
                || is_function_word && word.len() > 1 && again == lower && word[1..] == lower[1..];
            let is_word = word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && (word.len() > 1 || word == "a");
            let is_name = !is_function_word
                && word.starts_with(char::is_uppercase)
                && word.ends_with(char::is_lowercase)
                && dictionary::standing(&lower) != Some(Standing::Common);
            let spans_lines = file.text[first.end()..second.start()].contains('\n');
            let context = Context::of(file.parsed(), second);
            if !(stands_alone && is_same && is_word)
                || is_name
                || MEANT.contains(&lower)
                || !is_function_word
                    && (after.trim_start().starts_with(again) || before.trim_end().ends_with(word))
                || spans_lines && !is_function_word
                || context.is_quoted()
            {
                continue;
            }
            let removal = if spans_lines {
                Span::new(
                    second.start(),
                    second.end() + usize::from(after.starts_with(' ')),
                )
            } else {
                Span::new(first.end(), second.end())
            };
            report
                .at(first.to(second), format!("`{again}` is doubled"))
                .help("remove one")
                .fix(
                    Safety::safe_if(
                        is_function_word
                            && !spans_lines
                            && !matches!(
                                lower.as_str(),
                                "to" | "for" | "with" | "from" | "by" | "at" | "it"
                            ),
                    ),
                    [Edit::delete(removal)],
                );
        }
    }
}

static MEANT: List = List::new(include_str!("../../data/doubled-words.txt"));
