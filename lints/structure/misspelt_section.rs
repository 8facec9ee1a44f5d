//! A section name that is nearly one of the six of Keep a Changelog.

use crate::analysis::conventions::KEEP_A_CHANGELOG;
use crate::analysis::spelling::dictionary::{self, Standing};
use crate::lint::prelude::*;
use crate::text::nearest;

pub struct MisspeltSection;

impl Lint for MisspeltSection {
    fn meta(&self) -> Meta {
        Meta::new(
            "misspelt-section",
            Group::Structure,
            Level::Error,
            include_str!("misspelt_section.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        if file.conventions.profile != Profile::KeepAChangelog {
            return;
        }
        for section in file
            .changelog
            .sections()
            .filter(|section| section.level != Section::LABEL)
        {
            let Some(title) = section
                .title
                .filter(|&title| !KEEP_A_CHANGELOG.contains(&file.text(title)))
            else {
                continue;
            };
            let written = file.text(title);
            let right = if written.eq_ignore_ascii_case("depreciated") {
                Some("Deprecated")
            } else {
                nearest(written, KEEP_A_CHANGELOG)
            };
            let Some(right) = right.filter(|right| {
                right[..1].eq_ignore_ascii_case(written.get(..1).unwrap_or_default())
            }) else {
                continue;
            };
            let is_recased = written.eq_ignore_ascii_case(right);
            let is_word = dictionary::standing(&written.to_lowercase()) == Some(Standing::Common);
            if is_recased
                || section.role != Role::Kind
                || !is_word && written.chars().all(char::is_alphabetic)
            {
                report
                    .at(
                        title,
                        format!("`{written}` is not how Keep a Changelog spells this section"),
                    )
                    .help(format!("write `{right}`"))
                    .replace_with(Safety::safe_if(is_recased || !is_word), right);
            }
        }
    }
}
