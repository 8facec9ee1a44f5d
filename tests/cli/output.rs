//! The output formats.

use crate::sandbox::*;

const EMOJI: &str = "- 🎉 Café: it occured\n";

fn example() -> Sandbox {
    Sandbox::with(&fixture("four-faults.md"))
}

#[test]
fn people_get_an_excerpt_or_a_line_and_then_what_can_be_fixed() {
    assert_snapshot("full", &example().run("check").out);
    assert_snapshot(
        "concise",
        &example().run("check --output-format concise").out,
    );
    assert_snapshot("statistics", &example().run("check --statistics").out);
}

#[test]
fn every_format_has_its_own_columns_on_a_line_with_emoji() {
    let sandbox = Sandbox::with(EMOJI);
    let run = |format: &str| sandbox.run(&format!("check --output-format {format}"));
    for format in ["json", "gitlab", "rdjson", "github"] {
        assert_snapshot(format, &run(format).out);
    }
    assert!(
        run("full").out.contains("CHANGELOG.md:1:14")
            && run("concise").out.starts_with("CHANGELOG.md:1:14: ")
    );
    let sarif = &run("sarif").json()["runs"][0];
    let region = &sarif["results"][0]["locations"][0]["physicalLocation"]["region"];
    assert_eq!(
        (
            &sarif["columnKind"],
            &region["startColumn"],
            &region["endColumn"]
        ),
        (&"unicodeCodePoints".into(), &14.into(), &21.into())
    );
}

#[test]
fn fingerprints_are_distinct_and_outlast_a_move() {
    let fingerprints = |text: &str| -> Vec<String> {
        let report = Sandbox::with(text)
            .run("check --output-format gitlab")
            .json();
        report
            .as_array()
            .unwrap()
            .iter()
            .map(|issue| issue["fingerprint"].to_string())
            .collect()
    };
    let before = fingerprints("- It occured, and then it occured\n");
    assert_ne!(before[0], before[1]);
    assert_eq!(
        before,
        fingerprints("* A new one\n*   It occured, and then it occured\n")
    );
}

#[test]
fn in_github_actions_the_default_is_annotations_and_a_summary() {
    let sandbox = Sandbox::with(EMOJI);
    let done = finish(
        sandbox
            .changelint("check")
            .env("GITHUB_ACTIONS", "true")
            .env("GITHUB_STEP_SUMMARY", sandbox.path("summary")),
        "",
    );
    assert!(
        done.out
            .starts_with("::error file=CHANGELOG.md,line=1,col=14,")
    );
    assert_snapshot("summary", &sandbox.read("summary"));
}

#[test]
fn changelog_text_never_becomes_a_command_an_escape_or_markup() {
    let sandbox = Sandbox::with(
        "- One\n  ::warning::it occured \x1b[31m ##[group] \u{202e}\u{9b}\n\
         - Two <b>|[x](y) 100%0A ##[error]\n",
    );
    sandbox.write(
        "changelint.toml",
        "[custom.all]\nforbid = '(?s).+'\nin = 'text'",
    );
    for arguments in [
        "full",
        "concise",
        "json",
        "github",
        "sarif",
        "gitlab",
        "rdjson",
        "full --diff",
    ] {
        let mut command = sandbox.changelint(&format!("check --output-format {arguments}"));
        let out = finish(
            command
                .env("GITHUB_ACTIONS", "true")
                .env("GITHUB_STEP_SUMMARY", sandbox.path("summary")),
            "",
        )
        .out;
        assert!(
            out.contains("occured")
                && !out.contains(['\x1b', '\u{202e}', '\u{9b}'])
                && !out.contains("##["),
            "{arguments}: {out}"
        );
        assert!(
            !out.lines()
                .any(|line| line.trim_start().starts_with("::warning")),
            "{arguments}"
        );
        assert!(arguments != "github" || out.contains("100%250A"));
    }
    let summary = sandbox.read("summary");
    assert!(
        !summary.contains("<b>")
            && !summary.contains("[x]")
            && summary
                .lines()
                .filter(|line| line.starts_with('|'))
                .all(|row| row.matches('|').count() == 5)
    );
    assert!(
        sandbox.run("check --output-format json").json()["diagnostics"][0]["message"]
            .as_str()
            .unwrap()
            .contains("\x1b[31m ##[group]")
    );
}

