"""Write what an import brings, keeping what it takes to undo the latest one."""

import json

from scholars.bulk import in_turns, insert_rows
from scholars.duplicates.folding import partners_of, settle
from scholars.editing import save_papers
from scholars.filing.screening import Screening, has_examples
from scholars.handles import index_handles
from scholars.identity.counts import recount_authors_of, recount_papers
from scholars.importing.placement import Slot
from scholars.locks import lock
from scholars.models import Authorship, Change, Import, Paper, Repository
from scholars.models.papers import BLANK_RECORD


class NothingToUndo(Exception):
    pass


class Journal:
    def __init__(self, name: str) -> None:
        self.name = name
        self.entry: Import | None = None
        self.screening = Screening.WAITING.value if has_examples() else Screening.PASSED.value

    def open(self) -> Import:
        """An import that was cut short and is run again stays one import, and is undone as one."""
        last = Import.objects.order_by("pk").last()
        if last and last.name == self.name and not (last.summary or last.undone):
            return last
        Change.objects.all().delete()
        return Import.objects.create(name=self.name)

    def write(self, slots: list[Slot]) -> None:
        if not slots:
            return
        entry = self.entry = self.entry or self.open()
        stored = {slot.paper: slot.given for slot in slots if slot.paper}
        earlier = [paper for paper in stored if paper.created_by_id != entry.pk]
        changes = [Change(paper=paper, before=paper.as_given()) for paper in earlier]
        Change.objects.bulk_create(changes, ignore_conflicts=True)  # the first state counts
        for paper, given in stored.items():
            paper.take_from_source(given)
        save_papers(list(stored))

        columns = ["source", "local_id", "created_by_id", "overridden", "screening", *BLANK_RECORD]
        rows = (
            [
                slot.source,
                slot.id,
                entry.pk,
                "{}",
                self.screening,
                *map(as_column, (BLANK_RECORD | slot.given).values()),
            ]
            for slot in slots
            if not slot.paper
        )
        newest = Paper.objects.order_by("pk").values_list("pk", flat=True).last() or 0
        insert_rows(Paper, columns, rows)
        index_handles(Paper.objects.filter(pk__gt=newest))
        Repository.note_change()

    def close(self, summary: str) -> None:
        if self.entry:
            self.entry.summary = summary
            self.entry.save()


def as_column(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False) if value else "[]"
    return value


def latest_import() -> Import | None:
    """The import that can be undone."""
    last = Import.objects.order_by("pk").last()
    return last if last and not last.undone else None


def undo_import(expected_pk: int | None = None) -> str:
    """Remove the papers that the latest import added, and restore those that it changed.
    If it is cut short, doing it again finishes it."""
    with lock("records"):
        entry = latest_import()
        if entry is None:
            raise NothingToUndo("There is no import to undo: only the latest can be, and once.")
        if expected_pk not in (None, entry.pk):
            raise NothingToUndo(f"That import is no longer the latest: {entry.name} came after it.")

        restored = list(Change.objects.values_list("pk", flat=True))
        added = list(entry.papers.values_list("pk", flat=True))
        in_turns(restored, restore_papers, 2000)
        in_turns(added, remove_papers, 5000)
        entry.undone = True
        entry.save()
    return f"Undid the import of {entry.name}: {len(added):,} removed, {len(restored):,} restored."


def restore_papers(pks: list[int]) -> None:
    changes = list(Change.objects.filter(pk__in=pks).select_related("paper"))
    for change in changes:
        change.paper.take_from_source(change.before)
    save_papers([change.paper for change in changes])
    Change.objects.filter(pk__in=pks).delete()
    Repository.note_change()
    Repository.doubt_everyone()


def remove_papers(pks: list[int]) -> None:
    authors = set(Authorship.objects.filter(paper__in=pks).values_list("scholar", flat=True))
    bereft = partners_of(pks).difference(pks)
    Paper.objects.filter(pk__in=pks).only("pk").delete()
    recount_papers(authors)
    settle(bereft)
    recount_authors_of(bereft)
    Repository.note_change()
    Repository.doubt_everyone()
