"""Signs that a reader will want a paper. Each gives readers by papers, and is never negative."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    incidence,
    scale_columns,
    strongest,
    top,
    unit_rows,
    with_values,
)
from keywords.numerics.products import dot_products, narrowed, product
from keywords.vectors.texts import Texts
from recommender.ranking.authors import By
from recommender.ranking.index import Index

NEIGHBOURS = 30
# The weightiest. A busy circle has thousands, which add time and little else.
PAPERS_A_PROFILE = 200
SAVED_AS_REFERENCE = 0.2
LENDERS = 150  # the papers that pass a score on to what they cite


@dataclass(frozen=True)
class Readers:
    """A few readers, with the steps that several signals share."""

    index: Index
    selves: Sparse  # readers by people: who each is, if anyone
    papers: Sparse  # readers by papers: how much each stands for what they want
    known: Sparse  # readers by papers: those not to offer
    library: Sparse | None = None  # readers by terms: interests that are no papers here
    saved: Sparse | None = None  # readers by papers: these count as if the reader had cited them

    @classmethod
    def researchers(cls, index: Index, people: list[int]) -> "Readers":
        """People as their public papers show them."""
        corpus = index.corpus
        selves = incidence(list(enumerate(people)), (len(people), len(corpus.people)))
        own = corpus.written[people] + corpus.written_outside[people]
        known = binary(own + product(own, corpus.citations) + corpus.advised[people])
        return cls(index, selves, index.interests[people], known)

    @cached_property
    def by_co_authors(self) -> Sparse:
        """Readers by papers, 0 or 1: those with anyone on them whom the reader has written with."""
        corpus = self.index.corpus
        people = self.selves @ corpus.written @ corpus.bylines
        return binary(people @ corpus.written + people @ corpus.written_outside)

    def papers_by(self, by: By) -> Array | bool:
        """Readers by papers: whether each is by those whom the list is to hold."""
        if by is By.ANYONE:
            return True
        is_by_co_author = self.by_co_authors.astype(bool).toarray()
        return is_by_co_author if by is By.CO_AUTHORS else ~is_by_co_author

    @cached_property
    def profile(self) -> Sparse:
        own = product(self.papers, self.index.terms)
        return own if self.library is None else own + self.library

    @cached_property
    def own_likeness(self) -> Array:
        return self.index.texts.likeness(self.profile)

    @cached_property
    def similar_papers(self) -> Sparse:
        """Readers by papers: the likeness of those that are most like their own."""
        rows = self.index.analysed
        likeness = self.own_likeness[:, rows]
        pairs = []
        for reader, own in enumerate(likeness):
            pairs += [(reader, paper) for paper in rows[top(own, 2 * LENDERS)]]
        places = incidence(pairs, self.own_likeness.shape)
        return with_values(places, self.own_likeness[places.nonzero()])

    @cached_property
    def neighbours_profile(self) -> Sparse:
        weights = scale_columns(strongest(self.similar_papers, NEIGHBOURS), self.index.recency)
        return product(weights, self.index.terms)

    @cached_property
    def co_authors(self) -> Sparse:
        """Readers by people: the others on their papers, by those papers' weight."""
        authors = self.papers @ self.index.authors_of
        return authors - authors.multiply(self.selves)

    @cached_property
    def circle(self) -> Sparse:
        """Readers by papers: their co-authors' recent work."""
        return self.co_authors @ self.index.interests

    @cached_property
    def circle_profile(self) -> Sparse:
        return product(strongest(self.circle, PAPERS_A_PROFILE), self.index.terms)

    @cached_property
    def wider_profile(self) -> Sparse:
        papers = strongest(self.second_degree, PAPERS_A_PROFILE) @ self.index.interests
        return product(strongest(papers, PAPERS_A_PROFILE), self.index.terms)

    @cached_property
    def one_step(self) -> Sparse:
        return self.co_authors @ self.index.papers_of

    @cached_property
    def second_degree(self) -> Sparse:
        return self.one_step @ self.index.authors_of

    @cached_property
    def two_steps(self) -> Sparse:
        return self.second_degree @ self.index.papers_of

    @cached_property
    def references(self) -> Sparse:
        cited = product(self.papers, self.index.corpus.citations)
        return cited if self.saved is None else cited + self.saved

    @cached_property
    def fellow_citers(self) -> Sparse:
        """Readers by papers: how alike their references are."""
        cited = product(self.papers, self.index.reference_lists)
        if self.saved is not None:
            saved = self.saved.copy()
            saved.resize(cited.shape)
            cited = cited + SAVED_AS_REFERENCE * saved
        return product(unit_rows(cited), self.index.lists_by_reference)

    @cached_property
    def own_citers(self) -> Sparse:
        return product(self.papers, self.index.corpus.citers)

    def cited_by(self, papers: Sparse) -> Sparse:
        """The weightiest of these papers pass their weight on to what they cite."""
        return product(strongest(papers, LENDERS), self.index.corpus.citations)

    def recent(self, papers: Sparse, power: int = 1) -> Sparse:
        return scale_columns(papers.power(power), self.index.recency)

    @cached_property
    def cited_by_circle(self) -> Sparse:
        return self.cited_by(self.circle)

    @cached_property
    def cited_by_wider_circle(self) -> Sparse:
        return self.cited_by(self.recent(self.two_steps))

    @cached_property
    def cited_by_similar_papers(self) -> Sparse:
        return self.cited_by(self.recent(self.similar_papers, 2))

    @cached_property
    def cited_by_fellow_citers(self) -> Sparse:
        return self.cited_by(self.recent(self.fellow_citers))

    @cached_property
    def cited_nearby(self) -> Sparse:
        """All four together. Bare works are gathered by this."""
        parts = [
            self.cited_by_circle,
            self.cited_by_wider_circle,
            self.cited_by_similar_papers,
            self.cited_by_fellow_citers,
        ]
        return reduce(add, (unit_rows(part).sqrt() for part in parts))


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
    return papers.sharing((readers.papers + readers.circle) @ venues, venues) ** 2


def co_authors_papers(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.one_step)


def co_author_walk(readers: Readers, papers: Papers) -> Array:
    """Where a walk ends that twice goes from a paper to one of its authors and on to a paper."""
    return papers.pick(readers.two_steps)


def similar_authors(readers: Readers, papers: Papers) -> Array:
    """How like the reader's work is all that a paper's authors have written."""
    authors = readers.index.authors_of[papers.rows]
    people = np.unique(authors.indices)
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
    cited_authors,
    authors_cited_nearby,
)
