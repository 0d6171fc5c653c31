"""Read from the database all that a build needs, so that no later stage makes a query."""

import re

import numpy as np
from django.db.models import Count, Q

from keywords.digests import number_for
from keywords.matrices import Array, Sparse, incidence, marks, scale_columns
from keywords.text.analysis import Text
from recommender.corpus import NO_YEAR, Corpus, Names, Rows
from scholars.citations import Citable, citation_matrix
from scholars.identity.names import fold, work_key
from scholars.models import Authorship, Paper, Scholar


def read_corpus() -> tuple[Corpus, list[Text]]:
    visible = Paper.objects.visible().order_by("pk")
    rows = visible.values_list("title", "abstract", "keywords").iterator()
    texts = [Text(title, abstract, tuple(keywords)) for title, abstract, keywords in rows]
    citable = visible.values_list(*Citable._fields).iterator()
    facts = list(visible.values_list("pk", "year", "venue", "status", "outside"))
    papers = np.array([pk for pk, *_ in facts], np.int64)
    outside = np.array([is_outside for *_, is_outside in facts], bool)
    scholars = Scholar.objects.researchers().order_by("pk")
    researchers = list(scholars.values_list("pk", "ours", "folded_name"))
    people = np.array([pk for pk, *_ in researchers], np.int64)
    written, advised = (links(people, papers, advisor=role) for role in (False, True))
    corpus = Corpus(
        papers=Rows(papers),
        people=Rows(people),
        names=Names.of(name for *_, name in researchers),
        ours=np.array([ours for _, ours, _ in researchers], bool),
        years=np.array([year or NO_YEAR for _, year, *_ in facts], np.int32),
        recommendable=np.array([status == Paper.Status.PUBLIC for *_, status, _ in facts], bool),
        outside=outside,
        titles=np.array([number_for(fold(text.title)) for text in texts], np.int64),
        works=np.array([work_key(text.title) for text in texts], np.int64),
        venues=marks(fold(re.sub(r"\d\w*", "", venue)).split() for _, _, venue, *_ in facts),
        written=scale_columns(written, ~outside),
        written_outside=scale_columns(written, outside),
        advised=scale_columns(advised, ~outside),
        citations=citation_matrix([Citable(*row) for row in citable]),
    )
    return corpus, texts


def read_extent() -> Array:
    """Counts that show whether the repository has changed much, in size or in kind."""
    kinds = [Q(), ~Q(abstract=""), ~Q(references=[]), ~Q(authors=[]), Q(outside=True)]
    counts = {f"kind{n}": Count("pk", filter=kind) for n, kind in enumerate(kinds)}
    return np.array(list(Paper.objects.visible().aggregate(**counts).values()))


def links(people: Array, papers: Array, *, advisor: bool) -> Sparse:
    rows = Authorship.objects.filter(advisor=advisor).values_list("scholar", "paper")
    pairs = np.array(rows, np.int64).reshape(-1, 2)
    pairs = pairs[np.isin(pairs[:, 0], people) & np.isin(pairs[:, 1], papers)]
    places = [np.searchsorted(people, pairs[:, 0]), np.searchsorted(papers, pairs[:, 1])]
    return incidence(np.column_stack(places), (len(people), len(papers)))
