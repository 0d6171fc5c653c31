"""Take back the latest import."""

from scholars.authorship.links import links_on, replace_links
from scholars.citations.linking import link_citations
from scholars.citations.releasing import release
from scholars.database.bulk import in_turns, save_rows
from scholars.database.locks import lock
from scholars.duplicates.algorithms.matching import Finding
from scholars.duplicates.folding import partners_of
from scholars.importing.journal import IMPORTED, SURE_COPIES
from scholars.models import Change, Import, Pair, Paper, Referent, Repository, SourceRecord
from scholars.works.updating import check_duplicates, regroup

BY_STAFF = (Paper.HiddenBecause.STAFF, Paper.HiddenBecause.REJECTED)


class NothingToUndo(Exception):
    pass


def latest_import() -> Import | None:
    """The import that can be undone."""
    last = Import.objects.order_by("pk").last()
    return last if last and not last.undone else None


def undo_import(expected_pk: int | None = None) -> str:
    """Remove the records that the latest import added, and restore those that it changed.
    If it is cut short, doing it again finishes it."""
    with lock("records"):
        entry = latest_import()
        if entry is None:
            raise NothingToUndo("There is no import to undo: only the latest can be, and once.")
        if expected_pk not in (None, entry.pk):
            raise NothingToUndo(f"That import is no longer the latest: {entry.name} came after it.")

        restored = list(Change.objects.values_list("pk", flat=True))
        # Without a record to match, the next harvest would bring such a paper back.
        kept = Paper.objects.hidden_because(*BY_STAFF)
        added = list(
            entry.records.exclude(paper__in=kept).order_by("pk").values_list("pk", flat=True)
        )
        in_turns(added, remove_records, 5000)
        in_turns(restored, restore_records, 2000)
        if Referent.objects.exists():
            link_citations()  # so that what readers saved is back at once
        entry.undone = True
        entry.save()
        outcome = f"{len(added):,} removed, {len(restored):,} restored."
        if remaining := entry.records.count():
            outcome += f" {remaining:,} that staff withdrew or rejected are kept, off the site."
    return f"Undid the import of {entry.name}: {outcome}"


def restore_records(pks: list[int]) -> None:
    changes = list(Change.objects.filter(pk__in=pks).select_related("record"))
    forget_folds(changes)
    for change in changes:
        record = change.record
        change.before.pop(SURE_COPIES, None)
        for name, value in change.before.items():
            setattr(record, name, value)
        record.withdrawal_overruled &= bool(record.withdrawn)
        record.retraction_overruled &= record.retracted
        record.matched = False
    save_rows(SourceRecord, [change.record for change in changes], IMPORTED)
    Change.objects.filter(pk__in=pks).delete()
    check_duplicates()
    regroup(change.record_id for change in changes)
    note_undoing()


def forget_folds(changes: list[Change]) -> None:
    """Copies stay together through corrections, but not those that the undone one brought together.
    These pairs are judged afresh."""
    noted = (change for change in changes if SURE_COPIES in change.before)
    earlier = {change.record_id: set(change.before[SURE_COPIES]) for change in noted}
    sure = Pair.objects.of(list(earlier)).filter(finding=Finding.SURE)
    # What is left of the import's own records is kept so as to stay off the site.
    for pair in sure.exclude(second__created_by=latest_import()):
        ends = (pair.ends, pair.ends[::-1])
        if any(one in earlier and other not in earlier[one] for one, other in ends):
            Pair.objects.filter(pk=pair.pk).update(finding=Finding.DIFFERENT)


def remove_records(pks: list[int]) -> None:
    """A work that has other records keeps all its addresses, and what was decided at them."""
    records = SourceRecord.objects.filter(pk__in=pks)
    works, bereft = set(records.values_list("paper", flat=True)), partners_of(pks).difference(pks)
    records.only("pk").delete()
    emptied = list(Paper.objects.filter(pk__in=works, records=None).values_list("pk", flat=True))
    replace_links(links_on(emptied), [])
    release(emptied)
    Paper.objects.recorded().filter(duplicate_of__in=emptied).only("pk").delete()
    Paper.objects.filter(pk__in=emptied).only("pk").delete()
    regroup(bereft)
    note_undoing()


def note_undoing() -> None:
    Repository.note_change()
    Repository.invalidate_identities()
