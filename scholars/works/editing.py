"""Staff's decisions about works: edits, withdrawals, and what is done with single records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.db import transaction

from keywords.runtime.batches import batched
from scholars.database.bulk import save_rows
from scholars.database.locks import lock
from scholars.models import Pair, Paper, Repository, SourceRecord
from scholars.models.repository import records_edited
from scholars.records.bylines import qualified, with_ids
from scholars.records.fields import BYLINES, Fields
from scholars.works.updating import check_duplicates, regroup, update_works
from scholars.works.work import Work, works_at

Status = Paper.Status
DECIDED_ON_RECORDS = (
    *("withdrawal_overruled", "retraction_overruled", "left_out", "other_titles", "matched"),
)
SECONDS_TO_WAIT = 5
SECONDS_OF_QUIET = 120


@contextmanager
def changing_records() -> Iterator[None]:
    """For a change made from a page. Raises filelock.Timeout while an import is running."""
    with lock("records").acquire(timeout=SECONDS_TO_WAIT):
        check_duplicates()  # so that a decision reaches the copies of a first import too
        with transaction.atomic():
            yield
            Repository.note_change()
    cache.set("editing", True, SECONDS_OF_QUIET)
    records_edited.send(Repository)


def staff_are_editing() -> bool:
    """Builds that start by themselves wait for a pause, as they would hold up the next change."""
    return bool(cache.get("editing"))


def edit_paper(pk: int, values: Fields) -> None:
    with changing_records():
        work = works_at([pk])[pk]
        set_edits(work, values)
        save_edits([work])


def set_edits(work: Work, values: Fields) -> None:
    """Set fields or the status for good, whatever later imports say. A field that is set to what
    the sources say follows them again."""
    unedited = work.unedited_fields()
    for name, value in values.items():
        if name == "status":
            set_status(work, value)
            continue
        revert(work, [name])
        if name in BYLINES:
            if without_ids(value) != without_ids(unedited[name]):
                work.paper.edits[name] = qualified(value, work.paper.source)
        elif value != unedited[name]:
            work.paper.edits[name] = value
    if work.records and (title := work.paper.edits.get("title")):
        work.lead.add_title(title)


def without_ids(people: list[Fields]) -> list[Fields]:
    return [with_ids(person, []) for person in people]


def revert(work: Work, names: Iterable[str]) -> None:
    for name in names:
        for row in work.rows:
            row.edits.pop(name, None)


def follow_sources(work: Work) -> None:
    revert(work, list(work.edits))
    for record in work.records:
        record.withdrawal_overruled = record.retraction_overruled = False


def set_status(work: Work, status: str) -> None:
    """Staff overrule what sources have said so far, and not what they say later. Bringing a work
    back does not take away a source's retraction, which the form did not show."""
    was = work.stated_status
    revert(work, ["status"])
    overrules_openalex = was == Status.RETRACTED and work.is_retracted_in_openalex
    if status != Status.PUBLIC or overrules_openalex:
        work.paper.edits["status"] = str(status)
    if status == Status.HIDDEN:
        return
    is_dropped = not work.standing_records
    for record in work.records:
        if record.withdraws_its_work or is_dropped:
            record.withdrawal_overruled, record.left_out = bool(record.withdrawn), False
        if was == Status.RETRACTED and status == Status.PUBLIC:
            record.retraction_overruled = record.retracted


def save_edits(works: Iterable[Work]) -> None:
    distinct = {work.paper.pk: work for work in works}.values()
    save_rows(Paper, [row for work in distinct for row in work.rows], ["edits"])
    save_rows(SourceRecord, [one for work in distinct for one in work.records], DECIDED_ON_RECORDS)
    check_duplicates()
    update_works(work.paper.pk for work in distinct)


def leave_out(record: int, is_left_out: bool) -> None:
    """The work goes on without this record, and what its source says no longer counts."""
    with changing_records():
        SourceRecord.objects.filter(pk=record).update(left_out=is_left_out)
        regroup(SourceRecord.objects.filter(pk=record).values_list("pk", flat=True))


def confirm_as_public(paper_pks: Iterable[int]) -> None:
    """Staff's word that these works, from an export that could not say, are not private."""
    with changing_records():
        for pks in batched(paper_pks):
            SourceRecord.objects.filter(paper__in=pks).update(unconfirmed=False)
            update_works(pks)


def decide_pairs(verdicts: dict[int, str]) -> dict[int, str]:
    """Record staff's verdicts, and give those that they replace."""
    pairs = list(Pair.objects.filter(pk__in=verdicts))
    before = {pair.pk: pair.verdict for pair in pairs}
    for pair in pairs:
        pair.verdict = verdicts[pair.pk]
    Pair.objects.bulk_update(pairs, ["verdict"])
    regroup(pk for pair in pairs for pk in pair.ends)
    return before
