"""How fast are copies found, and how many? python -m benchmarks.duplicates FILE...

Makes 90,000 records from those in the files: 5,000 are altered copies of others, and any that the
files cannot supply are spliced from two of their records. Then 100 more are imported.
"""

import gc
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.harness import installation, measure, open_installation, read_records, scratch_file
from keywords.runtime.gc_pause import gc_paused

RECORDS = 90_000
PLANTED = 5000
LATER = 100
SAMPLE = 1000
chance = random.Random(0)


def mistyped(title: str) -> str:
    word = max(title.split(), key=len)
    place = chance.randrange(len(word))
    return title.replace(word, word[:place] + word[place + 1 :], 1) if len(word) > 6 else title


def with_markup(title: str) -> str:
    word = chance.choice(title.split())
    return title.replace(word, f"<i>{word}</i>", 1)


def initials(record: dict) -> list[dict]:
    authors = []
    for author in record.get("authors", []):
        given = " ".join(f"{word[0]}." for word in author.get("given", "").split())
        authors.append({"family": author["family"], "given": given})
    return authors


ALTERATIONS = [
    lambda record: {"title": record["title"].upper()},
    lambda record: {"title": record["title"].replace(":", " -").replace(",", "") + "."},
    lambda record: {"title": f"[{record['title']}]. [Chinese]"},
    lambda record: {"title": with_markup(record["title"])},
    lambda record: {"title": mistyped(record["title"])},
    lambda record: {"venue": " ".join(word[:4] for word in record.get("venue", "").split())},
    lambda record: {"authors": initials(record)},
    lambda record: {"authors": record.get("authors", [])[:1]},
    lambda record: {"abstract": "", "keywords": []},
    lambda record: {chance.choice(["year", "venue", "doi", "authors"]): None},
]


def altered(record: dict) -> dict:
    copy = record | {"id": f"copy of {record['id']}", "url": ""}
    for alter in sorted(chance.sample(ALTERATIONS, 3), key=ALTERATIONS.index, reverse=True):
        copy = {name: value for name, value in (copy | alter(copy)).items() if value}
    return copy


def spliced(records: list[dict]) -> dict:
    """A new work that shares half its title with each of two real ones: a hard neighbour."""
    first, second, third = chance.sample(records, 3)
    title = (
        first["title"][: len(first["title"]) // 2] + second["title"][len(second["title"]) // 2 :]
    )
    abstract = " ".join(reversed(third.get("abstract", "").split()))
    return first | {
        "title": title,
        "abstract": abstract,
        "authors": third.get("authors"),
        "doi": "",
    }


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of CPU."""
    clock = time.perf_counter()
    cpu = time.process_time()
    with gc_paused():  # as in a build
        work()
    return time.perf_counter() - clock, time.process_time() - cpu


def check_first(records: list[dict]) -> tuple[float, float]:
    """A first import leaves the comparing to the build."""
    from scholars.works.updating import check_duplicates

    with scratch_file(records) as path:
        measure("import_records", str(path), "--source", "repository")
    return timed(check_duplicates)


def check_later(records: list[dict]) -> tuple[float, float]:
    """A later one compares as it goes, so reading and storing are in this time too."""
    from scholars.importing.importer import import_file
    from scholars.importing.report import Report

    with scratch_file(records) as path:
        return timed(lambda: import_file(path, Report("later"), source="later"))


def report_found(copies: list[dict]) -> None:
    from scholars.models import Pair, SourceRecord

    work = dict(SourceRecord.objects.values_list("local_id", "paper"))
    linked = Pair.objects.exclude(standing="").values_list("first__paper", "second__paper")
    queued = set(map(frozenset, linked))
    planted = [frozenset((work[c["id"]], work[c["id"].removeprefix("copy of ")])) for c in copies]
    folded = sum(len(works) == 1 for works in planted) / len(planted)
    waiting = sum(len(works) == 2 and works in queued for works in planted) / len(planted)
    print(f"  found {folded + waiting:.2%}: {folded:.2%} folded, {waiting:.2%} shown to staff")


def all_pairs_seconds(records: list[dict]) -> float:
    """TF-IDF of all, and the cosines of a sample with all, scaled up to each pair once."""
    started = time.process_time()
    texts = (f"{record['title']} {record.get('abstract', '')}" for record in records)
    vectors = TfidfVectorizer(stop_words="english", dtype=np.float32).fit_transform(texts)
    columns = vectors.T.tocsr()
    weighing = time.process_time() - started
    (vectors[chance.sample(range(len(records)), SAMPLE)] @ columns > 0.8).nonzero()
    return weighing + (time.process_time() - started - weighing) * len(records) / SAMPLE / 2


if __name__ == "__main__":
    real = [record for name in sys.argv[1:] for record in read_records(Path(name))]
    works = chance.sample(real, min(len(real), RECORDS - PLANTED))
    works += [spliced(real) for _ in range(RECORDS - PLANTED - len(works))]
    works = [record | {"id": str(number)} for number, record in enumerate(works)]
    copies = list(map(altered, chance.sample(works[: len(real)], PLANTED + LATER)))
    records = works + copies[:PLANTED]
    gc.freeze()  # a build does not hold these records, so it need not sweep them
    with installation():
        open_installation()
        clock, cpu = check_first(records)
        print(f"{len(records):,} records: {clock:.1f} s, {cpu:.1f} s of CPU")
        report_found(copies[:PLANTED])
        print("{} more: {:.2f} s, {:.2f} s of CPU".format(LATER, *check_later(copies[PLANTED:])))
        report_found(copies[PLANTED:])
    peer = all_pairs_seconds(records)
    print(f"All-pairs cosine: {peer:.0f} s of CPU, {peer / cpu:.1f} times as long")
    print("  That is with stop words left out, and each pair taken once: half the matrix.")
