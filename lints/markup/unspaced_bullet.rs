//! A bullet with no space after its marker, which renders as part of the entry above.

use crate::analysis::sentence;
use crate::lint::prelude::*;

pub struct UnspacedBullet;

impl Lint for UnspacedBullet {
    fn meta(&self) -> Meta {
        Meta::new(
            "unspaced-bullet",
            Group::Markup,
            Level::Error,
            include_str!("unspaced_bullet.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        for entry in file.entries().filter(|_| file.syntax() == Syntax::Markdown) {
            for line in entry
                .lines
                .iter()
                .filter(|line| line.kind == LineKind::Text && line.indent == entry.bullet.indent)
            {
                let written = line.span.trim(file.text);
                let Some(rest) = file
                    .text(written)
                    .strip_prefix(file.text(entry.bullet.marker))
                else {
                    continue;
                };
                // It may also be a flag such as `-Werror`, or the start of emphasis.
                let word = rest.split(' ').next().unwrap_or_default();
                if sentence::verb(word).is_some() && !rest.contains('*') {
                    let word = Span::of(word, file.text);
                    report
                        .at(written.to(word), "this bullet has no space after it")
                        .fix(Safety::Safe, [Edit::insert(word.start(), " ")]);
                }
            }
        }
    }
}
