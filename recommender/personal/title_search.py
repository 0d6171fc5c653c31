"""Find a paper by words of its title, to add it to an interest."""

import numpy as np

from keywords.numerics.matrices import top
from keywords.text.matching import query_readings
from recommender.artefact.contents import Build
from recommender.published.current import OpenBuild
from scholars.models import Paper
from scholars.models.papers import LISTED, PaperQuerySet

MAX_WORDS = 8
CANDIDATES = 500


def with_title_words(served: OpenBuild | None, query: str, count: int) -> list[Paper]:
    """Papers that have a record, the university's own first, and then works that are only cited."""
    words = query.split()[:MAX_WORDS]
    if not words:
        return []
    recorded = titled(Paper.objects.visible().recorded(), words).newest_first()
    found = list(recorded.order_by("outside", *recorded.query.order_by)[:count])
    if served and len(found) < count:
        pks = most_cited_with(served.build, query)
        derived = titled(Paper.objects.visible().derived(), words).in_order(pks)
        found += derived[: count - len(found)]
    return found


def titled(papers: PaperQuerySet, words: list[str]) -> PaperQuerySet:
    for word in words:
        papers = papers.filter(title__icontains=word)
    return papers.only(*LISTED)


def most_cited_with(build: Build, query: str) -> list[int]:
    """Outside works that have all its words. There are too many to read each title, so this asks
    the build's index."""
    postings, corpus = build.postings, build.corpus
    has_all = postings.with_all(postings.terms(postings.best_reading(query_readings(query))).words)
    citations = np.diff(corpus.citers.indptr)
    return corpus.papers.keys(top(citations, CANDIDATES, above=-1, among=has_all & corpus.outside))
