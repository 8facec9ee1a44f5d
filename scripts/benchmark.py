"""Time changelint beside rumdl, typos and a bare pulldown-cmark pass, interleaved in one run.

    python3 scripts/benchmark.py CORPUS_FOLDER

CORPUS_FOLDER holds Kubernetes release notes, with CHANGELOG-1.20.md among them. `rumdl`, `typos` and
GNU `time` have to be on the PATH. The release binary and the floor are built first.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
OURS = str(ROOT / "target/release/changelint")
FLOOR = str(ROOT / "target/release/examples/markdown_floor")
RUMDL = ["--no-cache", "--no-config"]
TRAILER = "([#{0}](https://github.com/acme/demo/pull/{0}), [@dev](https://github.com/dev)) [SIG Node]"


class Timing(NamedTuple):
    wall: float
    cpu: float


def once(command: Sequence[str]) -> Timing:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if command[0] == OURS and child.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} exited with {child.returncode}")
    return Timing(wall * 1000, (usage.ru_utime + usage.ru_stime) * 1000)


def race(commands: list[list[str]], rounds: int, prepare: Callable[[], object] = lambda: None) -> list[Timing]:
    """The median milliseconds of each command, the commands taking turns."""
    timings: list[list[Timing]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, taken in zip(commands, timings, strict=True):
            prepare()
            taken.append(once(command))
    return [Timing(*map(statistics.median, zip(*taken, strict=True))) for taken in timings]


def peak_megabytes(command: list[str]) -> float:
    # A child of this process would start with this process's own peak.
    done = subprocess.run(
        ["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
    )
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def row(work: str, ours: str, other: str, ratio: float) -> None:
    print(f"| {work} | {ours} | {other} | {ratio:.1f} |", flush=True)


def against(work: str, ours: float, name: str, theirs: float) -> None:
    row(work, f"{ours:.1f} ms", f"{name}: {theirs:.1f} ms", theirs / ours)


def peers(corpus: Path) -> None:
    def fresh() -> None:
        shutil.rmtree("notes", ignore_errors=True)
        shutil.copytree(corpus, "notes", copy_function=shutil.copyfile)

    fresh()
    files = sorted(str(path) for path in Path("notes").glob("*.md"))
    checks = [[OURS, "check"], ["rumdl", "check", *RUMDL], ["typos", "--isolated"]]
    ours, rumdl, typos, floor = race([[*command, *files] for command in [*checks, [FLOOR]]], 21)
    against(f"`check`, {len(files)} files", ours.wall, "rumdl", rumdl.wall)
    against("The same", ours.wall, "typos", typos.wall)
    row("The same, CPU time over the floor's", f"{ours.cpu:.1f} ms", f"floor: {floor.cpu:.1f} ms", ours.cpu / floor.cpu)

    largest = "notes/CHANGELOG-1.20.md"
    ours, rumdl = race([[*command, largest] for command in checks[:2]], 21)
    against("`check`, `CHANGELOG-1.20.md`", ours.wall, "rumdl", rumdl.wall)
    small, large = (peak_megabytes([*command, largest]) for command in checks[:2])
    row("The same, peak memory", f"{small:.1f} MB", f"rumdl: {large:.1f} MB", large / small)

    lines = Path(largest).read_text(encoding="utf-8").splitlines(keepends=True)
    entries = "".join(line for line in lines if line.startswith("- ") and "[@" in line)
    Path("small.md").write_text(entries[: entries.rindex("\n", 0, 3200) + 1], encoding="utf-8")
    ours, rumdl, typos = race([[*command, "small.md"] for command in checks], 41)
    against("`check`, a 3 KB file", ours.wall, "the faster peer", min(rumdl.wall, typos.wall))

    ours, without = race([[OURS, "check", *files], [OURS, "check", "--ignore", "likely-typo", *files]], 21)
    row(
        "`check`, over itself without `likely-typo`",
        f"{ours.wall:.1f} ms",
        f"{without.wall:.1f} ms",
        ours.wall / without.wall,
    )

    whole = "".join(Path(name).read_text(encoding="utf-8") for name in files)
    copies = (f"# v2.{count}.0\n\n{whole}" for count in range(30_000_000 // len(whole) + 1, 0, -1))
    size = Path("huge.md").write_text("".join(copies), encoding="utf-8") / 1e6
    peak = peak_megabytes([OURS, "check", "huge.md"])
    row("Peak memory over the size of the file", f"{peak:.0f} MB", f"{size:.0f} MB", peak / size)

    ours, rumdl = race([[OURS, "fmt", *files], ["rumdl", "fmt", *RUMDL, *files]], 11, fresh)
    against(f"`fmt`, {len(files)} files", ours.wall, "rumdl", rumdl.wall)


def growth(work: str, options: list[str], entry: str, count: int) -> None:
    """Time `count` entries beside a tenth as many."""
    texts = {
        f"{size}.md": "# v1.0.0\n\n" + "".join(f"- {entry} {TRAILER}\n".format(n + 1) for n in range(size))
        for size in (count // 10, count)
    }

    def write() -> None:
        for name, text in texts.items():
            Path(name).write_text(text, encoding="utf-8")

    tenth, whole = race([[OURS, "check", *options, name] for name in texts], 9, write)
    row(work, f"{whole.wall:.0f} ms", f"a tenth as many: {tenth.wall:.1f} ms", whole.wall / tenth.wall)


def main(corpus: Path) -> None:
    build = ["cargo", "build", "--quiet", "--release", "--bins", "--example", "markdown_floor"]
    subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print("| Work | changelint | Against | Ratio |\n|---|---|---|---|")
        peers(corpus)
        growth("One release of 100,000 entries", [], "Raised limit {0} of the proxy.", 100_000)
        growth("10,000 findings in `full` output", [], "Leak {0} occured in the proxy.", 10_000)
        growth("10,000 findings with `--fix`", ["--fix"], "Leak {0} occured in the proxy.", 10_000)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
