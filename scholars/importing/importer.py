"""Store records, in batches that each go in whole or not at all. A preview only skips writing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from django.db import transaction

from keywords.progress import Progress, silent
from scholars.duplicates.previewing import Lookout, Sighting
from scholars.importing.journal import Journal
from scholars.importing.placement import MAX_WORKS_AN_ID, Rehearsal, Shelf, Slot
from scholars.importing.report import Outcome, Report
from scholars.importing.works import Fields, made_up_id, updated
from scholars.locks import lock
from scholars.readers import read_file
from scholars.readers.errors import UnreadableFile
from scholars.records import Deletion, Item, Record, Rejection, clean_text

BATCH_RECORDS = 2000
BATCH_CHARACTERS = 30_000_000


def import_file(
    path: Path,
    report: Report,
    *,
    source: str = "",
    outside: bool = False,
    progress: Progress = silent,
) -> Report:
    return import_items(read_file(path, progress), report, source=source, outside=outside)


def import_items(
    items: Iterable[Item],
    report: Report,
    *,
    source: str = "",
    outside: bool = False,
    lasting_ids: bool = False,
) -> Report:
    """Import or preview, as the report says. If `items` raises UnreadableFile, what came before
    is kept, and the report says why. `lasting_ids` vouches that an id never names another work."""
    with lock("records"), closing(Rehearsal()) as rehearsal:
        importer = Importer(report, clean_text(source), outside, lasting_ids)
        journal = Journal(report.name)
        report.is_screened = bool(journal.screening)
        for batch in batches(items, report):
            ids = importer.give_ids(batch)
            if report.preview:
                rehearsal.add(importer.place_all(batch, Shelf(ids, rehearsal.find(ids))))
            else:
                with transaction.atomic():
                    journal.write(importer.place_all(batch, Shelf(ids, [])))
        journal.close(report.tally)
    return report


def batches(items: Iterable[Item], report: Report) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            if isinstance(item, Record):
                size += len(item.abstract) + 500 * len(item.authors) + 100 * len(item.references)
            if len(batch) >= BATCH_RECORDS or size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except UnreadableFile as error:
        report.unreadable = str(error)
    yield batch


def source_of_file(file_name: str) -> str:
    """
    >>> source_of_file("Repository.jsonl.gz")
    'repository'
    """
    return clean_text(re.sub(r"(\.[a-z]+)?(\.gz|\.zip)?$", "", file_name.lower())) or "records"


class Importer:
    def __init__(self, report: Report, source: str, outside: bool, lasting_ids: bool) -> None:
        self.report = report
        self.source, self.outside, self.lasting_ids = source, outside, lasting_ids
        self.file_source = source_of_file(report.name)
        self.homes: dict[str, str] = {source: source} if lasting_ids else {}
        self.lookout = Lookout()

    def give_ids(self, batch: list[Item]) -> set[str]:
        for item in batch:
            if isinstance(item, Record) and not item.id:
                item.id = made_up_id(item)
        return {item.id for item in batch if not isinstance(item, Rejection)}

    def place_all(self, batch: list[Item], shelf: Shelf) -> list[Slot]:
        """The slots that the batch fills or changes."""
        incoming = {n: self.slot_of(r) for n, r in enumerate(batch) if isinstance(r, Record)}
        self.find_homes(incoming.values(), shelf)
        matches = self.matches(incoming, shelf) if self.report.preview else {}
        touched = {}
        for number, item in enumerate(batch):
            if isinstance(item, Rejection):
                self.report.reject(item)
                continue
            if isinstance(item, Deletion):
                slot = self.withdraw(item, shelf)
            else:
                slot = self.place(item, incoming[number], shelf, matches.get(number))
            if slot:
                touched[slot.source, slot.id] = slot
        return list(touched.values())

    def matches(self, incoming: dict[int, Slot], shelf: Shelf) -> dict[int, Sighting]:
        return self.lookout.find(
            {
                number: slot.given
                for number, slot in incoming.items()
                if all(slot.given != other.given for other in shelf.slots[slot.id].values())
                or self.homes[slot.source] not in shelf.slots[slot.id]
            }
        )

    def slot_of(self, record: Record) -> Slot:
        given: Fields = record.as_json() | ({"outside": True} if self.outside else {})
        source = given.pop("source", "")
        return Slot(self.source or source, given.pop("id"), given)

    def find_homes(self, incoming: Iterable[Slot], shelf: Shelf) -> None:
        by_source = defaultdict(list)
        for slot in incoming:
            if slot.source not in self.homes:
                by_source[slot.source].append(slot)
        for source, slots in by_source.items():
            name = source or self.file_source
            self.homes[source] = shelf.home(slots, name, name_is_the_files=not source)

    def place(
        self, record: Record, slot: Slot, shelf: Shelf, match: Sighting | None
    ) -> Slot | None:
        name, home = slot.source or self.file_source, self.homes[slot.source]
        taken = shelf.slots[slot.id]
        earlier = taken.get(home) if self.lasting_ids else shelf.earlier_copy(slot, name, home)
        if earlier:
            return self.update(record, earlier, slot)
        if free := shelf.free_source(slot, home):
            self.report.kept_apart += name in taken
            details = (
                f"Its id is another work’s, so it is kept in “{free}”" if name in taken else ""
            )
            if match:
                self.report.matches[match.finding] += 1
                details = ". ".join(filter(None, [details, match.sentence]))
            self.report.note(record.line, "new", slot.id, record.title, details)
            slot.source = free
            shelf.put(slot)
            return slot
        reason = f"{MAX_WORKS_AN_ID} other works have its id; give each an id of its own"
        self.report.reject(Rejection(record.line, reason))
        return None

    def update(self, record: Record, earlier: Slot, slot: Slot) -> Slot | None:
        old = new = earlier.given
        if slot.given != old:
            states_status = self.lasting_ids or "status" in record.model_fields_set
            new = earlier.given = updated(old, slot.given, states_status=states_status)
        changes = ", ".join(sorted(n for n in old.keys() | new if old.get(n) != new.get(n)))
        outcome: Outcome = "changed" if changes else "unchanged"
        self.report.note(record.line, outcome, slot.id, record.title, changes)
        return earlier if changes else None

    def withdraw(self, deletion: Deletion, shelf: Shelf) -> Slot | None:
        home = self.homes.get(self.source, self.source or self.file_source)
        slot = shelf.slots[deletion.id].get(home)
        if slot is None or slot.given.get("status") == "hidden":
            self.report.note(deletion.line, "unchanged", deletion.id, "", "Deleted at its source")
            return None
        self.report.note(deletion.line, "withdrawn", slot.id, slot.given["title"])
        slot.given = slot.given | {"status": "hidden"}
        return slot
