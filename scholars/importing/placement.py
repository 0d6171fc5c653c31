"""Find where a record belongs: on a stored record that it updates, or on an id of its own.

Two files of one name may use an id for different works. The second then gets a sibling source,
"export (2)", so that its references and its authors' ids stay apart from the first's as well.
"""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import count, islice
from typing import NamedTuple

from scholars.importing.statements import FLAGS, Statement
from scholars.models import SourceRecord
from scholars.records.sameness import MADE_UP, same_work

MAX_WORKS_AN_ID = 50


class Home(NamedTuple):
    """Where a file's records belong, judged by how its first ones fit those that are stored."""

    name: str  # of the source, as it was given or as the file is called
    source: str  # which its new records join
    is_guessed: bool = False  # no source was named
    # By stored source: how many more of the ids in common are the same work than are not.
    fit: Counter[str] = Counter()

    def holds(self, source: str) -> bool:
        return is_sibling(source, self.name) or is_sibling(source, self.source)


def siblings(source: str) -> Iterator[str]:
    yield source
    yield from (f"{source} ({number})" for number in count(2))


def eldest_sibling(source: str) -> str:
    return re.sub(r" \(\d+\)$", "", source)


def is_sibling(candidate: str, source: str) -> bool:
    return source in (candidate, eldest_sibling(candidate))


def statement_of(record: SourceRecord) -> Statement:
    flags = {flag: getattr(record, flag) for flag in FLAGS}
    return Statement(record.source, record.local_id, record.described(), pk=record.pk, **flags)


def is_same_work(stored: Statement, new: Statement) -> bool:
    return stored.fields == new.fields or same_work(stored.fields, new.fields, new.id)


def may_update(stored: Statement, new: Statement) -> bool:
    """Whether a file that names no source can speak for a record of another name. An index does
    not speak for the university, and an id that was made up vouches for nothing."""
    if new.id.startswith(MADE_UP) and stored.fields != new.fields:
        return False
    is_same_kind = stored.outside == new.outside or (stored.outside and bool(new.withdrawn))
    return is_same_kind and (stored.indexed or not new.indexed or stored.fields == new.fields)


class RecordsById:
    """What is stored under the ids of a batch of records."""

    def __init__(self, ids: set[str], unstored: Iterable[Statement]) -> None:
        self.by_id: dict[str, dict[str, Statement]] = defaultdict(dict)  # and then by source
        for record in SourceRecord.objects.filter(local_id__in=ids).order_by("pk"):
            self.put(statement_of(record))
        for statement in unstored:
            self.put(statement)

    def put(self, statement: Statement) -> None:
        self.by_id[statement.id][statement.source] = statement

    def fit(self, records: list[Statement], name: str, *, is_guessed: bool) -> Counter[str]:
        fit: Counter[str] = Counter()
        for record in records:
            for source, stored in self.by_id[record.id].items():
                is_named = is_sibling(source, name)
                if record.is_tombstone or stored.is_tombstone or not (is_named or is_guessed):
                    continue
                if is_same_work(stored, record):
                    if is_named or may_update(stored, record):
                        fit[source] += 1
                elif not record.only_withdraws(stored):
                    fit[source] -= 1
        return fit

    def home(self, records: list[Statement], name: str, *, is_guessed: bool) -> Home:
        fit = self.fit(records, name, is_guessed=is_guessed)
        best_first = [(source, score) for source, score in fit.most_common() if score > 0]
        named = (source for source, _ in best_first if is_sibling(source, name))
        renamed = (source for source, score in best_first if score >= len(records) / 2)
        free = (source for source in siblings(name) if fit[source] >= 0)
        return Home(name, next(named, None) or next(renamed, None) or next(free), is_guessed, fit)

    def earlier_copy(self, record: Statement, home: Home) -> Statement | None:
        candidates = [
            stored
            for source, stored in self.by_id[record.id].items()
            if home.holds(source) or (home.fit[source] > 0 and may_update(stored, record))
        ]
        if not candidates:
            return None
        candidates.sort(
            key=lambda stored: (stored.fields != record.fields, stored.source != home.source)
        )
        alike = (stored for stored in candidates if is_same_work(stored, record))
        tombstones = (stored for stored in candidates if stored.is_tombstone)
        return next(alike, None) or next(tombstones, None)

    def named_by(self, record_id: str, home: Home, *, outside: bool) -> list[Statement]:
        """The records that a bare id may mean. If there are several, it is unclear which. A file
        from outside means none of the university's."""
        stored = self.by_id[record_id]
        if home.source in stored:
            return [stored[home.source]]
        if not home.is_guessed:
            return []
        fitting = (one for source, one in stored.items() if home.fit[source] >= 0)
        return [one for one in fitting if one.outside or not outside]

    def is_buried_by(self, record: Statement, home: Home) -> bool:
        """Whether this is the tombstone of a stored record, in whatever words."""
        return any(
            record.only_withdraws(stored)
            and (home.holds(stored.source) or may_update(stored, record))
            for stored in self.named_by(record.id, home, outside=record.outside)
        )

    def free_source(self, record: Statement, home: Home) -> str | None:
        allowed = islice(siblings(home.source), MAX_WORKS_AN_ID)
        return next((source for source in allowed if source not in self.by_id[record.id]), None)


class PreviewStore:
    """What a preview would have stored so far, in a temporary file, for later records to meet."""

    def __init__(self) -> None:
        self.file = sqlite3.connect("")
        self.file.execute("CREATE TABLE statements (source, id, json, PRIMARY KEY (id, source))")

    def add(self, statements: Iterable[Statement]) -> None:
        names = [field.name for field in fields(Statement)]
        rows = ((s.source, s.id, json.dumps([getattr(s, n) for n in names])) for s in statements)
        self.file.executemany("INSERT OR REPLACE INTO statements VALUES (?, ?, ?)", rows)

    def find(self, ids: set[str]) -> list[Statement]:
        query = "SELECT json FROM statements WHERE id IN (SELECT value FROM json_each(?))"
        rows = self.file.execute(query, [json.dumps(list(ids))])
        return [Statement(*json.loads(values)) for (values,) in rows]

    def close(self) -> None:
        self.file.close()