#[test]
fn no_color_outranks_forced_color() {
    let sandbox = Sandbox::with(EMOJI);
    assert!(
        finish(sandbox.changelint("check").env("CLICOLOR_FORCE", "1"), "")
            .out
            .contains('\x1b')
    );
    assert!(
        !finish(
            sandbox
                .changelint("check")
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", "1"),
            ""
        )
        .out
        .contains('\x1b')
    );
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = example()
        .changelint("rules")
        .current_dir(std::env::temp_dir())
        .arg("--isolated")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((done.status.code(), done.stderr.len()), (Some(0), 0));
}

#[test]
fn completions_name_the_commands() {
    assert!(
        Sandbox::new()
            .run("completions bash")
            .out
            .contains("--write-baseline")
    );
}

#[test]
fn the_closing_line_names_a_lone_file_and_counts_several() {
    let sandbox = Sandbox::with("- It occured\n- It is seperate \n- TODO\n");
    let closing = |arguments| {
        let done = sandbox.run(arguments);
        (done.out + &done.err).lines().last().unwrap().to_owned()
    };
    let rest = "in CHANGELOG.md. `--fix --unsafe-fixes` can fix 1.";
    assert_eq!(
        closing("check --diff"),
        format!("Would apply 2 fixes. 1 error would remain {rest}")
    );
    assert_eq!(
        closing("check --fix"),
        format!("Applied 2 fixes. 1 error remains {rest}")
    );
    let previewed = sandbox.run("fmt --check");
    assert_eq!(
        previewed.out + &previewed.err,
        "Would reformat CHANGELOG.md\n"
    );
    assert_eq!(closing("fmt"), "Reformatted CHANGELOG.md.");
    assert_eq!(
        closing("check --fix --unsafe-fixes"),
        "Applied 1 fix. No problems remain in CHANGELOG.md."
    );
    sandbox.write("a/CHANGELOG.md", "- One\n");
    assert_eq!(closing("check"), "Found no problems in 2 files.");
}

#[test]
fn sarif_links_each_related_location_from_its_message() {
    let log = Sandbox::with("- One\n- One\n")
        .run("check --output-format sarif")
        .json();
    let result = &log["runs"][0]["results"][0];
    assert_eq!(result["relatedLocations"][0]["id"], 1);
    assert!(
        result["message"]["text"]
            .as_str()
            .unwrap()
            .ends_with("([the first copy](1))")
    );
}

#[test]
fn sarif_keeps_the_errors_when_it_has_more_results_than_github_takes() {
    let sandbox = Sandbox::with(&("- Fix bug\n".repeat(25_001) + "- TODO\n"));
    let done = sandbox.run("check --output-format sarif --select vague-entry,placeholder-entry");
    let log = done.json();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.len(), 25_000);
    assert_eq!(results[0]["ruleId"], "placeholder-entry");
    assert!(
        done.err.contains("25000 of the 25002 findings"),
        "{}",
        done.err
    );
}

#[test]
#[cfg(unix)]
fn sarif_names_the_file_that_a_symlink_leads_to() {
    let sandbox = Sandbox::new();
    sandbox
        .write("docs/news.md", "- It occured\n")
        .git("init -q");
    std::os::unix::fs::symlink("docs/news.md", sandbox.path("CHANGELOG.md")).unwrap();
    let log = sandbox
        .run("check --output-format sarif CHANGELOG.md")
        .json();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "docs/news.md");
}
