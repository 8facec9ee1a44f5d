//! A flag, path, API field, feature gate or command that is not in a code span.

use regex::regex;

use crate::analysis::sentence;
use crate::lint::prelude::*;
use crate::model::settings::CodeKind;
use crate::text::{List, TERMS};

pub struct BareCode;

impl Lint for BareCode {
    fn meta(&self) -> Meta {
        Meta::new(
            "bare-code",
            Group::Style,
            Level::Warning,
            include_str!("bare_code.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let is_wanted = |kind| match &file.settings.style.code_spans {
            Some(kinds) => kinds.contains(&kind),
            None => {
                file.syntax() == Syntax::Markdown
                    && (kind != CodeKind::FeatureGates
                        || file.conventions.profile == Profile::Kubernetes)
            }
        };
        for entry in file.changes() {
            let tokens = sentence::tokens(file.parsed(), entry);
            let mut rest = tokens.as_slice();
            while let Some(&first) = rest.first() {
                let (length, kind) = match command_length(file, rest) {
                    0 => (
                        1,
                        kind(file, first).filter(|_| {
                            !file.text[first.end()..].starts_with(':')
                                || first.start() != entry.text.start()
                        }),
                    ),
                    length => (length, Some(CodeKind::Commands)),
                };
                let span = first.to(rest[length - 1]);
                rest = &rest[length..];
                if kind.is_some_and(is_wanted) {
                    let written = file.text(span);
                    let is_quoted = ['"', '\''].iter().any(|&quote| {
                        file.text[..span.start()].ends_with(quote)
                            && file.text[span.end()..].starts_with(quote)
                    });
                    // Part of a longer quotation is somebody's exact words.
                    if !is_quoted && file.text[..span.start()].ends_with(['"', '\'']) {
                        continue;
                    }
                    let whole = if is_quoted {
                        Span::new(span.start() - 1, span.end() + 1)
                    } else {
                        span
                    };
                    report
                        .at(span, format!("`{written}` belongs in a code span"))
                        .fix(
                            Safety::Unsafe,
                            [Edit::replace(whole, format!("`{written}`"))],
                        );
                }
            }
        }
    }
}

static COMMANDS: List = List::new(include_str!("../../data/commands.txt"));

fn kind(file: &File, token: Span) -> Option<CodeKind> {
    let word = file.text(token);
    let is_term = || {
        TERMS.keys().any(|term| term.eq_ignore_ascii_case(word))
            || file.settings.style.terms.iter().any(|term| term == word)
    };
    if word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) && !word.starts_with('/')
        || is_term()
    {
        return None;
    }
    let shapes = [
        (regex!(r"^--[a-z][a-z0-9-]*(=[^ ]+)?$"), CodeKind::Flags),
        (
            regex!(
                r"(?-u)^(~?(/[\w.*-]+)+/?|[\w-]+(\.[\w-]+)+(/[\w.-]+)+|[\w./-]+\.(k8s\.io|ya?ml|json|toml|conf|sh))$"
            ),
            CodeKind::Paths,
        ),
        (
            regex!(
                r"(?-u)^([A-Za-z]\w*_\w+|\.?(spec|status|metadata|\w*[a-z][A-Z]\w*)(\.[A-Za-z]\w+)+|\w+\.[A-Z][a-zA-Z]\w+)$"
            ),
            CodeKind::Fields,
        ),
    ];
    if let Some((_, kind)) = shapes.iter().find(|(shape, _)| shape.is_match(word)) {
        return Some(*kind);
    }
    // A short name such as PodGroup or initContainer reads as a noun, unless the sentence says what it names.
    let humps = 1 + word
        .as_bytes()
        .windows(2)
        .skip(1)
        .filter(|pair| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase())
        .count();
    let (before, after) = (
        file.text[..token.start()].split_whitespace().next_back(),
        file.text[token.end()..].split_whitespace().next(),
    );
    let is_named = before.into_iter().chain(after).any(|word| {
        ["feature", "gate", "field", "plugin"]
            .iter()
            .any(|noun| word.starts_with(noun))
    });
    let is_camel = regex!(r"(?-u)^\w*([a-z][A-Z]|[A-Z]{2}[a-z]{2})\w*$").is_match(word);
    let kind = if word.starts_with(char::is_lowercase) {
        CodeKind::Fields
    } else {
        CodeKind::FeatureGates
    };
    (is_camel && (humps >= 3 || is_named)).then_some(kind)
}

/// How many of `tokens` make a program, its subcommands and its flags.
fn command_length(file: &File, tokens: &[Span]) -> usize {
    let joined = 1 + tokens
        .windows(2)
        .take(12)
        .take_while(|pair| &file.text[pair[0].end()..pair[1].start()] == " ")
        .count();
    let words: Vec<&str> = tokens[..joined]
        .iter()
        .map(|&token| file.text(token))
        .collect();
    let own = file
        .settings
        .style
        .commands
        .iter()
        .map(|command| command.split(' ').collect::<Vec<_>>());
    let own = own
        .filter(|command| words.starts_with(command))
        .map(|command| command.len())
        .max();
    let built_in = COMMANDS.get(words[0]).map(|known| {
        words[1..]
            .iter()
            .take_while(|word| known.split(' ').any(|known| known == **word))
            .count()
    });
    let length = own.or(built_in.filter(|&count| count > 0).map(|count| count + 1));
    length.map_or(0, |length| {
        length
            + words[length..]
                .iter()
                .take_while(|word| word.starts_with("--"))
                .count()
    })
}
