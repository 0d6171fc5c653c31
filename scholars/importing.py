"""Store a file's records, in batches that each go in whole or not at all."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from django.db import transaction

from keywords.progress import Progress, silent
from scholars.bulk import insert_rows
from scholars.identity.directory import Directory, Entry, recount_papers
from scholars.locks import lock
from scholars.models import Authorship, Paper
from scholars.placement import MAX_WORKS_AN_ID, Shelf, content_digest
from scholars.readers import read_file
from scholars.readers.errors import UnreadableFile
from scholars.records import Record, Rejection, clean_text
from scholars.works import made_up_id

BATCH_RECORDS = 2000
BATCH_AUTHORS = 50_000
MAX_LISTED_REJECTIONS = 10_000
STORED_FIELDS = [f.name for f in Paper._meta.concrete_fields if not f.primary_key]


@dataclass
class Report:
    file_name: str
    dry_run: bool = False
    accepted: int = 0
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    kept_apart: int = 0
    rejected: int = 0
    rejections: list[Rejection] = field(default_factory=list)
    unreadable: str = ""

    @property
    def failed(self) -> bool:
        return bool(self.unreadable) or not self.accepted

    def reject(self, rejection: Rejection) -> None:
        self.rejected += 1
        if self.rejected <= MAX_LISTED_REJECTIONS:
            self.rejections.append(rejection)

    def __str__(self) -> str:
        stored = f"{self.new:,} new, {self.changed:,} changed, {self.unchanged:,} unchanged"
        read = f"{self.accepted:,} read but not stored"
        counts = f"{read if self.dry_run else stored}, {self.rejected:,} rejected."
        if self.kept_apart:
            counts += f" {self.kept_apart:,} had the id of a different work; both were kept."
        if self.unreadable:
            before = f" Up to there: {counts}" if self.accepted else ""
            return f"Cannot read {self.file_name}: {self.unreadable}.{before}"
        if not self.accepted:
            cause = f"every line was rejected ({self.rejections[0]})" if self.rejected else ""
            return f"No records in {self.file_name}: {cause or 'it is empty'}."
        return f"{self.file_name}: {counts}"


def import_file(
    path: Path,
    *,
    file_name: str = "",
    source: str = "",
    outside: bool = False,
    progress: Progress = silent,
) -> Report:
    report = Report(file_name or path.name)
    with lock("records"):
        importer = Importer(report, clean_text(source), outside)
        for batch in batches(accepted_records(path, report, progress)):
            importer.store(batch)
    return report


def accepted_records(path: Path, report: Report, progress: Progress = silent) -> Iterator[Record]:
    """The file's good records. What went wrong is noted in the report."""
    try:
        for item in read_file(path, progress):
            if isinstance(item, Rejection):
                report.reject(item)
            elif isinstance(item, Record):
                report.accepted += 1
                yield item
    except UnreadableFile as error:
        report.unreadable = str(error)


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    authors = 0
    for record in records:
        batch.append(record)
        authors += len(record.authors)
        if len(batch) >= BATCH_RECORDS or authors >= BATCH_AUTHORS:
            yield batch
            batch, authors = [], 0
    if batch:
        yield batch


def source_of_file(file_name: str) -> str:
    """
    >>> source_of_file("Repository.jsonl.gz")
    'repository'
    """
    return clean_text(re.sub(r"(\.[a-z]+)?(\.gz)?$", "", file_name.lower())) or "records"


class Importer:
    def __init__(self, report: Report, source: str, outside: bool) -> None:
        self.report = report
        self.source = source
        self.outside = outside
        self.file_source = source_of_file(report.file_name)
        self.homes: dict[str, str] = {}
        self.directory = Directory()

    @transaction.atomic
    def store(self, records: list[Record]) -> None:
        for record in records:
            record.id = record.id or made_up_id(record)
            record.source = self.source or record.source
            record.outside |= self.outside
        shelf = Shelf(records)
        self.find_homes(records, shelf)
        revision = Paper.objects.latest_revision() + 1
        pending: dict[tuple[str, str], tuple[Paper, list[Entry]]] = {}
        for record in records:
            if placed := self.place(record, shelf, revision):
                pending[record.source, record.id] = placed
        self.directory.save()
        write(list(pending.values()))

    def find_homes(self, records: list[Record], shelf: Shelf) -> None:
        by_source: dict[str, list[Record]] = {}
        for record in records:
            if record.source not in self.homes:
                by_source.setdefault(record.source, []).append(record)
        for source, own in by_source.items():
            name = source or self.file_source
            self.homes[source] = shelf.home(own, name, name_is_the_files=not source)

    def place(
        self, record: Record, shelf: Shelf, revision: int
    ) -> tuple[Paper, list[Entry]] | None:
        """The paper to write for this record, with its authors; None if there is nothing to do."""
        name, home = record.source or self.file_source, self.homes[record.source]
        content = content_digest(record)
        earlier = shelf.earlier_copy(record, content, name, home)
        if earlier and earlier.digest == content:
            self.report.unchanged += 1
            return None
        if earlier:
            self.report.changed += 1
            record.source = earlier.source
        elif free := shelf.free_source(record, home):
            self.report.new += 1
            self.report.kept_apart += name in shelf.papers[record.id]
            record.source = free
        else:
            reason = f"{MAX_WORKS_AN_ID} other works have its id; give each an id of its own"
            self.report.accepted -= 1
            self.report.reject(Rejection(record.line, reason))
            return None
        pk = earlier.pk if earlier else None
        paper = Paper.from_record(record, pk=pk, digest=content, revision=revision)
        shelf.put(paper)
        corrected = earlier is not None and earlier.authors != paper.authors
        return paper, self.directory.byline(record, corrected=corrected)


def write(papers: list[tuple[Paper, list[Entry]]]) -> None:
    replaced = Authorship.objects.filter(paper__in=[paper.pk for paper, _ in papers if paper.pk])
    affected = set(replaced.values_list("scholar", flat=True))
    replaced.delete()
    Paper.objects.bulk_create(
        [paper for paper, _ in papers],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=STORED_FIELDS,
    )
    added = [
        (paper.pk, entry.pk, position)
        for paper, byline in papers
        for position, entry in enumerate(byline)
    ]
    insert_rows(Authorship, ["paper_id", "scholar_id", "position"], added)
    recount_papers(affected | {scholar for _, scholar, _ in added if scholar})
