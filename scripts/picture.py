"""Draw the README's picture from what changelint really prints.

    python3 scripts/picture.py BINARY [--check]

It needs the `rich` package. With `--check`, it writes nothing and fails if the picture is stale.
"""

import argparse
import io
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

PROJECT = Path(__file__).resolve().parent.parent
PICTURE = PROJECT / "docs" / "check.svg"
ARGUMENTS = ["check", "examples/CHANGELOG.md"]
ERRORS_FOUND = 1

# rich's own template loads a font from the web, which a forge does not allow in a picture.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: {char_height}px }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" class="{unique_id}-matrix">
{matrix}
</g>
</svg>
"""


def printed_by(binary: Path) -> str:
    """The coloured output. The environment is bare, since a CI system's would change the format."""
    done = subprocess.run(
        [binary.resolve(), *ARGUMENTS],
        cwd=PROJECT,
        env={"CLICOLOR_FORCE": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode != ERRORS_FOUND:
        sys.exit(f"{binary} did not report the example's errors: {done.stderr}")
    return done.stdout


def drawn(output: str) -> str:
    text = Text.from_ansi(f"$ changelint {' '.join(ARGUMENTS)}\n{output.rstrip()}")
    width = max(len(line) for line in text.plain.splitlines())
    console = Console(record=True, width=width, file=io.StringIO())
    console.print(text)
    return console.export_svg(title="", theme=MONOKAI, code_format=TEMPLATE, unique_id="check")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    picture = drawn(printed_by(options.binary))
    if not options.check:
        PICTURE.write_text(picture, encoding="utf-8")
    elif PICTURE.read_text(encoding="utf-8") != picture:
        sys.exit(f"{PICTURE} is stale: run this script without --check")


if __name__ == "__main__":
    main()
