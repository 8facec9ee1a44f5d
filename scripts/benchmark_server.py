"""Time the language server from an edit to its diagnostics, beside `check` and `rumdl server`.

    python3 scripts/benchmark_server.py BINARY CORPUS_FOLDER

CORPUS_FOLDER holds CHANGELOG-1.20.md. `rumdl` has to be on the PATH. Memory is read as Linux gives it.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lsp_client import Client, Json, started

NAME = "CHANGELOG-1.20.md"
ROUNDS = 21
BURST = 1000
BURSTS = 5
INCREMENTAL = 2


class Row(NamedTuple):
    work: str
    ours: str
    other: str
    ratio: float


class Editor:
    """Types at the end of the first line of one open file."""

    def __init__(self, client: Client, capabilities: Json, path: Path) -> None:
        sync = capabilities["textDocumentSync"]
        self.is_incremental = (sync["change"] if isinstance(sync, dict) else sync) == INCREMENTAL
        self.client, self.path, self.version = client, path, 0
        text = path.read_text(encoding="utf-8")
        self.first_line, self.rest = text.split("\n", 1)
        client.open(path, text)
        client.published()

    def type(self) -> None:
        """Adds a blank, or takes the last one away, so that the text does not grow."""
        self.version += 1
        typed = " " * (self.version % 2)
        change: Json = {"text": typed}
        if self.is_incremental:
            end = len(self.first_line.encode("utf-16-le")) // 2
            change["range"] = {"start": {"line": 0, "character": end}, "end": {"line": 0, "character": end + 1}}
        else:
            change["text"] = f"{self.first_line}{typed}\n{self.rest}"
        self.client.change(self.path, self.version, change)

    def wait(self) -> int:
        """Waits for the diagnostics of the last edit, and gives how many checks were published."""
        checks = 1
        while self.client.published().get("version", self.version) != self.version:
            checks += 1
        return checks

    def milliseconds(self, edits: int = 1) -> tuple[float, int]:
        start = time.perf_counter()
        for _ in range(edits):
            self.type()
        checks = self.wait()
        return (time.perf_counter() - start) * 1000, checks

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.client.pid}/status").read_text(encoding="ascii")
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def milliseconds_of_check(binary: str, path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([binary, "check", path], stdout=subprocess.DEVNULL, check=False)
    return (time.perf_counter() - start) * 1000


def rows(binary: str, corpus: Path) -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as name,
        started([binary, "server"], Path(name)) as our_server,
        started(["rumdl", "server"], Path(name)) as their_server,
    ):
        path = Path(name) / NAME
        shutil.copyfile(corpus / NAME, path)
        ours, theirs = Editor(*our_server, path), Editor(*their_server, path)
        rounds = [
            (ours.milliseconds()[0], milliseconds_of_check(binary, path), theirs.milliseconds()[0])
            for _ in range(ROUNDS)
        ]
        edit, check, rumdl = map(statistics.median, zip(*rounds, strict=True))
        yield Row(f"`server`, an edit of `{NAME}`", f"{edit:.1f} ms", f"`check`: {check:.1f} ms", check / edit)
        yield Row("The same", f"{edit:.1f} ms", f"rumdl: {rumdl:.1f} ms", rumdl / edit)

        before = ours.megabytes()
        taken, checks = max(ours.milliseconds(BURST) for _ in range(BURSTS))
        work = f"`server`, the slowest of {BURSTS} bursts of {BURST:,} edits"
        yield Row(work, f"{taken:.0f} ms, checks: {checks}", f"one edit: {edit:.1f} ms", taken / edit)
        after = ours.megabytes()
        yield Row("Memory after those bursts", f"{after:.1f} MB", f"before: {before:.1f} MB", after / before)


if __name__ == "__main__":
    for row in rows(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])):
        print(f"| {row.work} | {row.ours} | {row.other} | {row.ratio:.1f} |", flush=True)
