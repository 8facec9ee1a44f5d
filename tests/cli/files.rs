//! Finding, reading and writing files.

use std::fs;

use crate::sandbox::*;

#[test]
fn discovery_honours_gitignore_and_exclude() {
    let sandbox = Sandbox::new();
    for name in [
        "CHANGELOG.md",
        "a/History.md",
        "CHANGELOG/1.2.md",
        "debian/changelog",
        "README.md",
        "built/CHANGELOG.md",
        "old/CHANGELOG.md",
        "vendor/x/CHANGELOG.md",
    ] {
        sandbox.write(name, "- It occured\n");
    }
    sandbox
        .write(".gitignore", "built/")
        .write("changelint.toml", "exclude = ['old']");
    let found = sandbox.run("check --output-format json").json();
    let paths: Vec<_> = found["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["path"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(
        paths,
        [
            "CHANGELOG.md",
            "CHANGELOG/1.2.md",
            "a/History.md",
            "debian/changelog"
        ]
    );
    assert_eq!(sandbox.findings("README.md"), ["1 misspelling"]);
}

#[test]
fn a_bad_file_is_named_and_the_others_are_still_done() {
    let sandbox = Sandbox::with("- It occured\n");
    fs::write(sandbox.path("latin.md"), b"- One\n- Caf\xe9\n").unwrap();
    fs::write(sandbox.path("wide.md"), b"-\0 \0A\0").unwrap();
    let done = sandbox.run("check --fix missing.md latin.md wide.md CHANGELOG.md");
    done.assert_fails_with(&[
        "missing.md: ",
        "latin.md:2: not UTF-8",
        "wide.md: has a NUL byte",
    ]);
    assert_eq!(sandbox.read("CHANGELOG.md"), "- It occurred\n");
}

#[test]
fn an_empty_file_is_clean_and_stays_empty() {
    assert_clean("");
    assert_rewrites("fmt", "", "");
}

#[test]
fn the_way_that_a_file_was_saved_changes_no_finding() {
    for name in [
        "keep-a-changelog.md",
        "demo.spec",
        "demo.changes",
        "demo.debian",
        "scraped.txt",
    ] {
        let text = fixture(name);
        let report = |text: &str| Sandbox::with(text).run("check --output-format concise").out;
        for saved in [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replacen('\n', "\r\n", 4),
            text.replace('\n', "\r"),
            text.trim_end().to_owned(),
        ] {
            assert_eq!(report(&saved), report(&text), "{name}");
        }
    }
}

#[test]
fn a_rewrite_keeps_the_bom_and_each_line_ending() {
    let sandbox = Sandbox::with("\u{feff}- One \r\n- Two \n- Three\r\n- Four");
    sandbox.run("fmt");
    assert_eq!(
        sandbox.read("CHANGELOG.md"),
        "\u{feff}- One\r\n- Two\n- Three\r\n- Four\r\n"
    );
}

#[test]
fn tabs_and_no_break_spaces_after_a_bullet_are_read_as_spaces() {
    let text = "- One\n- Two\n-\tThree\n-\u{a0}One\n";
    assert_eq!(findings(text), ["4 duplicate-entry"]);
    assert_rewrites("fmt", text, "- One\n- Two\n- Three\n- One\n");
}

#[test]
fn typographic_spaces_and_marks_part_words_and_accents_do_not() {
    assert_eq!(
        findings("- It\u{a0}occured—twice\n- It occured—twice\n"),
        ["1 misspelling", "2 duplicate-entry", "2 misspelling"]
    );
    assert_clean(
        "- It doesn’t drop the re\u{301}sume\u{301} or the résumé\n- Исправлена утечка\n\
         - Исправлена ошибка\n",
    );
}

#[test]
fn an_unchanged_file_keeps_its_modification_time() {
    let sandbox = Sandbox::with("- One\n");
    let file = fs::File::options()
        .write(true)
        .open(sandbox.path("CHANGELOG.md"))
        .unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(
        [sandbox.run("fmt").code, sandbox.run("check --fix").code],
        [0, 0]
    );
    assert_eq!(
        fs::metadata(sandbox.path("CHANGELOG.md"))
            .unwrap()
            .modified()
            .unwrap(),
        std::time::UNIX_EPOCH
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn names(sandbox: &Sandbox) -> Vec<String> {
        fs::read_dir(sandbox.path(""))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }

    #[test]
    fn a_write_keeps_the_permissions_and_the_symlink() {
        let sandbox = Sandbox::new();
        sandbox.write("real.md", "- One \n");
        fs::set_permissions(sandbox.path("real.md"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.md", sandbox.path("CHANGELOG.md")).unwrap();
        assert_eq!(sandbox.run("fmt CHANGELOG.md real.md").code, 0);
        assert_eq!(sandbox.read("real.md"), "- One\n");
        assert!(sandbox.path("CHANGELOG.md").is_symlink());
        assert_eq!(
            fs::metadata(sandbox.path("real.md"))
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o640
        );
    }

    #[test]
    fn a_read_only_file_is_left_whole() {
        let sandbox = Sandbox::with("- One \n");
        fs::set_permissions(
            sandbox.path("CHANGELOG.md"),
            fs::Permissions::from_mode(0o444),
        )
        .unwrap();
        sandbox
            .run("fmt")
            .assert_fails_with(&["CHANGELOG.md", "read-only"]);
        assert_eq!(
            (sandbox.read("CHANGELOG.md"), names(&sandbox)),
            ("- One \n".to_owned(), vec!["CHANGELOG.md".to_owned()])
        );
    }

    /// Past a limit on file size, a write fails as on a full disk, or the process is killed.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_write_that_fails_or_is_killed_leaves_a_whole_file_and_no_litter() {
        let text = "- One \n".repeat(1000);
        for (trap, code) in [("trap '' XFSZ;", 2), ("", -1)] {
            let sandbox = Sandbox::with(&text);
            let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" fmt");
            assert_eq!(
                finish(
                    sandbox
                        .command("sh")
                        .args(["-c", &script, env!("CARGO_BIN_EXE_changelint")]),
                    ""
                )
                .code,
                code
            );
            assert_eq!(
                (sandbox.read("CHANGELOG.md"), names(&sandbox)),
                (text.clone(), vec!["CHANGELOG.md".to_owned()])
            );
        }
    }
}
