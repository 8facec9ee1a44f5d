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
        for section in file.changelog.sections() {
            let Some(title) = section.title.filter(|_| section.level != Section::LABEL) else {
                continue;
            };
            let written = file.text(title);
            let Some(right) = name_meant(written) else {
                continue;
            };
            let is_recased = written.eq_ignore_ascii_case(right);
            let is_word = dictionary::standing(&written.to_lowercase()) == Some(Standing::Common);
            // A known kind of section, such as "Fixes" or "Fixed:", is the project's own choice.
            let is_misspelt = !is_word && written.chars().all(char::is_alphabetic);
            if section.role == Role::Kind && !is_recased && !is_misspelt {
                continue;
            }
            let message = format!("`{written}` is not how Keep a Changelog spells this section");
            report
                .at(title, message)
                .help(format!("write `{right}`"))
                .replace_with(Safety::safe_if(is_recased || !is_word), right);
        }
    }
}

/// The one of the six names that `written` is nearly, but not quite.
fn name_meant(written: &str) -> Option<&'static str> {
    if KEEP_A_CHANGELOG.contains(&written) {
        return None;
    }
    let right = nearest(written, KEEP_A_CHANGELOG)?;
    let has_its_initial = right[..1].eq_ignore_ascii_case(written.get(..1)?);
    has_its_initial.then_some(right)
}
