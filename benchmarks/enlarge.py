"""Make a large corpus from a real one: python -m benchmarks.enlarge FILE PAPERS > large.jsonl

Each copy of the file has new people, and its own cipher that swaps every word but the commonest
for one of like ending and frequency. So vocabulary, phrases and people all grow with the papers.
A few authors keep their names, which ties the copies into one network.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.harness import read_records
from keywords.runtime.batches import batched

WORD = re.compile(r"[A-Za-z]{3,}")
COMMONEST = 150
BAND = 12
KEEP_THEIR_NAMES = 0.02
Record = dict[str, Any]


def enlarged(records: list[Record], papers: int) -> Iterator[Record]:
    texts = (f"{record['title']} {record.get('abstract', '')}".lower() for record in records)
    by_ending = defaultdict(list)
    counts = Counter(word for text in texts for word in WORD.findall(text))
    for word, _ in counts.most_common()[COMMONEST:]:
        by_ending[word[-2:]].append(word)
    bands = [band for words in by_ending.values() for band in batched(words, BAND)]
    copies = (copy_of(records, bands, number) if number else records for number in count())
    return islice((record for copy in copies for record in copy), papers)


def copy_of(records: list[Record], bands: list[list[str]], number: int) -> Iterator[Record]:
    chance = random.Random(number)
    cipher = {
        word: other
        for band in bands
        for word, other in zip(band, chance.sample(band, len(band)), strict=True)
    }
    ending = "".join(chance.choice(letters) for letters in ("aeiou", "klmnrst", "aeiou", "dgnvz"))

    def swapped(found: re.Match[str]) -> str:
        other = cipher.get(found[0].lower(), found[0])
        return other.title() if found[0].istitle() else other

    def renamed(author: Record) -> Record:
        if chance.random() < KEEP_THEIR_NAMES:
            return author
        ids = {"id": f"{author['id']}-{number}"} if "id" in author else {}
        return {"given": author.get("given", ""), "family": author["family"] + ending, **ids}

    for record in records:
        copy = dict(record)
        for key in ("id", "doi", "url"):
            if key in record:
                copy[key] = f"{record[key]}-{number}"
        for key in ("title", "abstract"):
            if key in record:
                copy[key] = WORD.sub(swapped, record[key])
        copy["authors"] = [renamed(author) for author in record.get("authors", [])]
        copy["references"] = [f"{cited}-{number}" for cited in record.get("references", [])]
        yield copy


if __name__ == "__main__":
    for record in enlarged(read_records(Path(sys.argv[1])), int(sys.argv[2])):
        print(json.dumps(record))
