"""Each format beside its parsing library alone: python -m benchmarks.readers [COUNT] [FORMAT...]

Every run has a process of its own, so that peak memory is that run's. A tenth of the records is
read too: with linear time the rate stays the same, and with flat memory so does the peak.
"""

import argparse
import csv
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import bibtexparser
import openpyxl
import pymarc
import rispy
from bibtexparser import middlewares
from lxml import etree

from scholars.formats import read_file
from scholars.records import Record
from tests.scholars.formats.samples import FORMATS, written

SYLLABLES = ["or", "lund", "tes", "ka", "vash", "mi", "ren", "so", "dal", "bé", "ni", "tor"]
RECORD_TAGS = ("{*}record", "entry", "eprint", "PubmedArticle")


def with_collegia(path: Path) -> int:
    return sum(isinstance(item, Record) for item in read_file(path))


def with_lxml(path: Path) -> int:
    count = 0
    for _, record in etree.iterparse(path, tag=RECORD_TAGS):
        count += bool([(element.tag, element.text) for element in record.iter()])
        record.clear()
    return count


def with_pymarc(path: Path) -> int:
    return len(pymarc.parse_xml_to_array(str(path)))


def with_json(path: Path) -> int:
    with path.open(encoding="utf-8") as lines:
        return sum(len(json.loads(line.strip("[],\n"))) > 0 for line in lines)


def with_csv(path: Path) -> int:
    with path.open(encoding="utf-8", newline="") as lines:
        dialect = "excel-tab" if path.name == "wos_tab" else "excel"
        return sum(1 for _ in csv.DictReader(lines, dialect=dialect))


def with_openpyxl(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in openpyxl.load_workbook(file, read_only=True).active.values) - 1


def with_bibtexparser(path: Path) -> int:
    names = [middlewares.SeparateCoAuthors(), middlewares.SplitNameParts()]
    return len(bibtexparser.parse_file(str(path), append_middleware=names).entries)


def with_rispy(path: Path) -> int:
    parser = {"wos": rispy.WokParser, "ris": rispy.RisParser}[path.name]
    return len(rispy.load(path, implementation=parser, encoding="utf-8"))


LIBRARIES: dict[str, Callable[[Path], int] | None] = {
    **dict.fromkeys(FORMATS, with_lxml),
    **dict.fromkeys(["jsonl", "crossref", "openalex", "arxiv_json"], with_json),
    **dict.fromkeys(["csv", "dspace_csv", "wos_tab"], with_csv),
    **dict.fromkeys(["ris", "wos"], with_rispy),
    **dict.fromkeys(["medline", "endnote"], None),
    "marcxml": with_pymarc,
    "xlsx": with_openpyxl,
    "bibtex": with_bibtexparser,
}


def bylines(count: int) -> Iterator[list[tuple[str, str]]]:
    chance = random.Random(0)

    def word(syllables: int) -> str:
        return "".join(chance.choices(SYLLABLES, k=syllables)).title()

    people = [(word(2), word(3)) for _ in range(max(10, count // 5))]
    return (chance.sample(people, chance.randint(1, 6)) for _ in range(count))


def write(path: Path, count: int) -> None:
    path.write_bytes(written(path.name, bylines(count)))


def timed(read: Callable[[Path], int], path: Path, count: int) -> tuple[float, float]:
    """Records a second, and peak memory in MB (on Linux)."""
    started = time.perf_counter()
    found = read(path)
    if found != count:
        raise SystemExit(f"{read.__name__} found {found} of {count} records in {path.name}")
    rate = count / (time.perf_counter() - started)
    status = Path("/proc/self/status").read_text()
    return rate, int(status.partition("VmHWM:")[2].split()[0]) / 1024


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def row(path: Path, count: int) -> list[str]:
    cells = [path.name]
    for size in (max(1, count // 10), count):
        apart(write, path, size)
        rate, peak = apart(timed, with_collegia, path, size)
        cells += [f"{rate:,.0f}", f"{peak:.0f}"]
    library = LIBRARIES[path.name]
    if not library:
        return [*cells, "none", "", "", ""]
    alone, peak = apart(timed, library, path, count)
    name = library.__name__.removeprefix("with_")
    return [*cells, name, f"{alone:,.0f}", f"{peak:.0f}", f"{rate / alone:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=100_000)
    parser.add_argument("formats", nargs="*", default=FORMATS, help=", ".join(FORMATS))
    options = parser.parse_args()
    print("| Format | A tenth, /s | MB | All, /s | MB | Library | Alone, /s | MB | Ratio |")
    print("|---" * 9 + "|")
    for name in options.formats:
        with tempfile.TemporaryDirectory(prefix="collegia-benchmark-") as folder:
            print("|", " | ".join(row(Path(folder, name), options.count)), "|", flush=True)


if __name__ == "__main__":
    main()
