"""Find where a record belongs: on a stored paper that it updates, or on an id of its own.

Two files of one name may use an id for different works. The second then gets a sibling source,
"export (2)", so that its references and its authors' ids stay apart from the first's as well.
"""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice

from scholars.importing.works import Fields, same_work
from scholars.models import Paper

MAX_WORKS_AN_ID = 50


@dataclass(slots=True)
class Slot:
    """What a source says under one id. It has no paper until it is stored."""

    source: str
    id: str
    given: Fields
    paper: Paper | None = None


def siblings(source: str) -> Iterator[str]:
    yield source
    yield from (f"{source} ({number})" for number in count(2))


def is_sibling(candidate: str, source: str) -> bool:
    return candidate == source or re.sub(r" \(\d+\)$", "", candidate) == source


class Shelf:
    """The slots that share an id with a batch of records."""

    def __init__(self, ids: set[str], unstored: Iterable[Slot]) -> None:
        self.slots: dict[str, dict[str, Slot]] = defaultdict(dict)  # by id, then source
        for paper in Paper.objects.filter(local_id__in=ids).order_by("pk"):
            self.put(Slot(paper.source, paper.local_id, paper.as_given(), paper))
        for slot in unstored:
            self.put(slot)

    def put(self, slot: Slot) -> None:
        self.slots[slot.id][slot.source] = slot

    def home(self, records: list[Slot], name: str, *, name_is_the_files: bool) -> str:
        """The source that a file's new records join, judged by how its first ones fit."""
        fit: Counter[str] = Counter()
        copies: Counter[str] = Counter()
        for record in records:
            for source, slot in self.slots[record.id].items():
                identical = slot.given == record.given
                copies[source] += identical
                if is_sibling(source, name):
                    same = identical or same_work(slot.given, record.given, record.id)
                    fit[source] += 1 if same else -1
        for source, score in fit.most_common(1):
            if score > 0:
                return source
        for source, identical_records in copies.most_common(1):
            if name_is_the_files and identical_records > len(records) / 2:
                return source  # the same export, saved under another name
        return next(source for source in siblings(name) if fit[source] >= 0)

    def earlier_copy(self, record: Slot, name: str, home: str) -> Slot | None:
        candidates = [
            slot
            for source, slot in self.slots[record.id].items()
            if is_sibling(source, name) or is_sibling(source, home)
        ]
        identical = (slot for slot in candidates if slot.given == record.given)
        alike = (slot for slot in candidates if same_work(slot.given, record.given, record.id))
        return next(identical, None) or next(alike, None)

    def free_source(self, record: Slot, home: str) -> str | None:
        allowed = islice(siblings(home), MAX_WORKS_AN_ID)
        return next((source for source in allowed if source not in self.slots[record.id]), None)


class Rehearsal:
    """What a preview would have stored so far, in a temporary file, for later records to meet."""

    def __init__(self) -> None:
        self.file = sqlite3.connect("")
        self.file.execute("CREATE TABLE slots (source, id, given, PRIMARY KEY (id, source))")

    def add(self, slots: Iterable[Slot]) -> None:
        rows = ((slot.source, slot.id, json.dumps(slot.given)) for slot in slots)
        self.file.executemany("INSERT OR REPLACE INTO slots VALUES (?, ?, ?)", rows)

    def find(self, ids: set[str]) -> list[Slot]:
        query = "SELECT * FROM slots WHERE id IN (SELECT value FROM json_each(?))"
        rows = self.file.execute(query, [json.dumps(list(ids))])
        return [Slot(source, local_id, json.loads(given)) for source, local_id, given in rows]

    def close(self) -> None:
        self.file.close()
