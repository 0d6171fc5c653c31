"""Bring the fingerprints and the findings up to date with the records."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from django.db import transaction

from keywords.numerics.matrices import Array
from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from scholars.models import Paper, Reuse
from scholars.models.papers import lead_of
from scholars.reuse.algorithms.ages import day_number
from scholars.reuse.algorithms.matching import neighbours, overlaps
from scholars.reuse.algorithms.shingle_index import Entry, ShingleIndex
from scholars.reuse.algorithms.shingles import Shingled, fingerprint
from scholars.reuse.index_file import open_index, write_index
from scholars.works.versions import version_groups

STAGE = "Finding shared text"
PAPERS_AT_ONCE = 2000


def works() -> dict[int, int]:
    """Each paper to compare, and its first version. Versions are never reported together."""
    papers = Paper.objects.visible().recorded().exclude(abstract="").values_list("pk", flat=True)
    first = {version: versions[0] for versions in version_groups() for version in versions}
    return {pk: first.get(pk, pk) for pk in papers.iterator()}


def check_reuse(changed: list[int], progress: Progress) -> None:
    """The caller holds the "records" lock. Records that went, or were folded, are noticed here."""
    progress(STAGE)
    stored = open_index()
    work_of = works()
    old = stored or ShingleIndex.of([])
    known = dict(zip(old.pks.tolist(), old.works.tolist(), strict=True))
    # Those that came, went or moved to another work, and those whose text may have changed.
    stale = {pk for pk, _ in known.items() ^ work_of.items()}
    stale |= work_of.keys() & changed
    if stored is not None and not stale:
        return
    fresh = read_entries(sorted(stale & work_of.keys()), work_of, progress)
    index = ShingleIndex.of(chain(old.entries_without(stale), fresh))
    if len(stale) * 4 > len(old):  # so many that all are matched again
        affected = None
        rows = np.arange(len(index))
    else:
        affected = affected_by(stale, old, index)
        rows = index.rows_of(affected)
    found = list(findings(index, rows))
    row = write_index(index)
    with transaction.atomic():
        replace_findings(found, affected)
        row.save()


def read_entries(pks: list[int], work_of: dict[int, int], progress: Progress) -> Iterator[Entry]:
    for number, batch in enumerate(batched(pks, PAPERS_AT_ONCE)):
        progress(STAGE, number * PAPERS_AT_ONCE, len(pks))
        papers = Paper.objects.filter(pk__in=batch).values_list("pk", "year", "date", "abstract")
        for pk, year, date, abstract in papers:
            yield Entry(day_number(year, date), pk, work_of[pk], fingerprint(abstract))


def affected_by(stale: set[int], *indexes: ShingleIndex) -> set[int]:
    """These records, and those that share text with them as they were or as they are."""
    affected = set(stale)
    for index in indexes:
        rows = neighbours(index, index.rows_of(stale))
        affected.update(index.pks[rows].tolist())
    return affected


def findings(index: ShingleIndex, rows: Array) -> Iterator[Reuse]:
    for batch in batched(overlaps(index, rows), PAPERS_AT_ONCE):
        pks = [int(index.pks[row]) for row, _ in batch]
        abstracts = dict(Paper.objects.filter(pk__in=pks).values_list("pk", "abstract"))
        for pk, (_, overlap) in zip(pks, batch, strict=True):
            yield Reuse(
                paper_id=pk,
                source_id=int(index.pks[overlap.source]),
                share=Shingled(abstracts[pk]).share(overlap.shingles),
                shingles=overlap.shingles.tobytes(),
            )


def replace_findings(found: list[Reuse], papers: set[int] | None) -> None:
    """Those of these papers, or of all. A pair keeps its row and its verdict, also when a
    corrected date turns it round, or one of the two is folded into another."""
    stored = Reuse.objects.values_list("paper", "source", "pk")
    pk_of = {(paper, source): pk for paper, source, pk in stored}
    decided = Reuse.objects.exclude(verdict="")
    rows = decided.values_list(lead_of("paper"), lead_of("source"), "paper", "source")
    decided_as = {(work, source_work): (paper, source) for work, source_work, paper, source in rows}
    for finding in found:
        pair = finding.paper_id, finding.source_id
        turned = finding.source_id, finding.paper_id
        for ends in (pair, turned, decided_as.get(pair), decided_as.get(turned)):
            if ends in pk_of:
                finding.pk = pk_of.pop(ends)
                break
    gone = (pk for (paper, _), pk in pk_of.items() if papers is None or paper in papers)
    for pks in batched(gone):
        Reuse.objects.filter(pk__in=pks, verdict="").delete()
        Reuse.objects.filter(pk__in=pks).update(current=False)
    Reuse.objects.bulk_create(
        found,
        batch_size=PAPERS_AT_ONCE,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["paper", "source", "share", "shingles", "current"],
    )
