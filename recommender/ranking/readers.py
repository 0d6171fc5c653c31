"""Readers as the signals see them."""

from dataclasses import dataclass
from functools import cached_property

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
from keywords.numerics.products import product, total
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
        known = binary(total(own, product(own, corpus.citations), corpus.advised[people]))
        return cls(index, selves, index.interests[people], known)

    @cached_property
    def by_co_authors(self) -> Sparse:
        """Readers by papers, 0 or 1: those with anyone on them whom the reader has written with."""
        corpus = self.index.corpus
        people = product(product(self.selves, corpus.written), corpus.bylines)
        return binary(
            total(product(people, corpus.written), product(people, corpus.written_outside))
        )

    def papers_by(self, by: By) -> Array | bool:
        """Readers by papers: whether each is by those whom the list is to hold."""
        if by is By.ANYONE:
            return True
        is_by_co_author = self.by_co_authors.astype(bool).toarray()
        return is_by_co_author if by is By.CO_AUTHORS else ~is_by_co_author

    @cached_property
    def profile(self) -> Sparse:
        own = product(self.papers, self.index.terms)
        return own if self.library is None else total(own, self.library)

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
        authors = product(self.papers, self.index.authors_of)
        return authors - authors.multiply(self.selves)

    @cached_property
    def circle(self) -> Sparse:
        """Readers by papers: their co-authors' recent work."""
        return product(self.co_authors, self.index.interests)

    @cached_property
    def circle_profile(self) -> Sparse:
        return product(strongest(self.circle, PAPERS_A_PROFILE), self.index.terms)

    @cached_property
    def wider_profile(self) -> Sparse:
        papers = product(strongest(self.second_degree, PAPERS_A_PROFILE), self.index.interests)
        return product(strongest(papers, PAPERS_A_PROFILE), self.index.terms)

    @cached_property
    def one_step(self) -> Sparse:
        return product(self.co_authors, self.index.papers_of)

    @cached_property
    def second_degree(self) -> Sparse:
        return product(self.one_step, self.index.authors_of)

    @cached_property
    def two_steps(self) -> Sparse:
        return product(self.second_degree, self.index.papers_of)

    @cached_property
    def references(self) -> Sparse:
        cited = product(self.papers, self.index.corpus.citations)
        return cited if self.saved is None else total(cited, self.saved)

    @cached_property
    def familiar(self) -> Sparse:
        """Readers by papers, 0 or 1: those that stand for them, and what those cite."""
        return binary(total(self.papers, self.references))

    @cached_property
    def fellow_citers(self) -> Sparse:
        """Readers by papers: how alike their references are."""
        cited = product(self.papers, self.index.reference_lists)
        if self.saved is not None:
            cited = total(cited, SAVED_AS_REFERENCE * self.as_references(self.saved))
        return product(unit_rows(cited), self.index.lists_by_reference)

    @cached_property
    def own_citers(self) -> Sparse:
        return product(self.papers, self.index.corpus.citers)

    def as_references(self, papers: Sparse) -> Sparse:
        """With empty columns for the cited works that have no row."""
        shape = (papers.shape[0], self.index.corpus.references.shape[1])
        return Sparse((papers.data, papers.indices, papers.indptr), shape)

    def walk_from(self, works: Sparse) -> Sparse:
        """To the recent papers that cite these works, and on to what else those cite."""
        citers = self.recent(product(works, self.index.to_citers))
        return product(strongest(citers, LENDERS), self.index.to_cited)

    def cited_by(self, papers: Sparse) -> Sparse:
        """The weightiest of these papers pass their weight on to what they cite."""
        return product(strongest(papers, LENDERS), self.index.corpus.citations)

    def recent(self, papers: Sparse, power: int = 1) -> Sparse:
        return with_values(papers, papers.data**power * self.index.recency[papers.indices])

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
        return total(*(unit_rows(part).sqrt() for part in parts))
