"""Check that docutils reads reStructuredText the same after `changelint fmt`.

    python3 scripts/compare_docutils.py BINARY FILE...

Each file is formatted with its own conventions and with each marker. Only a list's marker, which no
page shows, may differ. Each release that changelint finds has to be a title for docutils too.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from docutils import nodes
from docutils.core import publish_doctree

SETTINGS = ["", *(f'[format]\nbullet = "{marker}"\n' for marker in "-*+")]
# Sphinx's own roles and directives stay in the tree as messages, with their text.
OPTIONS = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False, "doctitle_xform": False}


def read(text: str) -> nodes.document:
    tree: nodes.document = publish_doctree(text, settings_overrides=OPTIONS)
    for bullets in tree.findall(nodes.bullet_list):
        del bullets["bullet"]
    return tree


def faults(binary: Path, file: Path, folder: Path) -> list[str]:
    text = file.read_text(encoding="utf-8")
    before = read(text)
    found = []
    copy = folder / "CHANGES.rst"
    for settings in SETTINGS:
        (folder / "changelint.toml").write_text(settings, encoding="utf-8")
        copy.write_text(text, encoding="utf-8")
        subprocess.run([binary, "fmt", copy], capture_output=True, check=True)
        if read(copy.read_text(encoding="utf-8")).pformat() != before.pformat():
            found.append(f"reads differently after fmt with the settings {settings!r}")

    parsed = json.loads(subprocess.run([binary, "parse", file], capture_output=True, check=True).stdout)
    titles = "\n".join(title.rawsource for title in before.findall(nodes.title))
    versions = [release["version"] for release in parsed["releases"] if release["version"]]
    return found + [f"has no title for the release {version}" for version in versions if version not in titles]


def main() -> int:
    binary, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        found = [f"{file}: {fault}" for file in files for fault in faults(binary, file, Path(folder))]
    print(*found, f"{len(files)} files, {len(found)} differences", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
