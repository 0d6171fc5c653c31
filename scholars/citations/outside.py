"""Add, describe and remove outside works in bulk, with none of the checks that records get.

The caller of any function that writes holds the "records" lock.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from keywords.runtime.gc_pause import gc_paused
from scholars.citations.algorithms.choosing import choose
from scholars.citations.algorithms.traits import Naming, naming_of
from scholars.citations.citing import ReferenceList, cite_known, read_references, replace_citations
from scholars.citations.derived_papers import Description, delete_referents, kept_among, restate
from scholars.citations.linking import link_changes
from scholars.citations.links import is_cited_here
from scholars.citations.outdating import unlink_citers
from scholars.citations.paper_keys import candidates_for
from scholars.citations.referents import load_clusters, save_clusters
from scholars.citations.settling import settle
from scholars.database.bulk import among, in_turns
from scholars.models import Paper, Referent, Repository
from scholars.models.papers import lead_of
from scholars.records import Record

WORKS_AT_ONCE = 2000
SOURCE = "openalex"  # of records that name none
Status = Paper.Status


@gc_paused()
def store_outside_works(records: Iterable[Record]) -> list[int | None]:
    """Gives the visible paper that each is, if any. A recorded paper is not changed.

    A blank field erases nothing. References are linked to the works that are known by now, and are
    not kept.
    """
    link_changes()  # so that a paper that has just been withdrawn is known
    papers: list[int | None] = []
    in_turns(records, lambda some: papers.extend(store(some)), WORKS_AT_ONCE)
    return papers


def naming_for(record: Record) -> Naming:
    fields = record.model_dump(exclude_defaults=True, exclude={"references"})
    return naming_of(fields, record.source or SOURCE, indexed=record.indexed)


def store(records: list[Record]) -> list[int | None]:
    namings = [naming_for(record) for record in records]
    clusters = load_clusters(namings)
    added = [
        clusters.add(naming) if naming.keys and record.status != "hidden" else None
        for record, naming in zip(records, namings, strict=True)
    ]
    standing = {cluster.pk: cluster for cluster in save_clusters(clusters)}
    referents = [cluster.current.pk if cluster else None for cluster in added]

    stored = Referent.objects.filter(among("pk", standing))
    stored.filter(~is_cited_here(), described=None).update(discovered=True)
    stored.update(described=timezone.now())
    derived = Paper.objects.filter(among("referent", standing)).order_by("pk")
    before = list(derived.values_list())
    settle(
        standing,
        {
            pk: Description(one.fields or {}, one.traits, replaces=True)
            for pk, one in standing.items()
        },
    )

    rows = dict(derived.works().values_list("referent", "pk"))
    own = {rows[pk]: one for pk, one in zip(referents, records, strict=True) if pk in rows}
    note_retractions(own)
    if link_references(own) | (before != list(derived.values_list())):
        Repository.note_change_outside()
    shown = papers_of(standing)
    return [shown.get(pk) if pk else None for pk in referents]


def note_retractions(records: dict[int, Record]) -> None:
    stored = Paper.objects.filter(among("pk", records)).values_list("pk", "unedited")
    stated = {pk: (unedited or {}).get("status", Status.PUBLIC) for pk, unedited in stored}
    restate({pk: {"status": one.status} for pk, one in records.items() if one.status != stated[pk]})


def link_references(records: dict[int, Record]) -> bool:
    lists = [
        ReferenceList(pk, record.source or SOURCE, record.indexed, record.references)
        for pk, record in records.items()
        if record.references
    ]
    links, _ = cite_known(read_references(lists))
    return replace_citations({one.row: one.row for one in lists}, links)


def papers_of(referents: Iterable[int]) -> dict[int, int]:
    """The visible paper of each that has one."""
    wanted = list(referents)
    derived = Paper.objects.visible().filter(among("referent", wanted))
    recorded = Referent.objects.filter(among("pk", wanted), paper__isnull=False)
    works = dict(recorded.values_list("pk", lead_of("paper")))
    visible = visible_among(works.values())
    return dict(derived.values_list("referent", "pk")) | {
        referent: work for referent, work in works.items() if work in visible
    }


def visible_among(pks: Iterable[int]) -> set[int]:
    return set(Paper.objects.visible().filter(among("pk", pks)).values_list("pk", flat=True))


def known_works(records: Iterable[Record]) -> list[int | None]:
    """The visible paper that each is, as far as the last linking knows. Nothing is written."""
    namings = [naming_for(record) for record in records]
    clusters = load_clusters(namings)
    referents = [next((one.pk for one in clusters.find(naming)), 0) for naming in namings]
    shown = papers_of(referents)
    holders = candidates_for({key for naming in namings for key in naming.keys})
    recorded = [choose(naming.traits, naming.keys, holders).paper for naming in namings]
    visible = visible_among(filter(None, recorded))
    return [
        paper if paper in visible else shown.get(referent)
        for referent, paper in zip(referents, recorded, strict=True)
    ]


def note_described(keys: Iterable[int]) -> None:
    """OpenAlex has been asked about these referents, whatever it answered."""
    Referent.objects.filter(among("pk", keys), described=None).update(described=timezone.now())


def removable() -> QuerySet[Paper]:
    decided = Paper.objects.derived().decided().values("referent")
    uncited = Paper.objects.derived().works().filter(~is_cited_here("referent"))
    return uncited.filter(~Q(referent__in=decided))


def uncited_outside_works(before: datetime) -> QuerySet[Paper]:
    """The derived papers that were last stored before then, and that we do not cite."""
    return removable().filter(referent__described__lt=before)


def remove_outside_works(pks: Iterable[int]) -> int:
    """Gives how many went. Those that we cite, readers keep or staff decided on stay."""
    chosen = set(removable().filter(among("pk", pks)).values_list("referent", flat=True))
    rows = dict(Paper.objects.filter(among("referent", chosen)).values_list("pk", "referent"))
    referents = sorted(chosen - {rows[pk] for pk in kept_among(list(rows))})
    in_turns(referents, remove, WORKS_AT_ONCE)
    return len(referents)


def remove(referents: list[int]) -> None:
    unlink_citers(referents)  # one that is off the site may come back
    delete_referents(referents)
    Repository.note_change_outside()
