"""Bring citations up to date with the papers that are new or have changed."""

from django.db.models import Q

from keywords.runtime.gc_pause import gc_paused
from keywords.runtime.progress import Progress, silent
from scholars.citations.citing import (
    ReferenceList,
    cite_any,
    cite_known,
    read_references,
    replace_citations,
)
from scholars.citations.outdating import unsettle_around
from scholars.citations.paper_keys import index_papers
from scholars.citations.settling import settle
from scholars.database.bulk import among, in_turns, insert_rows
from scholars.models import AwaitedKey, Paper, Referent, SourceRecord
from scholars.models.papers import is_ours
from scholars.works.work import Work, load_works

PAPERS_AT_ONCE = 20_000
CITERS_AT_ONCE = 1000
REFERENTS_AT_ONCE = 20_000


def link_citations(progress: Progress = silent) -> None:
    """The caller holds the "records" lock. If this is cut short, doing it again finishes it."""
    # A repository with no references at all is spared the index of its papers.
    citing = (model.objects.exclude(references=[]) for model in (SourceRecord, Paper))
    if Referent.objects.exists() or any(rows.exists() for rows in citing):
        link_changes(progress)


@gc_paused()
def link_changes(progress: Progress = silent) -> None:
    """One round can call for another, as when a cited paper has gone, and only its citers'
    references still describe it."""
    unlinked = Paper.objects.filter(linked=False).values_list("pk", "duplicate_of")
    unsettled = Referent.objects.filter(settled=False).order_by("pk").values_list("pk", flat=True)
    while unlinked.exists() or unsettled.exists():
        progress("Linking citations")
        works = sorted({lead or pk for pk, lead in unlinked.all()})
        in_turns(works, index_works, PAPERS_AT_ONCE)
        # Outside papers come last, as they link to the works that ours make known.
        visible = Paper.objects.recorded().visible().filter(among("pk", works))
        citers = list(visible.annotate(ours=is_ours()).order_by("pk").values_list("pk", "ours"))
        in_turns([pk for pk, ours in citers if ours], link_ours, CITERS_AT_ONCE)
        in_turns([pk for pk, ours in citers if not ours], link_outside, CITERS_AT_ONCE)
        in_turns(list(unsettled.all()), settle, REFERENTS_AT_ONCE)


def rows_in(works: list[int]) -> dict[int, int]:
    """The works' rows and those that are folded into them, each with its work."""
    folded = Paper.objects.filter(among("duplicate_of", works)).values_list("pk", "duplicate_of")
    return {work: work for work in works} | dict(folded)


def index_works(works: list[int]) -> None:
    """A work that is off the site keeps its citations, which count again if it comes back."""
    rows = rows_in(works)
    unsettle_around(rows)  # by the keys that they had
    recorded = Paper.objects.recorded().filter(among("pk", works)).values_list("pk", flat=True)
    index_papers(list(recorded), rows)
    unsettle_around(rows)
    cites_nothing = Q(status=Paper.Status.HIDDEN) | Q(referent__isnull=False)
    Paper.objects.filter(cites_nothing, among("pk", rows)).update(linked=True)


def link_ours(works: list[int]) -> None:
    rows, lists = begin_linking(works)
    replace_citations(rows, cite_any(read_references(lists), rows))


def link_outside(works: list[int]) -> None:
    rows, lists = begin_linking(works)
    links, unknown = cite_known(read_references(lists))
    replace_citations(rows, links)
    awaited = {(key, row) for row, naming in unknown for key in naming.keys}
    insert_rows(AwaitedKey, ["key", "citing_id"], sorted(awaited))


def begin_linking(works: list[int]) -> tuple[dict[int, int], list[ReferenceList]]:
    """Gives the rows whose citations are to be replaced, and their references."""
    recorded = Paper.objects.recorded().filter(among("pk", rows_in(works)))
    rows = {pk: lead or pk for pk, lead in recorded.values_list("pk", "duplicate_of")}
    recorded.update(linked=True)
    AwaitedKey.objects.filter(among("citing", rows)).delete()

    records = SourceRecord.objects.filter(among("paper", works)).exclude(references=[])
    papers = Paper.objects.filter(among("pk", works)).exclude(references=[])
    citing = {*records.values_list("paper", flat=True), *papers.values_list("pk", flat=True)}
    loaded = load_works(citing)
    return rows, [one for pk in sorted(loaded) for one in reference_lists(loaded[pk])]


def reference_lists(work: Work) -> list[ReferenceList]:
    """Those of its records, and the one that OpenAlex has filled in."""
    lists = [ReferenceList(r.pk, r.source, r.indexed, r.references) for r in work.shown_records]
    if not work.lead.references:
        lists.append(ReferenceList(work.paper.pk, work.paper.source, False, work.paper.references))
    return lists
