//! Reads `changelint.toml`, and points at what is wrong with it.

use regex::{Regex, regex};

use crate::engine::rules::Rules;
use crate::model::settings::{Name, Settings};
use crate::text::Span;
use crate::text::nearest;

pub(crate) const FILE_NAME: &str = "changelint.toml";

#[derive(Debug)]
pub(crate) struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

/// The settings in `text`, and `rules` with those that it defines.
pub(crate) fn read(text: &str, rules: &Rules) -> Result<(Settings, Rules), Mistake> {
    let settings: Settings = toml::from_str(text).map_err(|error| explain(&error))?;
    let at = |name: &Name, message: String, help: &str| Mistake {
        span: Span::new(name.0.span().start, name.0.span().end),
        message,
        help: Some(help.to_owned()),
    };
    for (name, rule) in &settings.custom {
        let written = name.as_str();
        if rules.unknown(written).is_none() || written == "fmt" {
            return Err(at(
                name,
                format!("the name `{written}` is taken"),
                "give the rule another",
            ));
        }
        if written.is_empty()
            || !written
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        {
            return Err(at(
                name,
                format!("`{written}` cannot be a rule's name"),
                "use letters, digits and hyphens",
            ));
        }
        if rule.forbid.is_some() == rule.require.is_some()
            || rule.replace.is_some() && rule.forbid.is_none()
        {
            let help = "`replace` goes with `forbid`";
            return Err(at(
                name,
                format!("the rule `{written}` needs exactly one of `forbid` and `require`"),
                help,
            ));
        }
    }
    for (name, rule) in &settings.custom {
        let (Some(pattern), Some(template)) = (&rule.forbid, &rule.replace) else {
            continue;
        };
        if let Some(group) = unknown_group(&pattern.0, template) {
            let help =
                "write `${1}` where letters follow a group's number, and `$$` for a dollar sign";
            return Err(at(
                name,
                format!("`replace` uses `${group}`, but `forbid` has no such group"),
                help,
            ));
        }
    }
    let rules = rules.with_custom(&settings);
    let named = settings
        .select
        .iter()
        .chain([&settings.ignore])
        .chain(settings.per_file_ignores.values())
        .flatten();
    for name in named.chain(settings.rules.keys()) {
        if let Some((message, help)) = rules.unknown(name.as_str()) {
            return Err(at(name, message, &help));
        }
    }
    Ok((settings, rules))
}

/// The regex crate would put nothing in its place, and so lose the text.
fn unknown_group<'a>(pattern: &Regex, template: &'a str) -> Option<&'a str> {
    let used = regex!(r"(?-u)\$\$|\$\{?(\w+)")
        .captures_iter(template)
        .filter_map(|found| Some(found.get(1)?.as_str()));
    let exists = |group: &str| {
        group.parse().map_or(
            pattern.capture_names().any(|name| name == Some(group)),
            |at: usize| at < pattern.captures_len(),
        )
    };
    used.into_iter().find(|group| !exists(group))
}

/// serde says "unknown field `a`, expected one of `b`, `c`", from which a suggestion can be made.
fn explain(error: &toml::de::Error) -> Mistake {
    let span = error
        .span()
        .map(|range| Span::new(range.start, range.end))
        .unwrap_or_default();
    let message = error.message().trim();
    let mut quoted = message.split('`').skip(1).step_by(2);
    let what = [("unknown field", "setting"), ("unknown variant", "value")]
        .into_iter()
        .find(|(start, _)| message.starts_with(start));
    let Some(((_, what), typed)) = what.zip(quoted.next()) else {
        return Mistake {
            span,
            message: message.to_owned(),
            help: None,
        };
    };
    let known: Vec<&str> = quoted.collect();
    let near = nearest(typed, known.iter().copied()).or_else(|| {
        known
            .iter()
            .copied()
            .find(|name| typed.len() > 3 && name.starts_with(typed))
    });
    let help = near.map_or_else(
        || format!("expected one of `{}`", known.join("`, `")),
        |near| format!("did you mean `{near}`?"),
    );
    Mistake {
        span,
        message: format!("unknown {what} `{typed}`"),
        help: Some(help),
    }
}
