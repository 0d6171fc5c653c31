"""Turn the references of some papers into citations."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from scholars.citations.algorithms.choosing import choose
from scholars.citations.algorithms.clustering import Cluster
from scholars.citations.algorithms.traits import Naming, Traits, fields_of, id_keys, naming_of
from scholars.citations.derived_papers import Description
from scholars.citations.paper_keys import candidates_for, known_keys
from scholars.citations.referents import load_clusters, save_clusters
from scholars.citations.settling import settle
from scholars.database.bulk import among, insert_rows
from scholars.models import Citation, Referent
from scholars.records import Reference


class ReferenceList(NamedTuple):
    row: int  # the paper row that its record brought
    source: str
    indexed: bool
    references: Sequence[Reference]


class Link(NamedTuple):
    citing: int  # a paper row
    referent: int


def read_references(lists: Iterable[ReferenceList]) -> list[tuple[int, Naming]]:
    """Each with its citing row. Where an id names a stored record, nothing else in it counts."""
    given = [
        (own, fields, id_keys(fields, own.source))
        for own in lists
        for fields in map(fields_of, own.references)
    ]
    stored = known_keys({key for _, _, ids in given for key in ids})
    namings = []
    for own, fields, ids in given:
        if ids and (named := [key for key in ids if key in stored]):
            namings.append((own.row, Naming(Traits(), named[:1], {})))
        elif (naming := naming_of(fields, own.source, indexed=own.indexed)).keys:
            namings.append((own.row, naming))
    return namings


def cite_any(namings: list[tuple[int, Naming]], rows: Iterable[int]) -> set[Link]:
    """For the university's papers, which have these rows: each work that they cite is now known."""
    clusters = load_clusters(naming for _, naming in namings)
    cited = [(row, clusters.add(naming)) for row, naming in namings]
    standing = save_clusters(clusters)
    theirs = described_by_alone(list(rows))
    descriptions = {
        one.pk: Description(
            one.fields or {}, one.traits, one.has_grown or one.pk in theirs, one.pk in theirs
        )
        for one in standing
        if one.fields or one.has_grown
    }
    settle([cluster.pk for cluster in standing], descriptions, are_cited=True)
    return {Link(row, cluster.current.pk) for row, cluster in cited}


def described_by_alone(rows: list[int]) -> set[int]:
    """The referents of which no one else has spoken, and which follow these rows' corrections."""
    cited = Citation.objects.filter(among("citing", rows), referent__described=None)
    others = Citation.objects.filter(referent=OuterRef("referent")).exclude(
        citing=OuterRef("citing")
    )
    return set(cited.filter(~Exists(others)).values_list("referent", flat=True))


def cite_known(namings: list[tuple[int, Naming]]) -> tuple[set[Link], list[tuple[int, Naming]]]:
    """For outside papers, which make no work known. Also gives the references that name none."""
    clusters = load_clusters(naming for _, naming in namings)
    cited: list[tuple[int, Cluster]] = []
    others = []
    for row, naming in namings:
        if found := clusters.find(naming):
            cited.append((row, found[0]))
        else:
            others.append((row, naming))

    # A recorded paper is known, though it has no referent until it is first cited.
    holders = candidates_for({key for _, naming in others for key in naming.keys})
    unknown = []
    for row, naming in others:
        if choose(naming.traits, naming.keys, holders).paper:
            cited.append((row, clusters.add(naming)))
        else:
            unknown.append((row, naming))
    settle([cluster.pk for cluster in save_clusters(clusters)], are_cited=True)
    return {Link(row, cluster.current.pk) for row, cluster in cited}, unknown


def replace_citations(works: Mapping[int, int], links: set[Link]) -> bool:
    """Those of these rows, each given with its work. Says whether anything has changed.

    A work that is now cited in another way, or by another record, is not newly cited.
    """
    citations = Citation.objects.filter(among("citing", works))
    stored = list(citations.values_list("pk", "citing", "referent", "first_seen"))
    added = sorted(links.difference((citing, referent) for _, citing, referent, _ in stored))
    dropped = [pk for pk, citing, referent, _ in stored if (citing, referent) not in links]
    Citation.objects.filter(among("pk", dropped)).delete()

    seen: dict[tuple[int, int], datetime] = {}
    papers: dict[int, int] = {}
    if stored and added:
        referents = {row[2] for row in stored} | {link.referent for link in added}
        recorded = Referent.objects.filter(among("pk", referents)).exclude(paper=None)
        papers = dict(recorded.values_list("pk", "paper"))
        for _, citing, referent, when in sorted(stored, key=lambda row: row[3], reverse=True):
            seen[works[citing], papers.get(referent, -referent)] = when
    adapt = connection.ops.adapt_datetimefield_value
    now, rows = adapt(timezone.now()), []
    for citing, referent in added:
        earlier = seen.get((works[citing], papers.get(referent, -referent)))
        rows.append((citing, referent, adapt(earlier) if earlier else now))
    insert_rows(Citation, ["citing_id", "referent_id", "first_seen"], rows)
    return bool(added or dropped)
