"""Who cites what, among the works that are on the site."""

from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from keywords.runtime.batches import batched
from scholars.database.bulk import among
from scholars.models import Citation, Paper, Referent
from scholars.models.papers import is_ours, lead_of

Numbers = NDArray[np.int64]
NOWHERE = 0  # in the place of a work's key


class Cited(NamedTuple):
    citing: int
    cited: int
    first_seen: datetime
    outside: bool  # the citing paper is


class MostCited(NamedTuple):
    key: int  # its referent's
    doi: str
    openalex: str
    pmid: str
    citations: int


def citation_links() -> Numbers:
    """Distinct pairs of a citing and a cited work. One with no title yet has a negative number."""
    citing, referents, works = read_citations()
    return distinct_links(citing, works[referents])


def read_citations() -> tuple[Numbers, Numbers, Numbers]:
    """Each citation's citing work and referent; and by a referent's key, the work that it is."""
    citations = numbers(Citation.objects.values_list("citing", "referent"), 2)
    derived = numbers(Paper.objects.derived().values_list("pk", "referent"), 2)
    recorded = numbers(Referent.objects.filter(paper__isnull=False).values_list("paper", "pk"), 2)
    ambiguous = numbers(Referent.objects.filter(ambiguous=True).values_list("pk"), 1)
    off_the_site = Paper.objects.exclude(hidden_because="")
    hidden = numbers(off_the_site.values_list("pk", Coalesce("duplicate_of", NOWHERE)), 2)
    size = 1 + max(one.max(initial=0) for one in (citations, derived, recorded, ambiguous, hidden))

    of_row = np.arange(size)
    rows, leads = hidden.T
    of_row[rows] = NOWHERE
    of_row[rows] = of_row[leads]  # a folded row counts for its work, if that is on the site
    of_referent = -np.arange(size)
    for rows, referents in (derived.T, recorded.T):
        of_referent[referents] = of_row[rows]
    of_referent[ambiguous] = NOWHERE
    return of_row[citations[:, 0]], citations[:, 1], of_referent


def distinct_links(citing: Numbers, cited: Numbers) -> Numbers:
    counts = (citing != NOWHERE) & (cited != NOWHERE) & (citing != cited)
    citing, cited = citing[counts], cited[counts]
    order = np.lexsort((cited, citing))
    links = np.column_stack([citing[order], cited[order]])
    is_first = np.ones(len(links), bool)
    is_first[1:] = (links[1:] != links[:-1]).any(axis=1)
    return links[is_first]


def numbers(rows: QuerySet[Any, Any], columns: int) -> Numbers:
    """Straight from the cursor, which is three times as fast."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        blocks = iter(lambda: cursor.fetchmany(10_000), [])
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(blocks)), np.int64)
    return flat.reshape(-1, columns)


def is_cited_here(referent: str = "pk") -> Exists:
    """In a query, whether one of our visible papers cites the referent in this field."""
    by_us = is_ours("citing__") | is_ours("citing__duplicate_of__")
    return Exists(Citation.objects.filter(by_us, referent=OuterRef(referent)))


def works_citing(work: int) -> set[int]:
    """Shown or not. Nested in another query, this can take PostgreSQL minutes."""
    rows = Paper.objects.of_work(work)
    recorded = Referent.objects.filter(paper__in=rows.values("pk")).values("pk")
    citations = Citation.objects.filter(referent__in=recorded.union(rows.values("referent")))
    return set(citations.values_list(lead_of("citing"), flat=True)) - {work}


def citations_of(paper_pks: Iterable[int], since: datetime | None = None) -> list[Cited]:
    """By visible works, the newest first. With `since`, those first seen after then."""
    wanted = set(paper_pks)
    rows = Paper.objects.filter(among("pk", wanted) | among("duplicate_of", wanted))
    leads = {
        pk: (lead or pk, own)
        for pk, lead, own in rows.values_list("pk", "duplicate_of", "referent")
    }
    cited = {own: work for work, own in leads.values() if own}
    recorded = Referent.objects.filter(among("paper", leads)).values_list("pk", "paper")
    cited |= {referent: leads[row][0] for referent, row in recorded}

    citations = Citation.objects.filter(among("referent", cited)).order_by("-first_seen")
    first_seen = {
        (lead or row, cited[referent]): when
        for row, lead, referent, when in citations.values_list(
            "citing", "citing__duplicate_of", "referent", "first_seen"
        )
    }
    citers = Paper.objects.visible().filter(among("pk", {citing for citing, _ in first_seen}))
    outside = dict(citers.values_list("pk", "outside"))
    found = [
        Cited(citing, work, when, outside[citing])
        for (citing, work), when in first_seen.items()
        if citing in outside and citing != work and (since is None or when > since)
    ]
    return sorted(found, key=lambda one: (one.first_seen, one.citing, one.cited), reverse=True)


def most_cited(limit: int, *, undescribed: bool = False) -> list[MostCited]:
    """By the university's public papers. Only works that have an identifier are given, and none
    that is off the site. The undescribed are those that have no record, and of which OpenAlex has
    not been asked."""
    citing, referents, targets = read_citations()
    public = Paper.objects.filter(outside=False, status=Paper.Status.PUBLIC).values_list("pk")
    is_public = np.isin(citing, numbers(public, 1))
    links = distinct_links(citing[is_public], targets[referents[is_public]])
    cited, counts = np.unique(links[:, 1], return_counts=True)

    # A recorded paper may have several referents, and each has the count of all.
    keys = np.flatnonzero(np.isin(targets, cited))
    counts = counts[np.searchsorted(cited, targets[keys])]
    order = np.argsort(-counts, kind="stable")
    eligible = Referent.objects.exclude(doi="", openalex="", pmid="")
    if undescribed:
        eligible = eligible.filter(described=None, paper=None)
    found: dict[int, MostCited] = {}
    for some in batched(zip(keys[order].tolist(), counts[order].tolist(), strict=True)):
        stored = eligible.filter(among("pk", (key for key, _ in some)))
        ids = {row[0]: row for row in stored.values_list("pk", "doi", "openalex", "pmid")}
        for key, count in some:
            if key in ids:
                found.setdefault(int(targets[key]), MostCited(*ids[key], count))
        if len(found) >= limit:
            break
    return list(found.values())[:limit]
