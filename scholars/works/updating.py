"""Bring works into line with their records, their pairs and staff's decisions.

Whatever changes any of those ends here, in the same transaction. Nothing else writes what a work
shows or whether it is shown, so no copy is ever public between two steps.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress, silent
from scholars.authorship.links import Rewriting, follow_bylines
from scholars.database.bulk import among, save_rows
from scholars.duplicates.checking import compare_with_all, store_pairs
from scholars.duplicates.folding import connected, grouped
from scholars.duplicates.stored import unmatched_records
from scholars.models import Paper, SourceRecord
from scholars.records.fields import BYLINES, Fields
from scholars.works.addresses import choose_works, move_records
from scholars.works.handles import index_works
from scholars.works.standings import Standings
from scholars.works.work import DerivedWork, Work, load_derived_works, load_works

RECORDS_AT_ONCE = 2000
FOLDED = {"status": Paper.Status.HIDDEN.value, "hidden_because": Paper.HiddenBecause.FOLDED.value}


def check_duplicates(progress: Progress = silent) -> None:
    """Compare the records that are new or changed with all others, and fold those that are sure.

    The caller holds the "records" lock. If this is cut short, it is all done again.
    """
    changed = list(unmatched_records().order_by("pk").values_list("pk", flat=True))
    if not changed:
        return
    found = compare_with_all(changed, progress)
    with transaction.atomic():
        store_pairs(found)
        regroup(pk for ends in found for pk in ends)
        unmatched_records().update(matched=True)


def update_works(paper_pks: Iterable[int]) -> None:
    for pks in batched(paper_pks):
        regroup(SourceRecord.objects.filter(paper__in=pks).values_list("pk", flat=True))
        save_derived_works(load_derived_works(pks))
        Paper.objects.derived().filter(pk__in=pks).update(linked=False)


def regroup(record_pks: Iterable[int]) -> None:
    """Update the works of these records, and of all that pairs connect them with."""
    waiting = set(record_pks)
    for some in batched(sorted(waiting), RECORDS_AT_ONCE):
        reached, pairs = connected(waiting.intersection(some))
        waiting -= reached
        present: dict[int, int] = {}
        for pks in batched(reached):
            present |= dict(SourceRecord.objects.filter(pk__in=pks).values_list("pk", "paper"))
        chosen = choose_works(grouped(pairs, present), present)
        move_records(present, chosen)

        works = load_works(set(chosen.values()))
        standings = Standings(pairs, works)
        standings.save()
        save_works(list(works.values()), standings)


def save_works(works: list[Work], standings: Standings) -> None:
    rewritings = []
    changed: dict[frozenset[str], list[Paper]] = defaultdict(list)  # by the fields that changed
    for work in works:
        fields = work.fields()
        for role in BYLINES:
            before = {row.pk: getattr(row, role) for row in work.rows}
            rewritings.append(Rewriting(work.paper.pk, role == "advisors", before, fields[role]))
        changed[assign(work.paper, fields | standing_of(work, standings))].append(work.paper)
        # A folded row keeps in step, so that it holds nothing that the work has given up.
        # A derived one has nothing from the work, and keeps its own words in case they part.
        for row in work.folded:
            changed[assign(row, FOLDED if row.is_derived else fields | FOLDED)].append(row)
    save_changes(changed)
    index_works(works)
    follow_bylines(rewritings)
    Paper.objects.filter(among("pk", (work.paper.pk for work in works))).update(linked=False)


def save_derived_works(works: list[DerivedWork]) -> None:
    changed: dict[frozenset[str], list[Paper]] = defaultdict(list)
    for work in works:
        stated, reason = work.stated, work.hidden_because()
        values = work.fields() | {
            "unedited": {name: stated[name] for name in (*work.edits, "status") if name in stated},
            "local_id": work.local_id,
            "status": Paper.Status.HIDDEN.value if reason else work.stated_status,
            "hidden_because": reason,
        }
        changed[assign(work.paper, values)].append(work.paper)
    save_changes(changed)


def save_changes(changed: dict[frozenset[str], list[Paper]]) -> None:
    for names, rows in changed.items():
        if names:
            save_rows(Paper, rows, names)


def standing_of(work: Work, standings: Standings) -> Fields:
    pk, lead = work.paper.pk, work.lead
    reason = work.hidden_because(resembles_withdrawn=pk in standings.resembling_withdrawn)
    return {
        "source": lead.source,
        "local_id": lead.local_id,
        "outside": lead.outside,
        "open_access_url": work.open_access_url,
        "status": Paper.Status.HIDDEN.value if reason else work.stated_status,
        "hidden_because": reason,
        "version_retracted": pk in standings.versions_of_retracted,
    }


def assign(row: Paper, values: Fields) -> frozenset[str]:
    """Gives the names of the fields that this changes."""
    changes = {name: value for name, value in values.items() if getattr(row, name) != value}
    if changes and not row.is_derived:
        changes["checked"] = False
    if loses_words(row, changes):
        changes["rewritings"] = row.rewritings + 1
    for name, value in changes.items():
        setattr(row, name, value)
    return frozenset(changes)


def loses_words(row: Paper, changes: Fields) -> bool:
    """If so, the build being served must no longer find the paper by its text."""
    texts = changes.keys() & {"title", "abstract"}
    has_keywords = set(row.keywords) <= set(changes.get("keywords", row.keywords))
    return not has_keywords or any(getattr(row, name) not in changes[name] for name in texts)
