//! A release heading whose link is not defined, or compares the wrong tags.

use rustc_hash::FxHashMap;

use crate::analysis::beside::Beside;
use crate::lint::prelude::*;
use crate::text::Number;

/// How many releases below are searched for the one before, which bounds the work.
const LOOK_BELOW: usize = 50;

pub struct CompareLink;

impl Lint for CompareLink {
    fn meta(&self) -> Meta {
        Meta::new(
            "compare-link",
            Group::Structure,
            Level::Error,
            include_str!("compare_link.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let links = links(file);
        let mut definitions = links.iter().filter_map(|link| link.definition).peekable();
        if definitions.peek().is_none() {
            return;
        }
        let model = definitions.find_map(|definition| Comparison::of(file, definition));
        let mut definition_below = None;
        for (at, link) in links.iter().enumerate().rev() {
            let below = &links[at + 1..];
            if let Some(definition) = link.definition {
                check_definition(file, link, definition, below, report);
                definition_below = Some(definition);
            } else if Beside::of(file.text, link.version).is_shortcut_link() {
                let label = file.text(link.version);
                let finding =
                    report.at(link.version, format!("`[{label}]` has no link definition"));
                let is_older = |other: &&Link| link.number.is_none() || other.number < link.number;
                if let Some(model) = &model
                    && let Some(older) = numbered(below).find(is_older)
                    && let Some(next) = definition_below
                {
                    let line = format!("[{label}]: {}\n", model.url(older, link));
                    finding.fix(Safety::Safe, [Edit::insert(next.span.start(), line)]);
                }
            }
        }
    }
}

/// A release's version, as the label of a link.
struct Link<'a> {
    version: Span,
    /// The version with no `v`.
    name: &'a str,
    number: Option<Number>,
    is_unreleased: bool,
    definition: Option<&'a Definition>,
}

fn links<'a>(file: &File<'a>) -> Vec<Link<'a>> {
    let definitions = file.changelog.definitions.iter();
    let defined: FxHashMap<String, &Definition> = definitions
        .map(|definition| (file.text(definition.label).to_lowercase(), definition))
        .collect();
    let mut links = Vec::new();
    for release in file.releases().iter().filter(|it| it.package.is_none()) {
        let (Some(version), Some(name)) = (release.version, release.number(file.text)) else {
            continue;
        };
        links.push(Link {
            version,
            name,
            number: Number::parse(name).filter(|_| !release.unreleased),
            is_unreleased: release.unreleased,
            definition: defined.get(&file.text(version).to_lowercase()).copied(),
        });
    }
    links
}

fn numbered<'a, 'b>(below: &'a [Link<'b>]) -> impl Iterator<Item = &'a Link<'b>> {
    let near = below.iter().take(LOOK_BELOW);
    near.filter(|link| link.number.is_some())
}

fn check_definition(
    file: &File,
    link: &Link,
    definition: &Definition,
    below: &[Link],
    report: &mut Report,
) {
    let Some(comparison) = Comparison::of(file, definition) else {
        return;
    };
    let previous = numbered(below).next();
    let (wrong, right, safety) = if let Some(right) = comparison.right_end(link) {
        (comparison.to, right, Safety::Unsafe)
    } else if let Some(previous) = previous
        && comparison.starts_wrongly(link, previous) == Some(true)
    {
        let safety = Safety::safe_if(link.is_unreleased);
        (comparison.from, previous.name.to_owned(), safety)
    } else {
        return;
    };
    let label = file.text(link.version);
    let message = format!("the link for `{label}` compares with `{wrong}`");
    report
        .at(Span::of(wrong, file.text), message)
        .help(format!("write `{right}`"))
        .replace_with(safety, right);
}

/// `…/compare/v1.0.0...v1.1.0`, with the tags' prefix set apart from their versions.
struct Comparison<'a> {
    repository: &'a str,
    tag_prefix: &'a str,
    from: &'a str,
    to: &'a str,
}

impl<'a> Comparison<'a> {
    fn of(file: &File<'a>, definition: &Definition) -> Option<Self> {
        let (repository, range) = file.text(definition.url).split_once("/compare/")?;
        let (from, to) = range.split_once("...")?;
        let (tag_prefix, from) = from.split_at(from.find(|c: char| c.is_ascii_digit())?);
        let to = to.strip_prefix(tag_prefix).unwrap_or(to);
        Some(Self {
            repository,
            tag_prefix,
            from,
            to,
        })
    }

    /// What it should end at, if it does not end at the release that it is for.
    fn right_end(&self, link: &Link) -> Option<String> {
        let own = link.number.as_ref()?;
        if self.to == "HEAD" {
            return Some(self.tag(link));
        }
        (Number::parse(self.to)? != *own).then(|| link.name.to_owned())
    }

    /// Whether it should start at the `previous` release and does not. `None` if that is not known.
    fn starts_wrongly(&self, link: &Link, previous: &Link) -> Option<bool> {
        let (from, previous) = (Number::parse(self.from)?, previous.number.as_ref()?);
        if link.is_unreleased {
            return Some(from < *previous);
        }
        let own = link.number.as_ref().filter(|&own| previous < own)?;
        // A new series may start from its branch point, and a final release from the last one.
        let is_direct_successor = previous.is_in_series_of(own) && !previous.is_pre_release();
        let skips_it = is_direct_successor && from < *previous;
        Some(from >= *own || skips_it)
    }

    /// A URL of the same form for two other releases.
    fn url(&self, from: &Link, to: &Link) -> String {
        format!(
            "{}/compare/{}...{}",
            self.repository,
            self.tag(from),
            self.tag(to)
        )
    }

    fn tag(&self, link: &Link) -> String {
        if link.is_unreleased {
            return "HEAD".to_owned();
        }
        format!("{}{}", self.tag_prefix, link.name)
    }
}
