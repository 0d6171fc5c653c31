"""Give each paper its topic."""

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, incidence

NO_TOPIC = -1
PAPERS_AT_ONCE = 5000
MIN_COSINE = 0.01  # with the nearest topic, or a paper has none


def nearest(papers: Array | Sparse, topics: Array | Sparse) -> tuple[Array, Array]:
    """Each paper's closest topic, and their cosine."""
    of_paper = np.full(papers.shape[0], NO_TOPIC)
    closeness = np.zeros(papers.shape[0], np.float32)
    if not topics.shape[0]:
        return of_paper, closeness
    for start in range(0, papers.shape[0], PAPERS_AT_ONCE):
        rows = slice(start, start + PAPERS_AT_ONCE)
        cosines: Sparse = papers[rows] @ topics.T
        if sparse.issparse(cosines):
            cosines = cosines.toarray()
        closeness[rows] = cosines.max(axis=1)
        of_paper[rows] = np.where(closeness[rows] > MIN_COSINE, cosines.argmax(axis=1), NO_TOPIC)
    return of_paper, closeness


def membership(of_paper: Array, topics: int) -> Sparse:
    """Topics by papers, 0 or 1."""
    placed = np.flatnonzero(of_paper != NO_TOPIC)
    return incidence(np.column_stack([of_paper[placed], placed]), (topics, len(of_paper)))


def grouping(new_topics: Array) -> Sparse:
    """New topics by the old ones that they are made of."""
    return membership(new_topics, int(new_topics.max(initial=NO_TOPIC)) + 1)


def renumbered(of_paper: Array, new_topics: Array) -> Array:
    """Each paper's topic, once topic t is called `new_topics[t]`. NO_TOPIC stays."""
    # NO_TOPIC is −1, so it reads the appended value.
    return np.append(new_topics, NO_TOPIC)[of_paper]
