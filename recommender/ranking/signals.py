"""Signs that a reader will want a paper. Each gives readers by papers, and is never negative."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    distinct,
    strongest,
    unit_rows,
)
from keywords.numerics.products import dot_products, narrowed, product, total
from keywords.vectors.texts import Texts
from recommender.ranking.readers import LENDERS, PAPERS_A_PROFILE, Readers

TYPICAL_COSINE = 0.05  # between two papers that cite one work


@dataclass(frozen=True)
class Papers:
    """The papers to give a signal for."""

    rows: Array  # ascending
    texts: Texts  # of those rows

    def pick(self, values: Sparse) -> Array:
        return narrowed(values, self.rows).toarray()

    def likeness(self, profiles: Sparse) -> Array:
        return self.texts.likeness(profiles)

    def sharing(self, wanted: Sparse, of_papers: Sparse) -> Array:
        """Products of unit rows of `wanted` with these papers' rows: by venues, or by names."""
        return dot_products(of_papers[self.rows], unit_rows(wanted)).T


class AnalysedPapers(Papers):
    """All that are not bare, for the signals of the blend. Its `texts` are those of all papers."""

    def pick(self, values: Sparse) -> Array:
        return values.toarray() if values.shape[1] == len(self.rows) else super().pick(values)

    def likeness(self, profiles: Sparse) -> Array:
        return self.of_all(self.texts.likeness(profiles))

    def of_all(self, values: Array) -> Array:
        return values if values.shape[1] == len(self.rows) else values[:, self.rows]


Signal = Callable[[Readers, Papers], Array]


def own_profile(readers: Readers, papers: Papers) -> Array:
    if isinstance(papers, AnalysedPapers):
        return papers.of_all(readers.own_likeness)
    return papers.likeness(readers.profile)


def distinctive_profile(readers: Readers, papers: Papers) -> Array:
    """Likeness in what sets the reader apart from their field."""
    return papers.texts.distinctive_likeness(readers.profile)


def own_field(readers: Readers, papers: Papers) -> Array:
    return papers.texts.latent_likeness(readers.profile) ** 4


def co_authors_profiles(readers: Readers, papers: Papers) -> Array:
    """Likeness to RU, with ties weighed by how recent they are."""
    return papers.likeness(readers.circle_profile)


def co_authors_field(readers: Readers, papers: Papers) -> Array:
    return papers.texts.latent_likeness(readers.circle_profile) ** 4


def wider_circles_profile(readers: Readers, papers: Papers) -> Array:
    """Likeness to the work of their co-authors' co-authors."""
    return papers.texts.distinctive_likeness(readers.wider_profile)


def neighbours_profile(readers: Readers, papers: Papers) -> Array:
    """Likeness to the papers most like the reader's, which know more words for the subject."""
    return papers.likeness(readers.neighbours_profile)


def usual_venues(readers: Readers, papers: Papers) -> Array:
    venues = readers.index.venues
    return papers.sharing(product(total(readers.papers, readers.circle), venues), venues) ** 2


def co_authors_papers(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.one_step)


def co_author_walk(readers: Readers, papers: Papers) -> Array:
    """Where a walk ends that twice goes from a paper to one of its authors and on to a paper."""
    return papers.pick(readers.two_steps)


def similar_authors(readers: Readers, papers: Papers) -> Array:
    """How like the reader's work is all that a paper's authors have written."""
    authors = readers.index.authors_of[papers.rows]
    people = distinct(authors.indices)
    likeness = readers.index.interests[people] @ readers.own_likeness.T
    return (narrowed(authors, people) @ likeness**2).T


def co_authors_names(readers: Readers, papers: Papers) -> Array:
    """The names on the reader's papers, also where they stand on an outside one."""
    names = readers.index.author_names
    return papers.sharing(product(readers.papers, names), names)


def cited_by_circle(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.cited_by_circle)


def cited_by_wider_circle(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.cited_by_wider_circle)


def cited_by_similar_papers(readers: Readers, papers: Papers) -> Array:
    """Citations, weighed by how recent the citing paper is and how like the reader's own."""
    return papers.pick(readers.cited_by_similar_papers)


def cites_own_papers(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.own_citers)


def cited_with_own_papers(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.cited_by(readers.recent(readers.own_citers)))


def shared_references(readers: Readers, papers: Papers) -> Array:
    """Rare ones count most, whether or not the cited work is here."""
    return papers.pick(readers.fellow_citers)


def cited_with_references(readers: Readers, papers: Papers) -> Array:
    """What else is cited by papers that cite what the reader cites."""
    return papers.pick(readers.cited_by_fellow_citers)


def cited_by_references(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.cited_by(readers.recent(readers.references)))


def citation_walk(readers: Readers, papers: Papers) -> Array:
    """From all that the reader has ever written, cited or saved. Unlike co-citation, a walk
    heeds a rare work as much as a famous one."""
    return papers.pick(readers.walk_from(readers.as_references(readers.familiar)))


def circles_citation_walk(readers: Readers, papers: Papers) -> Array:
    cited = product(strongest(readers.circle, LENDERS), readers.index.corpus.references)
    return papers.pick(readers.walk_from(cited))


def share_of_similar_papers_references(readers: Readers, papers: Papers) -> Array:
    return papers.pick(product(readers.recent(readers.similar_papers, 2), readers.index.to_cited))


def like_its_citers(readers: Readers, papers: Papers) -> Array:
    """Nearly the cosine with the sum of the texts that cite a work. Those describe even one that
    has only a title."""
    citers = readers.index.corpus.citers[papers.rows]
    texts = np.diff(citers.indptr) + 1.0
    summed = (citers @ readers.own_likeness.T).T + readers.own_likeness[:, papers.rows]
    return summed / np.sqrt(texts + TYPICAL_COSINE * texts**2, dtype=np.float32)


def cited_authors(readers: Readers, papers: Papers) -> Array:
    names = readers.index.author_names
    return papers.sharing(product(readers.references, names), names)


def authors_cited_nearby(readers: Readers, papers: Papers) -> Array:
    names = readers.index.author_names
    return papers.sharing(product(strongest(readers.cited_nearby, LENDERS), names), names)


def like_references(readers: Readers, papers: Papers) -> Array:
    return papers.likeness(
        product(strongest(readers.references, PAPERS_A_PROFILE), readers.index.terms)
    )


TEXT_SIGNALS: tuple[Signal, ...] = (
    own_profile,
    distinctive_profile,
    own_field,
    co_authors_profiles,
    co_authors_field,
    wider_circles_profile,
    usual_venues,
)
NETWORK_SIGNALS: tuple[Signal, ...] = (
    neighbours_profile,
    co_authors_papers,
    co_author_walk,
    similar_authors,
    co_authors_names,
)
CITATION_SIGNALS: tuple[Signal, ...] = (
    cited_by_circle,
    cited_by_similar_papers,
    cites_own_papers,
    shared_references,
    cited_with_references,
    like_references,
    cited_by_wider_circle,
    cited_with_own_papers,
    cited_by_references,
    citation_walk,
    circles_citation_walk,
    share_of_similar_papers_references,
    like_its_citers,
    cited_authors,
    authors_cited_nearby,
)
