"""Give each group of records its work, so that an address goes on showing what it showed."""

from collections.abc import Mapping

from keywords.runtime.batches import batched
from scholars.authorship.links import copy_links
from scholars.database.bulk import update_rows
from scholars.models import Paper, SourceRecord


def heirs(present: Mapping[int, int]) -> dict[int, int]:
    """For each work, the record that keeps its address if they part: its own, else the oldest.

    >>> heirs({1: 2, 2: 2, 5: 4, 6: 4})
    {2: 2, 4: 5}
    """
    found: dict[int, int] = {}
    for record, work in sorted(present.items()):
        if record == work or work not in found:
            found[work] = record
    return found


def choose_works(groups: list[list[int]], present: Mapping[int, int]) -> dict[int, int]:
    """Each record's work, given the one that it has at present: the oldest that its group
    inherits, or else the row that the group's oldest record brought.

    >>> choose_works([[1, 3], [2]], present={1: 1, 2: 1, 3: 3})
    {1: 1, 3: 1, 2: 2}
    """
    inherited = {record: work for work, record in heirs(present).items()}
    chosen: dict[int, int] = {}
    for group in groups:
        works = [inherited[record] for record in group if record in inherited]
        chosen |= dict.fromkeys(group, min(works or group))
    return chosen


def move_records(present: Mapping[int, int], chosen: Mapping[int, int]) -> None:
    moved = {record: work for record, work in chosen.items() if work != present[record]}
    update_rows(SourceRecord, ["paper_id"], ((work, record) for record, work in moved.items()))

    # A row follows its record. One whose record was undone follows its work.
    successors = {work: chosen[record] for work, record in heirs(present).items()}
    absorbed = {work: successor for work, successor in successors.items() if work != successor}
    leads = dict(absorbed)
    for some in batched(absorbed):
        folded = Paper.objects.filter(duplicate_of__in=some).values_list("pk", "duplicate_of")
        leads |= {row: absorbed[work] for row, work in folded}
    leads |= moved
    rows = ((None if row == work else work, row) for row, work in leads.items())
    update_rows(Paper, ["duplicate_of_id"], rows)

    copy_links({work: present[work] for record, work in moved.items() if record == work})
