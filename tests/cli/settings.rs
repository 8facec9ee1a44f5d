//! `changelint.toml`, suppression comments, and a project's own rules.

use crate::sandbox::*;

const FAULTY: &str = "- It occured\n- TODO\n";

fn with_settings(text: &str, settings: &str) -> Sandbox {
    let sandbox = Sandbox::with(text);
    sandbox.write("changelint.toml", settings);
    sandbox
}

#[test]
fn the_nearest_settings_above_each_file_apply() {
    let sandbox = with_settings(FAULTY, "ignore = ['typo']");
    sandbox.write("a/b/CHANGELOG.md", FAULTY).write(
        "a/changelint.toml",
        "\u{feff}[rules]\r\nplaceholder = 'off'\r\nmisspelling = 'warning'\r\n",
    );
    assert_eq!(
        sandbox.findings(""),
        ["2 placeholder-entry", "1 misspelling"]
    );
    assert_eq!(sandbox.run("check a").code, 0);
    assert_eq!(sandbox.findings("--isolated a").len(), 2);
}

#[test]
fn the_command_line_outranks_the_settings() {
    let sandbox = with_settings(
        FAULTY,
        "ignore = ['typo']\n[rules]\nmissing-sig-tag = 'error'",
    );
    assert_eq!(sandbox.findings("--select misspelling"), ["1 misspelling"]);
    assert_eq!(
        sandbox.findings("--ignore placeholder"),
        ["1 missing-sig-tag", "2 missing-sig-tag"]
    );
    assert_eq!(sandbox.findings("--isolated --select sig"), [""; 0]);
    sandbox
        .run("check --select typos")
        .assert_fails_with(&["unknown rule `typos`", "did you mean `typo`?"]);
}

#[test]
fn rules_can_be_ignored_by_file() {
    let sandbox = with_settings(
        FAULTY,
        "[per-file-ignores]\n'old/*.md' = ['typo', 'placeholder-entry']",
    );
    sandbox.write("old/CHANGELOG.md", FAULTY);
    assert_eq!(
        (
            sandbox.findings("old").len(),
            sandbox.findings("CHANGELOG.md").len()
        ),
        (0, 2)
    );
}

#[test]
fn a_mistake_is_pointed_at_with_a_suggestion() {
    for (settings, words) in [
        (
            "\nwrods = []",
            ["changelint.toml:2:1", "did you mean `words`?"],
        ),
        (
            "[rules]\nmispelling = 'off'",
            ["changelint.toml:2:1", "did you mean `misspelling`?"],
        ),
        (
            "ignore = ['typo', 'sigs']",
            ["changelint.toml:1:19", "did you mean `sig`?"],
        ),
        (
            "[rules]\ntypo = 'warn'",
            ["changelint.toml:2:8", "did you mean `warning`?"],
        ),
        (
            "[format]\nindent = 9",
            ["changelint.toml:2:10", "from 0 to 3"],
        ),
        (
            "[custom.mine]\nforbid = 'a(b'",
            ["changelint.toml:2:10", "unclosed group"],
        ),
        (
            "[custom.mine]\nmessage = 'no'",
            ["changelint.toml:1:9", "one of `forbid` and `require`"],
        ),
        (
            "[custom.mine]\nforbid = '(a)'\nreplace = '$1s'",
            ["changelint.toml:1:9", "no such group"],
        ),
        (
            "[custom.typo]\nforbid = 'a'",
            ["changelint.toml:1:9", "is taken"],
        ),
    ] {
        with_settings(FAULTY, settings)
            .run("check")
            .assert_fails_with(&words);
    }
}

#[test]
fn another_community_can_have_its_own_sigs() {
    let sandbox = with_settings(
        "- One (#1, @dev) [SIG Gardens]\n- Two (#2, @dev) [SIG Node]\n",
        "sigs = ['Gardens']",
    );
    assert_eq!(sandbox.findings(""), ["2 unknown-sig"]);
}

