"""Store records, in batches that each go in whole or not at all. A preview only skips writing."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import transaction

from keywords.runtime.gc_pause import gc_paused
from keywords.runtime.progress import Progress, silent
from scholars.database.locks import lock
from scholars.formats import read_file
from scholars.formats.errors import UnreadableFile
from scholars.importing.journal import Journal
from scholars.importing.placement import PreviewStore, RecordsById
from scholars.importing.placer import Options, Placer
from scholars.importing.report import Report
from scholars.records import Item, Record
from scholars.works.updating import check_duplicates

BATCH_RECORDS = 2000
BATCH_CHARACTERS = 30_000_000


def import_file(
    path: Path, report: Report, *, progress: Progress = silent, **options: Any
) -> Report:
    return import_items(read_file(path, progress), report, **options)


def import_items(items: Iterable[Item], report: Report, **options: Any) -> Report:
    """Import or preview, as the report says, with any of the `Options`. If `items` raises
    UnreadableFile, what came before is kept, and the report says why."""
    with lock("records"), closing(PreviewStore()) as preview_store, gc_paused():
        if not report.preview:
            check_duplicates()  # of a first import, while its records say what they said
        placer, journal = Placer(report, Options(**options)), Journal(report.name)
        report.is_screened = bool(journal.screening)
        for batch in batches(items, report):
            ids = placer.give_ids(batch)
            if report.preview:
                preview_store.add(
                    placer.place_all(batch, RecordsById(ids, preview_store.find(ids)))
                )
            else:
                with transaction.atomic():
                    journal.write(placer.place_all(batch, RecordsById(ids, [])))
            gc.collect(0)  # once a batch, so that memory stays level
        journal.close(report.tally)
    return report


def batches(items: Iterable[Item], report: Report) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            if isinstance(item, Record):
                size += len(item.abstract) + 500 * len(item.authors) + 500 * len(item.references)
            if len(batch) >= BATCH_RECORDS or size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except UnreadableFile as error:
        report.unreadable = str(error)
    yield batch
