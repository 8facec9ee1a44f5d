"""Regenerate the word lists in data/dictionary from their sources.

    python3 scripts/wordlists.py SCOWL_DIR TYPOS_DICT_DIR PACKAGE_NAMES CSPELL_TARBALL...

data/dictionary/README.md says where to get each.
"""

import gzip
import re
import sys
import tarfile
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
WORD = re.compile(r"[a-z]{2,}")
COMMON_SIZE, CERTAIN_SIZE, LARGEST_SIZE = 50, 60, 80


def scowl(folder: Path, largest: int, kinds: str) -> set[str]:
    """The words of every dialect, up to a SCOWL size."""
    words: set[str] = set()
    for path in folder.iterdir():
        name = re.fullmatch(rf".*-(?:{kinds})\.(\d+)", path.name)
        if name and int(name[1]) <= largest:
            words.update(path.read_text(encoding="utf-8").lower().split())
    return set(filter(WORD.fullmatch, words))


def cspell(tarball: Path) -> set[str]:
    """The words of a cspell dictionary package, with identifiers split at their humps."""
    words: set[str] = set()
    with tarfile.open(tarball) as archive:
        for member in archive:
            is_list = re.fullmatch(r"package/(dict/)?[^/]+\.txt(\.gz)?", member.name)
            if not is_list or not (file := archive.extractfile(member)):
                continue
            content = gzip.decompress(file.read()) if member.name.endswith(".gz") else file.read()
            for line in content.decode().splitlines():
                if not line.startswith(("#", "!")):
                    words.update(re.findall(r"[a-z]+", line.lower()))
    return set(filter(WORD.fullmatch, words))


def misspellings(crate: Path) -> dict[str, list[str]]:
    """Each misspelling of typos-dict that has a correction."""
    source = (crate / "src/word_codegen.rs").read_text(encoding="utf-8")
    rows = re.findall(r'Ascii\(\s*"([a-z]+)",?\s*\),\s*&\[([^\]]+)\]', source)
    return {wrong: re.findall(r'"([^"]+)"', right) for wrong, right in rows}


def own_list(name: str) -> set[str]:
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return {line for line in lines if not line.startswith("#")}


def write(name: str, lines: set[str]) -> None:
    text = "".join(f"{line}\n" for line in sorted(lines))
    (DATA / "dictionary" / name).write_text(text, encoding="utf-8")


def main(scowl_folder: Path, typos_crate: Path, package_names: Path, tarballs: list[Path]) -> None:
    every_kind = "words|upper|proper-names|abbreviations|contractions|hacker"
    certain = scowl(scowl_folder, CERTAIN_SIZE, every_kind)
    right = certain | own_list("accepted.txt") | own_list("field-words.txt")
    wrong = {word: to for word, to in misspellings(typos_crate).items() if word not in right}
    common = scowl(scowl_folder, COMMON_SIZE, "words")
    technical = {word for tarball in tarballs for word in cspell(tarball)}
    listed = scowl(scowl_folder, LARGEST_SIZE, every_kind)
    programs = set(package_names.read_text(encoding="utf-8").split())
    # A misspelling that some list takes for a word or a name is among its own corrections.
    for word in wrong.keys() & (listed | technical | programs):
        wrong[word].append(word)
    write("misspellings.txt", {f"{word} {','.join(to)}" for word, to in wrong.items()})
    write("common.txt", common)
    write("technical.txt", technical - common - wrong.keys())
    write("rare.txt", listed - common - technical - wrong.keys())


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]]
    main(paths[0], paths[1], paths[2], paths[3:])