#[test]
fn comments_suppress_an_entry_or_a_range() {
    let text = "<!-- changelint: ignore typo -->\n- One occured\n\
        - Two occured <!-- changelint: ignore misspelling -- a quotation -->\n- Three occured\n\
        <!-- changelint: off -->\n+ Four occured \n<!-- changelint: on -->\n\
        - Five occured `<!-- changelint: off -->`\n- Six occured\n";
    assert_eq!(
        findings(text),
        ["4 misspelling", "8 misspelling", "9 misspelling"]
    );
    assert_rewrites("fmt", text, text);
    assert_clean(
        "%changelog\n# changelint: off typo\n* Mon Mar 04 2024 Dev - 1.0-1\n- It occured\n",
    );
}

const OWN: &str = r"
[custom.inclusive]
forbid = '(?i)white(list)'
replace = 'allow$1'
safe = true
message = 'say allowlist'
level = 'warning'

[custom.advisory]
require = 'CVE-\d+'
in = 'text'
sections = ['Security']

[custom.plain-headings]
forbid = '!'
in = 'heading'
";

#[test]
fn a_projects_own_rules_forbid_require_and_replace() {
    let text = "## Added!\n\n- A whitelist for `whitelist`\n\n## Security\n\n\
        - Fixed CVE-2024-1\n- Fixed a leak\n";
    let sandbox = with_settings(text, OWN);
    assert_eq!(
        sandbox.findings(""),
        ["1 plain-headings", "3 inclusive", "8 advisory"]
    );
    assert_eq!(
        sandbox.findings("--select custom --ignore advisory,plain-headings"),
        ["3 inclusive"]
    );
    assert!(
        sandbox
            .run("explain inclusive")
            .out
            .contains("say allowlist")
            && sandbox.run("rules").out.contains("plain-headings")
    );
    sandbox.run("check --fix");
    assert_eq!(
        sandbox.read("CHANGELOG.md"),
        text.replacen("whitelist", "allowlist", 1)
    );
    assert_eq!(
        with_settings("- A whitelist <!-- changelint: ignore inclusive -->\n", OWN).findings(""),
        [""; 0]
    );
}

#[test]
fn a_harmful_replacement_is_dropped_and_an_endless_one_is_refused() {
    let text = "- One\n- Two\n";
    for (rule, code, reason) in [
        (
            "forbid = '(?m)^One$'\nreplace = \"1\\n```\"",
            1,
            "CHANGELOG.md:1: an edit here was left out",
        ),
        ("forbid = 'One'\nreplace = 'One One'", 2, "never settled"),
    ] {
        let sandbox = with_settings(text, &format!("[custom.harm]\n{rule}"));
        let done = sandbox.run("check --fix --unsafe-fixes --select custom");
        assert!(
            done.code == code && done.err.contains(reason),
            "{}",
            done.err
        );
        assert_eq!(sandbox.read("CHANGELOG.md"), text);
    }
}

#[test]
fn init_writes_the_conventions_once() {
    let sandbox = Sandbox::with(&fixture("keep-a-changelog.md"));
    let before = sandbox.findings("");
    assert_eq!(sandbox.run("init").code, 0);
    assert_snapshot("init", &sandbox.read("changelint.toml"));
    assert_eq!(
        (sandbox.findings(""), sandbox.run("fmt --check").code),
        (before, 0)
    );
    sandbox.run("init").assert_fails_with(&["already exists"]);
}

#[test]
fn one_rule_can_be_turned_on_while_the_rest_stay_off() {
    assert_eq!(
        findings("<!-- changelint: off -->\n<!-- changelint: on typo -->\n- It occured\n- TODO\n"),
        ["3 misspelling"]
    );
    assert_eq!(
        findings("<!-- changelint-disable -->\n<!-- changelint runs in CI -->\n- One\n"),
        ["1 unknown-directive"]
    );
}
