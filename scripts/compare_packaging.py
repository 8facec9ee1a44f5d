"""Check that rpmspec and dpkg-parsechangelog read changelogs as `changelint parse` does.

    python3 scripts/compare_packaging.py BINARY FILE...

Each file, and each case of tests/fixtures/packaging.toml, is compared before and after `fmt` and
`check --fix`. The stanzas, dates and authors have to agree. `check` has to report whatever the tool
rejects, warns of or misses, and call nothing malformed that it accepts. It also has to accept what
`add` and `release` write. rpm expands macros, and `%(...)` runs a shell, so give this only files that
you trust.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_tz
from pathlib import Path
from typing import NamedTuple

PREAMBLE = "Name: demo\nVersion: 1\nRelease: 1\nSummary: demo\nLicense: MIT\n%description\ndemo\n"
PACKAGER = {"DEBFULLNAME": "Dev", "DEBEMAIL": "dev@example.org", "RPM_PACKAGER": "Dev <dev@example.org>"}
CASES = Path(__file__).resolve().parent.parent / "tests/fixtures/packaging.toml"
UNREADABLE = {"malformed-stanza", "malformed-footer", "impossible-date", "hidden-stanzas"}
# What a tool says, and the rules that may stand for it.
COMPLAINTS = {
    "bogus date": {"wrong-weekday"},
    "not in descending chronological order": {"stanza-order"},
    "bad date": {"malformed-stanza", "impossible-date"},
    "Macro expanded in comment": {"dropped-line", "unescaped-macro"},
    "": UNREADABLE,
}


class Stanza(NamedTuple):
    date: str
    author: str
    version: str


class Reading(NamedTuple):
    stanzas: list[Stanza]
    complaints: list[str]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "TZ": "UTC", **PACKAGER}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


def by_rpm(path: Path) -> Reading:
    text = path.read_text(encoding="utf-8")
    spec = path.with_name("whole.spec")
    spec.write_text(PREAMBLE + text[text.lower().index("%changelog") :], encoding="utf-8")
    query = "[%{CHANGELOGTIME}\t%{CHANGELOGNAME}\n]"
    untrimmed = ["--define", "_changelog_trimtime 0", "--define", "_changelog_trimage 0"]
    done = run("rpmspec", "-q", "--srpm", *untrimmed, "--qf", query, spec)
    rows = (line.split("\t", 1) for line in done.stdout.splitlines())
    stanzas = [Stanza(f"{datetime.fromtimestamp(int(time), UTC):%F}", name, "") for time, name in rows]
    return Reading(stanzas, re.findall(r"^(?:warning|error): .*", done.stderr, re.MULTILINE))


def by_dpkg(path: Path) -> Reading:
    done = run("dpkg-parsechangelog", "--all", "--format", "rfc822", "--file", path)
    stanzas = []
    for paragraph in filter(None, done.stdout.split("\n\n")):
        fields = dict(re.findall(r"^(\w+): (.*)", paragraph, re.MULTILINE))
        date = parsedate_tz(fields.get("Date", ""))
        day = f"{date[0]}-{date[1]:02}-{date[2]:02}" if date else ""
        stanzas.append(Stanza(day, fields.get("Maintainer", ""), fields.get("Version", "")))
    return Reading(stanzas, re.findall(r"(?:warning|error): .*", done.stderr))


def count_headers(path: Path, syntax: str) -> int:
    header = r"^\* " if syntax == "rpm" else r"^\S+ \(.*urgency="
    return len(re.findall(header, path.read_text(encoding="utf-8"), re.MULTILINE))


def differences(binary: Path, path: Path) -> tuple[list[str], Reading]:
    tree = json.loads(run(binary, "parse", path).stdout)
    ours = [Stanza(*(one[key] or "" for key in Stanza._fields)) for one in tree["releases"]]
    theirs = by_rpm(path) if tree["syntax"] == "rpm" else by_dpkg(path)
    findings = json.loads(run(binary, "check", "--output-format", "json", path).stdout)["diagnostics"]
    rules = [finding["rule"] for finding in findings]

    problems = []
    for complaint in theirs.complaints:
        expected = next(names for words, names in COMPLAINTS.items() if words in complaint)
        if not expected.intersection(rules):
            problems.append(f"not reported: {complaint}")
    if sum("bogus date" in line for line in theirs.complaints) > rules.count("wrong-weekday"):
        problems.append("rpm found more wrong weekdays")
    if any("bogus date" not in line for line in theirs.complaints):
        # A tool gives up, or guesses, at what it cannot read.
        return problems, theirs

    if len(theirs.stanzas) >= count_headers(path, tree["syntax"]):
        problems += [f"{rule}, but the tool accepts it" for rule in UNREADABLE.intersection(rules)]
    elif "hidden-stanzas" in rules:
        return problems, theirs
    if re.search(r"^(%if|\* %)", path.read_text(encoding="utf-8"), re.MULTILINE):
        # We expand no macros, so we see both branches and no date.
        return problems, theirs

    if len(ours) != len(theirs.stanzas):
        problems.append(f"{len(ours)} stanzas, but the tool has {len(theirs.stanzas)}")
    for mine, other in zip(ours, theirs.stanzas, strict=False):
        # To rpm, the name is all of the header after the date.
        is_named = other.author.startswith(mine.author) and mine.version in other.author
        if mine != other and not (tree["syntax"] == "rpm" and mine.date == other.date and is_named):
            problems.append(f"{mine}, but the tool has {other}")
    return problems, theirs


def inputs(paths: list[Path]) -> Iterator[tuple[str, str, bytes]]:
    """The title, file name and content of everything to compare."""
    for path in paths:
        yield path.name, path.name, path.read_bytes()
    table = tomllib.loads(CASES.read_text(encoding="utf-8"))
    for case in table["cases"]:
        # openSUSE's tools are not packaged for other distributions.
        if not case["file"].endswith(".changes"):
            text = table["files"][case["file"]].replace(case["from"], case["to"], 1)
            yield f"{case['file']} with {case['to'][:50]!r}", case["file"], text.encode()


def compare(binary: Path, path: Path) -> tuple[list[str], Reading]:
    problems, before = differences(binary, path)
    for command in (["fmt"], ["check", "--fix"]):
        name = " ".join(command)
        if run(binary, *command, path).returncode > 1:
            problems.append(f"{name} failed")
        later, after = differences(binary, path)
        problems += [f"after {name}: {problem}" for problem in later]
        is_mended = command != ["fmt"] and len(after.complaints) < len(before.complaints)
        if before.stanzas != after.stanzas and not is_mended:
            problems.append(f"{name} changed what the tool reads")
    if after.stanzas and not after.complaints:
        problems += authoring(binary, path, after)
    return problems, before


def authoring(binary: Path, path: Path, before: Reading) -> list[str]:
    """What the tool holds against a stanza that `add` opens and adds to, and `release` closes."""
    version = "9:99-1"
    steps = [["add", "Drop %{name} from 50% of the paths.", "--version", version], ["add", "Close a socket."]]
    if json.loads(run(binary, "parse", path).stdout)["syntax"] == "debian":
        steps.append(["release", version])
    problems = []
    for step in steps:
        done = run(binary, *step, path)
        if done.returncode != 0:
            return [f"{step[0]} failed: {done.stderr}"]
        later, after = differences(binary, path)
        problems += [f"after {step[0]}: {problem}" for problem in later + after.complaints]
        if after.stanzas[1:] != before.stanzas:
            problems.append(f"{step[0]} did more than add one stanza")
    return problems


def main(binary: Path, paths: list[Path]) -> int:
    failures = 0
    for title, name, content in inputs(paths):
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / name
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(content)
            problems, before = compare(binary, copy)
        counts = f"{len(before.stanzas)} stanzas, {len(before.complaints)} complaints"
        print(f"{'FAIL' if problems else 'ok  '} {title}: {counts}", *problems[:5], sep="\n     ")
        failures += bool(problems)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name) for name in sys.argv[2:]]))
