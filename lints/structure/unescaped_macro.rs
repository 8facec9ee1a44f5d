//! A `%` in a spec's changelog that rpm will expand.

use crate::lint::prelude::*;

pub struct UnescapedMacro;

impl Lint for UnescapedMacro {
    fn meta(&self) -> Meta {
        Meta::new(
            "unescaped-macro",
            Group::Structure,
            Level::Warning,
            include_str!("unescaped_macro.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let lines = file
            .releases()
            .iter()
            .filter(|_| file.syntax() == Syntax::Rpm)
            .flat_map(|release| release.span.lines(file.text));
        for line in lines.filter(|&line| !is_instruction(file.text(line))) {
            let mut rest = file.text(line);
            while let Some((_, after)) = rest.split_once('%') {
                rest = after.strip_prefix('%').unwrap_or(after);
                let before = &file.text[line.start()..Span::of(after, file.text).start()];
                let is_encoded = after.bytes().take(2).all(|byte| byte.is_ascii_hexdigit())
                    && before
                        .bytes()
                        .rev()
                        .take(300)
                        .take_while(|&byte| byte != b' ')
                        .any(|byte| byte == b'/')
                    && before.contains("://");
                if !is_encoded
                    && after.starts_with(|c: char| c.is_ascii_alphanumeric() || "_{([".contains(c))
                {
                    let sign = Span::of(after, file.text).start() - 1;
                    let length = after
                        .bytes()
                        .take(40)
                        .take_while(|byte| {
                            byte.is_ascii_alphanumeric() || b"_{}?!([".contains(byte)
                        })
                        .count();
                    report
                        .at(
                            Span::new(sign, sign + 1 + length),
                            format!("rpm takes `%{}` for a macro", &after[..length]),
                        )
                        .help("write `%%`")
                        .fix(
                            Safety::safe_if(!file.text(line).starts_with('*')),
                            [Edit::insert(sign, "%")],
                        );
                }
            }
        }
    }
}

/// A line that is there for rpm to act on.
fn is_instruction(line: &str) -> bool {
    let word = line
        .strip_prefix('%')
        .map(|rest| rest.trim_start_matches(['{', '?']));
    word.is_some_and(|word| {
        ["autochangelog", "if", "else", "elif", "endif", "include"]
            .iter()
            .any(|name| word.starts_with(name))
    })
}
