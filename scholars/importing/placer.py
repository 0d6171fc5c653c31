"""Decide what each item of an import does to the stored records, and report it."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from scholars.duplicates.previewing import PreviewMatch, PreviewMatcher
from scholars.importing.deletions import exported_items
from scholars.importing.exports import without_echoes
from scholars.importing.placement import MAX_WORKS_AN_ID, Home, RecordsById
from scholars.importing.report import Report
from scholars.importing.statements import Statement, Withdrawn, corrected
from scholars.records import Deletion, Item, Record, Rejection, clean_text
from scholars.records.sameness import made_up_id

# Every format that is harvested has these, so a record without one has had it taken away.
ALWAYS_HARVESTED = {"abstract", "authors", "keywords"}
NOT_FIELDS = {"id", "source", "status", "outside"}


@dataclass(frozen=True)
class Options:
    source: str = ""
    outside: bool = False
    all_public: bool = False  # the admin vouches for an export that may hold private items
    harvested: bool = False  # its records are whole, and an id never names another work


def source_of_file(file_name: str) -> str:
    """
    >>> source_of_file("Repository.jsonl.gz")
    'repository'
    """
    return clean_text(re.sub(r"(\.[a-z]+)?(\.gz|\.zip)?$", "", file_name.lower())) or "records"


class Placer:
    def __init__(self, report: Report, options: Options) -> None:
        self.report, self.options = report, options
        self.source = clean_text(options.source)
        self.withdrawn = (Withdrawn.BY_HARVEST if options.harvested else Withdrawn.BY_FILE).value
        self.homes: dict[str, Home] = {}  # by the source that was named, if any
        # The fields that this export has shown itself to hold, if its format has no columns.
        self.carried: set[str] = set()
        if options.harvested:
            self.homes[self.source] = Home(self.source, self.source)
            self.carried |= ALWAYS_HARVESTED
        self.matcher = PreviewMatcher()

    def give_ids(self, batch: list[Item]) -> set[str]:
        for item in batch:
            if isinstance(item, Record) and not item.id:
                item.id = made_up_id(item)
        return {item.id for item in batch if not isinstance(item, Rejection)}

    def place_all(self, batch: list[Item], known_records: RecordsById) -> list[Statement]:
        """The statements that the batch adds or changes."""
        batch = without_echoes(batch, known_records, self.source)
        incoming = {n: self.statement_of(r) for n, r in enumerate(batch) if isinstance(r, Record)}
        self.find_homes(batch, incoming, known_records)
        if self.options.harvested and not self.options.outside:
            self.stand_in_for_exported(batch, known_records)
        matches = self.matches(incoming, known_records) if self.report.preview else {}
        touched = {}
        for number, item in enumerate(batch):
            if isinstance(item, Rejection):
                self.report.reject(item)
                continue
            if isinstance(item, Deletion):
                result = self.withdraw(item, known_records, outside=self.options.outside)
            else:
                result = self.place(item, incoming[number], known_records, matches.get(number))
            if result:
                known_records.put(result)
                touched[result.source, result.id] = result
        return list(touched.values())

    def statement_of(self, record: Record) -> Statement:
        fields = record.model_dump(exclude_defaults=True, exclude=NOT_FIELDS)
        if record.blank is None:
            self.carried.update(fields)
        return Statement(
            self.source or record.source,
            record.id,
            fields,
            outside=record.outside or self.options.outside,
            indexed=record.indexed,
            harvested=self.options.harvested,
            unconfirmed=record.unconfirmed and not self.options.all_public,
            retracted=record.status == "retracted",
            withdrawn=self.withdrawn if record.status == "hidden" else Withdrawn.NO.value,
        )

    def find_homes(
        self, batch: list[Item], incoming: dict[int, Statement], known_records: RecordsById
    ) -> None:
        by_source: dict[str, list[Statement]] = defaultdict(list)
        for item in batch:
            if isinstance(item, Deletion):
                by_source.setdefault(self.source or item.source, [])
        for statement in incoming.values():
            by_source[statement.source].append(statement)
        for source, records in by_source.items():
            name = source or source_of_file(self.report.name)
            if source not in self.homes:
                self.homes[source] = known_records.home(records, name, is_guessed=not source)
            elif not source:  # a long file may reach the ids of another source late
                self.homes[source].fit.update(known_records.fit(records, name, is_guessed=True))

    def stand_in_for_exported(self, batch: list[Item], known_records: RecordsById) -> None:
        """A deletion needs a record to withdraw, which will be matched with the export's."""
        deleted = (item.id for item in batch if isinstance(item, Deletion))
        unknown = [one for one in deleted if self.source not in known_records.by_id[one]]
        for record_id, fields in exported_items(unknown).items():
            known_records.put(Statement(self.source, record_id, fields, harvested=True))

    def matches(
        self, incoming: dict[int, Statement], known_records: RecordsById
    ) -> dict[int, PreviewMatch]:
        unknown = {
            number: statement.fields
            for number, statement in incoming.items()
            if not known_records.earlier_copy(statement, self.homes[statement.source])
        }
        return self.matcher.find(unknown)

    def place(
        self, record: Record, new: Statement, known_records: RecordsById, match: PreviewMatch | None
    ) -> Statement | None:
        home = self.homes[new.source]
        if not known_records.by_id[new.id]:
            return self.add(record, new, known_records, match)
        deletion = Deletion(new.id, record.line, new.source)
        if new.is_tombstone and known_records.named_by(new.id, home, outside=new.outside):
            return self.withdraw(deletion, known_records, outside=new.outside)
        if self.options.harvested:
            earlier = known_records.by_id[new.id].get(home.source)
        else:
            earlier = known_records.earlier_copy(new, home)
        if earlier:
            return self.update(record, earlier, new)
        if known_records.is_buried_by(new, home):
            return self.withdraw(deletion, known_records, outside=new.outside)
        return self.add(record, new, known_records, match)

    def add(
        self, record: Record, new: Statement, known_records: RecordsById, match: PreviewMatch | None
    ) -> Statement | None:
        home, taken = self.homes[new.source], known_records.by_id[new.id]
        free = known_records.free_source(new, home) if taken else home.source
        if free is None:
            reason = f"{MAX_WORKS_AN_ID} other works have its id; give each an id of its own"
            self.report.reject(Rejection(record.line, reason))
            return None
        details = []
        if home.name in taken:
            self.report.kept_apart += 1
            details.append(f"Its id is another work’s, so it is kept in “{free}”")
        if match:
            self.report.matches[match.finding] += 1
            details.append(match.sentence)
        if new.unconfirmed:
            self.report.unconfirmed += 1
        self.report.note(record.line, "new", new.id, record.title, ". ".join(details))
        new.source = free
        return new

    def update(self, record: Record, old: Statement, new: Statement) -> Statement | None:
        says_public = record.status == "public" and "status" in record.model_fields_set
        emptied = self.carried if record.blank is None else record.blank
        if new.withdrawn:  # what is taken down is often stripped, and copies must still match it
            emptied = frozenset()
            new.outside = new.outside or old.outside
        if not (says_public or new.harvested or self.options.all_public):
            new.unconfirmed = old.unconfirmed  # to correct an item is not to call it public
        result = corrected(old, new, emptied=emptied, says_public=says_public)
        if changes := old.differences(result):
            self.report.note(record.line, "changed", new.id, record.title, ", ".join(changes))
            return result
        stays_withdrawn = old.withdrawn and not new.withdrawn
        details = "It stays withdrawn, as this does not say “public”" if stays_withdrawn else ""
        self.report.note(record.line, "unchanged", new.id, record.title, details)
        return None

    def withdraw(
        self, deletion: Deletion, known_records: RecordsById, *, outside: bool
    ) -> Statement | None:
        home = self.homes[self.source or deletion.source]
        named = known_records.named_by(deletion.id, home, outside=outside)
        if len(named) > 1:
            sources = " and ".join(f"“{statement.source}”" for statement in named)
            reason = f"its id is in the sources {sources}; name the one to withdraw it from"
            self.report.reject(Rejection(deletion.line, reason))
            return None
        # A file's withdrawal takes the place of a harvest's, which the next harvest could lift.
        if not named or named[0].withdrawn in (self.withdrawn, Withdrawn.BY_FILE):
            details = "It was withdrawn already" if named else "No record here has this id"
            self.report.note(deletion.line, "unchanged", deletion.id, "", details)
            return None
        self.report.note(deletion.line, "withdrawn", deletion.id, named[0].fields["title"])
        return replace(named[0], withdrawn=self.withdrawn)
