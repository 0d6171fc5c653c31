"""Signs that a person will want a paper. Each gives people by papers, for a few people at once."""

from functools import cached_property

import numpy as np

from keywords.matrices import Array, Sparse, reciprocal, scale_columns
from recommender.artefact import Build


class Readers:
    """A few people, with the steps that several signals share."""

    def __init__(self, build: Build, people: list[int]) -> None:
        self.build = build
        self.corpus = build.corpus
        self.people = people

    @cached_property
    def circle(self) -> Sparse:
        """People by papers: their co-authors' work, by the strength of the tie and its age."""
        return self.build.ties[self.people] @ self.build.interests

    @cached_property
    def own_likeness(self) -> Array:
        return likeness(self.build, self.build.interests[self.people])


def likeness(build: Build, weights: Sparse) -> Array:
    """How like each paper's text is to each row's weighted sum of papers."""
    return (build.terms @ (weights @ build.terms).T.toarray(order="C")).T


def own_profile(readers: Readers) -> Array:
    return readers.own_likeness


def co_authors_profiles(readers: Readers) -> Array:
    """Likeness to RU."""
    return likeness(readers.build, readers.circle)


def co_author_walk(readers: Readers) -> Array:
    """Where a walk ends that twice goes from a paper to one of its authors and on to a paper."""
    written, bylines = readers.corpus.written, readers.corpus.bylines
    authors_a_paper = reciprocal(np.diff(bylines.indptr))
    papers_an_author = reciprocal(np.diff(written.indptr))
    papers = readers.build.interests[readers.people]
    for _ in range(2):
        authors = scale_columns(papers, authors_a_paper) @ bylines
        papers = scale_columns(authors, papers_an_author) @ written
    return papers.toarray()


def cited_by_circle(readers: Readers) -> Array:
    return (readers.circle @ readers.corpus.citations).toarray()


def cited_by_similar_papers(readers: Readers) -> Array:
    """Citations, weighed by how recent the citing paper is and how like the person's own."""
    weights = readers.own_likeness**2 * 0.5 ** (readers.corpus.ages / 2)
    return (readers.corpus.citers @ weights.T).T


def cites_own_papers(readers: Readers) -> Array:
    return (readers.build.interests[readers.people] @ readers.corpus.citers).toarray()
