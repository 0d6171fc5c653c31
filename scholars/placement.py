"""Find where a record belongs: on a stored paper that it updates, or on an id of its own.

Two files of one name may use an id for different works. The second then gets a sibling source,
"export (2)", so that its references and its authors' ids stay apart from the first's as well.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice

from keywords.digests import digest
from scholars.models import Paper
from scholars.records import Record
from scholars.works import same_work

MAX_WORKS_AN_ID = 50


def content_digest(record: Record) -> str:
    return digest(record.model_dump(exclude_defaults=True, exclude={"source"}))


def siblings(source: str) -> Iterator[str]:
    yield source
    yield from (f"{source} ({number})" for number in count(2))


def is_sibling(candidate: str, source: str) -> bool:
    return candidate == source or re.sub(r" \(\d+\)$", "", candidate) == source


class Shelf:
    """The stored papers that share an id with a batch of records."""

    def __init__(self, records: list[Record]) -> None:
        self.papers: dict[str, dict[str, Paper]] = defaultdict(dict)  # by id, then source
        for paper in Paper.objects.filter(local_id__in={r.id for r in records}).order_by("pk"):
            self.put(paper)

    def put(self, paper: Paper) -> None:
        self.papers[paper.local_id][paper.source] = paper

    def home(self, records: list[Record], name: str, *, name_is_the_files: bool) -> str:
        """The source that a file's new records join, judged by how its first ones fit."""
        fit: Counter[str] = Counter()
        copies: Counter[str] = Counter()
        for record in records:
            content = content_digest(record)
            for source, paper in self.papers[record.id].items():
                identical = paper.digest == content
                copies[source] += identical
                if is_sibling(source, name):
                    fit[source] += 1 if identical or same_work(paper.record, record) else -1
        for source, score in fit.most_common(1):
            if score > 0:
                return source
        for source, identical_records in copies.most_common(1):
            if name_is_the_files and identical_records > len(records) / 2:
                return source  # the same export, saved under another name
        return next(source for source in siblings(name) if fit[source] >= 0)

    def earlier_copy(self, record: Record, content: str, name: str, home: str) -> Paper | None:
        candidates = [
            paper
            for source, paper in self.papers[record.id].items()
            if source == home or is_sibling(source, name) or is_sibling(source, home)
        ]
        identical = next((paper for paper in candidates if paper.digest == content), None)
        return identical or next((p for p in candidates if same_work(p.record, record)), None)

    def free_source(self, record: Record, home: str) -> str | None:
        allowed = islice(siblings(home), MAX_WORKS_AN_ID)
        return next((source for source in allowed if source not in self.papers[record.id]), None)
