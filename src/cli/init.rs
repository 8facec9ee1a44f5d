//! `changelint init`: writes down a changelog's conventions, so that they no longer drift with it.

use std::path::Path;

use crate::document::Document;
use crate::engine::Linter;
use crate::model::settings::Profile;
use crate::model::{Conventions, Error};
use crate::report::defuse;
use crate::workspace::{SETTINGS_FILE, disk};

pub(super) fn run(path: Option<&Path>, linter: &Linter) -> Result<String, Error> {
    let destination = Path::new(SETTINGS_FILE);
    if destination.symlink_metadata().is_ok() {
        return Err(
            Error::in_file(destination, "already exists").help("edit it, or remove it first")
        );
    }
    let document = linter.workspace.single(path)?.open()?;
    disk::replace(destination, None, &settings_for(&document))?;
    let learnt_from = document.path().display();
    Ok(defuse::text(&format!(
        "Wrote {SETTINGS_FILE} from the conventions of {learnt_from}.\n"
    )))
}

fn settings_for(document: &Document) -> String {
    let conventions = document.conventions();
    let has_own_layout = !document.syntax().is_package();
    let mut text =
        String::from("# Every setting is optional. `changelint schema` describes them all.\n");
    let mut setting =
        |comment: &str, lines: &str| text.extend(["\n# ", comment, "\n", lines, "\n"]);

    let profile = Profile::NAMES
        .iter()
        .find(|(_, profile)| *profile == conventions.profile);
    if let Some((name, _)) = profile.filter(|_| has_own_layout) {
        setting(
            "The kind of changelog, which gives the defaults.",
            &format!("profile = \"{name}\""),
        );
    }
    if let Some(address) = conventions.forge().map(|forge| forge.address.as_str()) {
        setting(
            "Where `#N` links to.",
            &format!("repository = {}", toml::Value::from(address)),
        );
    }
    setting(
        "Words that are spelt right, though no dictionary has them.",
        "words = []",
    );
    setting(
        "A level for any rule or group of `changelint rules`.",
        "[rules]\n# style = \"warning\"",
    );
    if has_own_layout {
        setting(
            "What `changelint fmt` makes of an entry.",
            &layout(conventions),
        );
    }
    text
}

fn layout(conventions: &Conventions) -> String {
    let Conventions {
        bullet,
        indent,
        linked,
        ..
    } = conventions;
    let links = linked.map(|linked| format!("\nlink-references = {linked}"));
    format!(
        "[format]\nbullet = \"{bullet}\"\nindent = {indent}{}",
        links.unwrap_or_default()
    )
}
