//! The one trailer printer, shared by `fmt` and the lints. It declines what it only partly understood.

use crate::model::Edit;
use crate::model::settings::Profile;
use crate::model::sigs;
use crate::model::{Author, Form, Reference, Tag, Trailer, TrailerFault};
use crate::syntax::Draft;
use crate::text::Span;

/// What `fmt` does to a trailer and the blanks before it.
pub(crate) fn edit(draft: &Draft, trailer: &Trailer) -> Option<Edit> {
    // Mending brackets or a prefix changes words, which is for `check --fix`.
    let is_bracketed = |tag: &Tag| {
        draft.text(tag.span).starts_with("[SIG ")
            && draft.text(tag.span).ends_with(']')
            && !tag.names.is_empty()
    };
    let is_sound = trailer.fault.is_none() && trailer.tag.as_ref().is_none_or(is_bracketed);
    if !trailer.listed
        || !is_sound
        || draft.text(trailer.span).contains('\n')
        || draft.changelog.is_verbatim(trailer.span)
    {
        return None;
    }
    let before = draft.text[..trailer.span.start()].trim_end_matches([' ', '\t']);
    let blanks = Span::new(before.len(), trailer.span.start());
    // After a bullet or a line break the blanks are indentation, and `f(#52)` may be no trailer at all.
    let is_apart = !blanks.is_empty()
        || trailer.signed
            && !before.ends_with([']', '(', '\\', '*', '_'])
            && !before.ends_with(char::is_numeric);
    let (span, space) =
        match is_apart && !before.ends_with(['\n', '-', '*', '+']) && !is_ordinal(before) {
            true => (blanks.to(trailer.span), " "),
            false => (trailer.span, ""),
        };
    let link = draft.conventions.links_at(trailer.span.start());
    // How to separate bare numbers, as in `(#1 #2)`, is each project's own choice.
    let is_free = !link && !trailer.signed && trailer.tag.is_none();
    let printed = space.to_owned()
        + &if is_free {
            draft.text(trailer.span).to_owned()
        } else {
            self::trailer(draft, trailer, link)?
        };
    (printed != draft.text(span)).then(|| Edit::replace(span, printed))
}

fn is_ordinal(before: &str) -> bool {
    before.strip_suffix(['.', ')']).is_some_and(|rest| {
        rest.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
            .ends_with('\n')
    })
}

/// The whole trailer in canonical form. A tag with an unknown name is kept as it is.
pub(crate) fn trailer(draft: &Draft, trailer: &Trailer, link: bool) -> Option<String> {
    let group = group(draft, &[trailer], link)?;
    let Some(found) = &trailer.tag else {
        return Some(group);
    };
    let stop = if draft.text[trailer.group.end()..found.span.start()].contains('.') {
        "."
    } else {
        ""
    };
    let tag = tag(draft, &[found]).unwrap_or_else(|| draft.text(found.span).to_owned());
    Some(format!("{group}{stop} {tag}").trim_end().to_owned())
}

/// One trailer that cites all that `trailers` do.
pub(crate) fn merged(draft: &Draft, trailers: &[&Trailer]) -> Option<String> {
    let tags: Vec<&Tag> = trailers
        .iter()
        .filter_map(|trailer| trailer.tag.as_ref())
        .collect();
    Some(
        format!("{} {}", group(draft, trailers, false)?, tag(draft, &tags)?)
            .trim_end()
            .to_owned(),
    )
}

/// One tag with the names of all `tags`, if every name is known.
pub(crate) fn tag(draft: &Draft, tags: &[&Tag]) -> Option<String> {
    let names = tags
        .iter()
        .flat_map(|tag| &tag.names)
        .map(|&name| draft.sigs.official(draft.text(name)));
    Some(sigs::tag(names.collect::<Option<_>>()?))
}

fn group(draft: &Draft, trailers: &[&Trailer], link: bool) -> Option<String> {
    if trailers
        .iter()
        .any(|trailer| !trailer.listed || trailer.fault == Some(TrailerFault::CutOff))
    {
        return None;
    }
    let references = trailers
        .iter()
        .flat_map(|trailer| draft.changelog.references_in(trailer.group));
    let authors = trailers
        .iter()
        .flat_map(|trailer| draft.changelog.authors_in(trailer.group));
    let parts = references
        .map(|cited| reference(draft, cited, link))
        .chain(authors.map(|cited| author(draft, cited, link)));
    let mut parts: Vec<String> = parts.collect::<Option<_>>()?;
    if trailers.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        parts.retain(|part| seen.insert(part.clone()));
    }
    Some(format!("({})", parts.join(", ")))
}

pub(crate) fn reference(draft: &Draft, cited: &Reference, link: bool) -> Option<String> {
    let (label, written) = (draft.text(cited.label), draft.text(cited.span));
    let agrees = || {
        cited
            .target(draft.text)
            .is_some_and(|target| Some(target.number) == cited.number)
    };
    let lacks_sign = label.bytes().all(|byte| byte.is_ascii_digit())
        && draft.conventions.profile == Profile::Kubernetes;
    Some(
        match (cited.form, cited.url, &draft.conventions.pull_prefix) {
            (Form::Broken, ..) if !agrees() => return None,
            (Form::Broken, Some(url), _) => format!("[{label}]({})", draft.text(url)),
            (Form::Inline, Some(url), _)
                if lacks_sign
                    && agrees()
                    && written.ends_with(&format!("({})", draft.text(url))) =>
            {
                format!("[#{label}]({})", draft.text(url))
            }
            // On GitLab, `#` is for issues and `!` for merge requests.
            (Form::Bare, _, Some(prefix))
                if link
                    && label.starts_with(if prefix.contains("merge_requests") {
                        '!'
                    } else {
                        '#'
                    }) =>
            {
                format!("[{label}]({prefix}{})", cited.number?)
            }
            _ => written.to_owned(),
        },
    )
}

pub(crate) fn author(draft: &Draft, cited: &Author, link: bool) -> Option<String> {
    let (name, written) = (draft.text(cited.name), draft.text(cited.span));
    Some(match (cited.form, cited.url, draft.conventions.host()) {
        (Form::Broken, ..)
            if !cited
                .target(draft.text)
                .is_some_and(|user| user.eq_ignore_ascii_case(name)) =>
        {
            return None;
        }
        (Form::Broken, Some(url), _) => format!("[@{name}]({})", draft.text(url)),
        (Form::Bare, _, Some(host)) if link && written.ends_with(name) => {
            format!("[@{name}]({host}/{name})")
        }
        _ => written.to_owned(),
    })
}
