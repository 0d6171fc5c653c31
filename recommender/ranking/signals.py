"""Signs that a reader will want a paper. Each gives readers by papers, and is never negative."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import Array, Sparse, binary, incidence, strongest, top, unit_rows
from keywords.numerics.products import narrowed, product
from keywords.vectors.texts import Texts
from recommender.ranking.authors import By
from recommender.ranking.index import Index

NEIGHBOURS = 30
# The weightiest. A busy circle has thousands, which add time and little else.
PAPERS_A_PROFILE = 200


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
        known = binary(own + own @ corpus.citations + corpus.advised[people])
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
    def neighbours_profile(self) -> Sparse:
        likeness = self.own_likeness
        pairs = []
        for reader, own in enumerate(likeness):
            pairs += [(reader, paper) for paper in top(own, NEIGHBOURS)]
        weights = incidence(pairs, likeness.shape)
        weights.data = likeness[weights.nonzero()] * self.index.recency[weights.indices]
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
    def references(self) -> Sparse:
        cited = self.papers @ self.index.corpus.citations
        return cited if self.saved is None else cited + self.saved

    @cached_property
    def fellow_citers(self) -> Sparse:
        return self.references @ self.index.corpus.citers


@dataclass(frozen=True)
class Papers:
    """The papers to give a signal for."""

    rows: Array | slice
    texts: Texts

    def pick(self, values: Sparse) -> Array:
        return values.toarray()[:, self.rows]


Signal = Callable[[Readers, Papers], Array]


def own_profile(readers: Readers, papers: Papers) -> Array:
    is_all = isinstance(papers.rows, slice)
    return readers.own_likeness if is_all else papers.texts.likeness(readers.profile)


def distinctive_profile(readers: Readers, papers: Papers) -> Array:
    """Likeness in what sets the reader apart from their field."""
    return papers.texts.distinctive_likeness(readers.profile)


def own_field(readers: Readers, papers: Papers) -> Array:
    return papers.texts.latent_likeness(readers.profile) ** 4


def co_authors_profiles(readers: Readers, papers: Papers) -> Array:
    """Likeness to RU, with ties weighed by how recent they are."""
    return papers.texts.likeness(readers.circle_profile)


def co_authors_field(readers: Readers, papers: Papers) -> Array:
    return papers.texts.latent_likeness(readers.circle_profile) ** 4


def wider_circles_profile(readers: Readers, papers: Papers) -> Array:
    """Likeness to the work of their co-authors' co-authors."""
    return papers.texts.distinctive_likeness(readers.wider_profile)


def neighbours_profile(readers: Readers, papers: Papers) -> Array:
    """Likeness to the papers most like the reader's, which know more words for the subject."""
    return papers.texts.likeness(readers.neighbours_profile)


def usual_venues(readers: Readers, papers: Papers) -> Array:
    venues = readers.index.venues
    usual = unit_rows((readers.papers + readers.circle) @ venues)
    return (venues[papers.rows] @ usual.T.toarray()).T ** 2


def co_authors_papers(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.one_step)


def co_author_walk(readers: Readers, papers: Papers) -> Array:
    """Where a walk ends that twice goes from a paper to one of its authors and on to a paper."""
    return papers.pick(readers.second_degree @ readers.index.papers_of)


def similar_authors(readers: Readers, papers: Papers) -> Array:
    """How like the reader's work is all that a paper's authors have written."""
    authors = readers.index.authors_of[papers.rows]
    people = np.unique(authors.indices)
    likeness = readers.index.interests[people] @ readers.own_likeness.T
    return (narrowed(authors, people) @ likeness**2).T


def cited_by_circle(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.circle @ readers.index.corpus.citations)


def cited_by_similar_papers(readers: Readers, papers: Papers) -> Array:
    """Citations, weighed by how recent the citing paper is and how like the reader's own."""
    weights = readers.own_likeness**2 * readers.index.recency
    return (readers.index.corpus.citers @ weights.T).T[:, papers.rows]


def cites_own_papers(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.papers @ readers.index.corpus.citers)


def shared_references(readers: Readers, papers: Papers) -> Array:
    return papers.pick(readers.fellow_citers)


def cited_with_references(readers: Readers, papers: Papers) -> Array:
    """What else is cited by papers that cite what the reader cites."""
    recent = readers.fellow_citers.multiply(readers.index.recency).tocsr()
    return papers.pick(recent @ readers.index.corpus.citations)


def like_references(readers: Readers, papers: Papers) -> Array:
    return papers.texts.likeness(product(readers.references, readers.index.terms))


# Over all papers of a large repository, these are only rough.
LIKENESSES = {own_profile, co_authors_profiles, neighbours_profile}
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
)
CITATION_SIGNALS: tuple[Signal, ...] = (
    cited_by_circle,
    cited_by_similar_papers,
    cites_own_papers,
    shared_references,
    cited_with_references,
    like_references,
)
