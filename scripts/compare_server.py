"""Check that the language server's diagnostics are those of `changelint check`.

    python3 scripts/compare_server.py BINARY FILE...

The server tells a changelog by its name, so each file is copied under one first. It is compared with
the default rules, and with the `style` rules too.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from lsp_client import Client, Json, started

SETTINGS = ["", '[rules]\nstyle = "warning"\n']
LEVELS = {1: "error", 2: "warning"}

Place = tuple[int, int, int, int]


class Finding(NamedTuple):
    rule: str
    level: str
    message: str
    place: Place
    related: list[Place]


def changelog_name(file: Path) -> str:
    if "debian" in file.suffix:
        return "debian/changelog"
    return "changelog" + file.suffix


def by_check(binary: str, path: Path, text: str) -> list[Finding]:
    lines = re.split(r"\r\n|\r|\n", text)

    def position(line: int, column: int) -> tuple[int, int]:
        return line - 1, len(lines[line - 1][: column - 1].encode("utf-16-le")) // 2

    def place(found: Json) -> Place:
        return *position(found["line"], found["column"]), *position(found["end_line"], found["end_column"])

    done = subprocess.run([binary, "check", "--output-format", "json", path], capture_output=True, check=False)
    return [
        Finding(
            found["rule"],
            found["level"],
            "\nhelp: ".join(filter(None, [found["message"], found["help"]])),
            place(found),
            [place(other) for other in found["related"]],
        )
        for found in json.loads(done.stdout)["diagnostics"]
    ]


def by_server(client: Client, path: Path, text: str) -> list[Finding]:
    def place(span: Json) -> Place:
        return span["start"]["line"], span["start"]["character"], span["end"]["line"], span["end"]["character"]

    client.open(path, text)
    diagnostics = client.published()["diagnostics"]
    client.close(path)
    client.published()
    return [
        Finding(
            found["code"],
            LEVELS[found["severity"]],
            found["message"],
            place(found["range"]),
            [place(other["location"]["range"]) for other in found.get("relatedInformation", [])],
        )
        for found in diagnostics
    ]


def main(binary: str, files: list[Path]) -> int:
    compared = differing = 0
    with tempfile.TemporaryDirectory() as name, started([binary, "server"], Path(name)) as (client, _):
        folder = Path(name)
        (folder / "debian").mkdir()
        for settings in SETTINGS:
            (folder / "changelint.toml").write_text(settings, encoding="utf-8")
            for file in files:
                path = folder / changelog_name(file)
                path.write_bytes(file.read_bytes())
                text = path.read_bytes().decode("utf-8-sig")
                expected = by_check(binary, path, text)
                compared += len(expected)
                if by_server(client, path, text) != expected:
                    differing += 1
                    print(f"{file} differs with the settings {settings!r}")
    print(f"{len(files)} files, {compared} findings, {differing} differences")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve()), [Path(name) for name in sys.argv[2:]]))
