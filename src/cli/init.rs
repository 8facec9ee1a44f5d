//! `changelint init`: writes down the conventions of a changelog, so that they no longer drift with it.

use std::path::{Path, PathBuf};

use super::disk;
use super::project::Projects;
use super::target::Target;
use super::terminal::Failure;
use crate::config::FILE_NAME;
use crate::engine;
use crate::model::Conventions;
use crate::model::Syntax;
use crate::model::settings::Profile;
use crate::report::defuse;

pub(super) fn run(path: Option<PathBuf>, projects: &mut Projects) -> Result<String, Failure> {
    let destination = Path::new(FILE_NAME);
    if destination.symlink_metadata().is_ok() {
        return Err(
            Failure::in_file(destination, "already exists").help("edit it, or remove it first")
        );
    }
    let file = Target::single(path.as_deref(), projects)?;
    let (source, settings) = (file.read()?, &file.project.settings);
    let changelog =
        engine::read(&source, settings).map_err(|refusal| Failure::refused(&file.path, refusal))?;
    let conventions = Conventions::of(source.text(), &changelog, settings);
    disk::replace(destination, None, &describe(&conventions, changelog.syntax))?;
    Ok(defuse::text(&format!(
        "Wrote {FILE_NAME} from the conventions of {}.\n",
        file.path.display()
    )))
}

fn describe(conventions: &Conventions, syntax: Syntax) -> String {
    let mut text =
        String::from("# Every setting is optional. `changelint schema` describes them all.\n");
    let mut setting =
        |comment: &str, line: String| text.extend(["\n# ", comment, "\n", &line, "\n"]);
    let profile = Profile::NAMES
        .iter()
        .find(|(_, profile)| *profile == conventions.profile)
        .filter(|_| syntax == Syntax::Markdown);
    if let Some((name, _)) = profile {
        setting(
            "The kind of changelog, which gives the defaults.",
            format!("profile = \"{name}\""),
        );
    }
    if let Some(address) = conventions
        .repository()
        .filter(|address| address.starts_with("http") && address.matches('/').count() > 2)
    {
        setting(
            "Where `#N` links to.",
            format!("repository = {}", toml::Value::from(address)),
        );
    }
    setting(
        "Words that are spelt right, though no dictionary has them.",
        "words = []".to_owned(),
    );
    setting(
        "A level for any rule or group of `changelint rules`.",
        "[rules]\n# style = \"warning\"".to_owned(),
    );
    if syntax == Syntax::Markdown {
        let links = conventions
            .linked
            .map(|linked| format!("\nlink-references = {linked}"))
            .unwrap_or_default();
        let (bullet, indent) = (conventions.bullet, conventions.indent);
        setting(
            "What `changelint fmt` makes of an entry.",
            format!("[format]\nbullet = \"{bullet}\"\nindent = {indent}{links}"),
        );
    }
    text
}
