//! The library, as a program sees it that has only the public API.

use changelint::{
    Diagnostic, Document, File, Group, Level, Lint, Linter, Meta, Report, Safety, Span,
};

/// A lint that is only a name and a function.
struct Own(&'static str, fn(&File, &mut Report));

impl Lint for Own {
    fn meta(&self) -> Meta {
        Meta::new(
            self.0,
            Group::Custom,
            Level::Error,
            "A built-in rule, written again.",
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        self.1(file, report);
    }
}

fn unknown_sig(file: &File, report: &mut Report) {
    for name in file.entries().flat_map(|entry| entry.sigs()) {
        let written = file.text(name);
        if file
            .known_sigs()
            .any(|known| known.eq_ignore_ascii_case(written))
        {
            continue;
        }
        let finding = report.at(name, format!("unknown SIG `{written}`"));
        let distance = |known: &&str| strsim::osa_distance(known, written);
        if let Some(near) = file.known_sigs().min_by_key(distance) {
            finding
                .help(format!("did you mean `{near}`?"))
                .replace_with(Safety::Unsafe, near);
        }
    }
}

fn impossible_date(file: &File, report: &mut Report) {
    for date in file.releases().iter().filter_map(|release| release.date()) {
        if jiff::civil::Date::new(date.year, date.month, date.day).is_err() {
            let written = file.text(date.span);
            report.at(date.span, format!("there is no such date as `{written}`"));
        }
    }
}

fn mismatched_link(file: &File, report: &mut Report) {
    let last_segment = |url: Span| file.text(url).rsplit('/').next().unwrap();
    for entry in file.entries() {
        let numbers = file
            .references(entry)
            .filter_map(|cited| Some((cited.span, '#', cited.number?.to_string(), cited.url?)));
        let names = file
            .authors(entry)
            .filter_map(|user| Some((user.span, '@', file.text(user.name).to_owned(), user.url?)));
        for (span, sign, shown, url) in numbers.chain(names) {
            let opened = last_segment(url);
            if !opened.eq_ignore_ascii_case(&shown) {
                let message =
                    format!("the label says {sign}{shown}, but the link opens {sign}{opened}");
                report.at(span, message).help("correct whichever is wrong");
            }
        }
    }
}

fn example<'a>(page: &'a str, title: &str) -> &'a str {
    let section = page.split_once(&format!("\n## {title}\n")).unwrap().1;
    section
        .split("```")
        .nth(1)
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1
}

/// Holds `check` against the built-in `rule` on the examples of that rule's page.
#[track_caller]
fn assert_agrees(rule: &str, page: &str, check: fn(&File, &mut Report)) {
    let linter = Linter::with_lints(vec![Box::new(Own("own", check))]).unwrap();
    for (title, has_findings) in [("Bad", true), ("Good", false)] {
        let found = linter.check(&Document::parse("CHANGELOG.md", example(page, title)).unwrap());
        let described =
            |one: &Diagnostic| format!("{:?}", (one.span(), one.message(), one.help(), one.fix()));
        let of_rule = |name: &str| -> Vec<String> {
            found
                .iter()
                .filter(|one| one.rule() == name)
                .map(described)
                .collect()
        };
        assert_eq!(of_rule("own"), of_rule(rule));
        assert_eq!(!of_rule("own").is_empty(), has_findings, "{title}");
    }
}

#[test]
fn unknown_sig_can_be_written_with_the_public_api() {
    assert_agrees(
        "unknown-sig",
        include_str!("../lints/sig/unknown_sig.md"),
        unknown_sig,
    );
}

#[test]
fn impossible_date_can_be_written_with_the_public_api() {
    let page = include_str!("../lints/structure/impossible_date.md");
    assert_agrees("impossible-date", page, impossible_date);
}

#[test]
fn mismatched_link_can_be_written_with_the_public_api() {
    let page = include_str!("../lints/reference/mismatched_link.md");
    assert_agrees("mismatched-link", page, mismatched_link);
}

#[test]
fn a_document_can_be_kept_and_shared_between_threads() {
    fn kept<T: Send + Sync + 'static>(value: T) -> std::sync::Arc<T> {
        std::sync::Arc::new(value)
    }
    let document = kept(Document::parse("CHANGELOG.md", "- It occured.\n").unwrap());
    let checked = std::thread::spawn(move || Linter::default().check(&document).len());
    assert_eq!(checked.join().unwrap(), 1);
}

#[test]
fn a_file_is_opened_with_its_settings_and_errors_are_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("CHANGELOG.md");
    let error = Linter::default().open(&path).unwrap_err();
    assert!(
        error.to_string().starts_with(path.to_str().unwrap()),
        "{error}"
    );

    std::fs::write(&path, "- It occured.\n").unwrap();
    std::fs::write(folder.path().join("changelint.toml"), "ignore = ['typo']").unwrap();
    let linter = Linter::default();
    assert!(linter.check(&linter.open(&path).unwrap()).is_empty());

    std::fs::write(
        folder.path().join("changelint.toml"),
        "\nignore = ['typos']",
    )
    .unwrap();
    let error = Linter::default().open(&path).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("changelint.toml:2: unknown rule `typos`"),
        "{error}"
    );
    assert_eq!(error.advice().collect::<Vec<_>>(), ["did you mean `typo`?"]);
}

#[test]
fn two_rules_cannot_share_a_name() {
    let twin = Own("misspelling", |_, _| {});
    let error = Linter::with_lints(vec![Box::new(twin)]).err().unwrap();
    assert_eq!(error.to_string(), "two rules are named `misspelling`");
}
