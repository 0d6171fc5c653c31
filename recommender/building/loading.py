"""Read from the database all that a build needs, so that no later stage makes a query."""

from collections.abc import Iterator

import numpy as np
from django.db.models import Count, Q, QuerySet

from keywords.numerics.matrices import Array, Sparse, binary, incidence, multi_hot, scale_columns
from keywords.runtime.hashing import number_for
from keywords.text.normalising import normalise
from keywords.text.simple_terms import venue_terms
from keywords.text.types import Text
from recommender.corpus.matrices import NO_YEAR, Corpus, Names, Rows
from scholars.models import Authorship, Pair, Paper, Scholar, SourceRecord
from scholars.models.papers import is_recommendable
from scholars.network.citations import Citable, citation_matrix
from scholars.records.name_keys import work_key
from scholars.works.versions import version_groups


def read_corpus() -> tuple[Corpus, list[Text]]:
    visible = Paper.objects.visible().order_by("pk")
    rows = visible.values_list("title", "abstract", "keywords").iterator()
    texts = [Text(title, abstract, tuple(keywords)) for title, abstract, keywords in rows]
    citable = visible.values_list(*Citable._fields).iterator()
    facts = [*visible.values_list("pk", "year", "venue", "outside", named=True)]
    papers = np.array([paper.pk for paper in facts], np.int64)
    outside = np.array([paper.outside for paper in facts], bool)
    withheld = visible.exclude(is_recommendable()).values_list("pk", flat=True)
    scholars = Scholar.objects.researchers().order_by("pk")
    researchers = list(scholars.values_list("pk", "ours", "folded_name"))
    people = np.array([pk for pk, *_ in researchers], np.int64)
    rows_of = Rows(papers)
    authors, advisors = (Authorship.objects.filter(advisor=role) for role in (False, True))
    written, advised = links(people, papers, authors), links(people, papers, advisors)
    written_here = scale_columns(written, ~outside)
    works = np.array([work_key(text.title) for text in texts], np.int64)
    join_versions(rows_of, works)
    corpus = Corpus(
        papers=rows_of,
        people=Rows(people),
        names=Names.of(name for *_, name in researchers),
        ours=np.array([ours for _, ours, _ in researchers], bool),
        years=np.array([paper.year or NO_YEAR for paper in facts], np.int32),
        recommendable=~np.isin(papers, list(withheld)),
        outside=outside,
        titles=np.array([number_for(normalise(text.title)) for text in texts], np.int64),
        works=works,
        venues=multi_hot(venue_terms(paper.venue) for paper in facts),
        written=written_here,
        written_outside=binary(written - written_here),
        advised=scale_columns(advised, ~outside),
        citations=citation_matrix([Citable(*row) for row in citable], citable_copies(rows_of)),
    )
    return corpus, texts


def read_extent() -> Array:
    """Counts that show whether the repository has changed much, in size or in kind."""
    kinds = [Q(), ~Q(abstract=""), ~Q(references=[]), ~Q(authors=[]), Q(outside=True)]
    counts = {f"kind{n}": Count("pk", filter=kind) for n, kind in enumerate(kinds)}
    return np.array(list(Paper.objects.visible().aggregate(**counts).values()))


def citable_copies(papers: Rows) -> Iterator[tuple[int, Citable]]:
    """The records of works that have several."""
    folded = Pair.objects.filter(standing=Pair.Standing.FOLDED).values("first__paper")
    copies = SourceRecord.objects.filter(paper__in=folded)
    for lead, *fields in copies.values_list("paper", *Citable._fields).iterator():
        if (row := papers.find(lead)) is not None:
            yield row, Citable(*fields)


def join_versions(papers: Rows, works: Array) -> None:
    """Give the versions of a work one number."""
    for rows in filter(None, map(papers.rows_of, version_groups())):
        works[rows] = works[rows].max() or number_for(f"versions of {papers.pks[rows[0]]}")


def links(people: Array, papers: Array, authorships: QuerySet[Authorship]) -> Sparse:
    rows = authorships.values_list("scholar", "paper")
    pairs = np.array(rows, np.int64).reshape(-1, 2)
    pairs = pairs[np.isin(pairs[:, 0], people) & np.isin(pairs[:, 1], papers)]
    places = [np.searchsorted(people, pairs[:, 0]), np.searchsorted(papers, pairs[:, 1])]
    return incidence(np.column_stack(places), (len(people), len(papers)))
