"""All that the signals read. A build has one, and so has each past year that is replayed."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keywords.batches import batched
from keywords.latent import principal_axes
from keywords.matrices import (
    Array,
    Sparse,
    entries,
    reciprocal,
    row_lengths,
    row_sums,
    scale_columns,
    scale_rows,
    unit_rows,
    unit_vectors,
    with_values,
)
from keywords.products import narrowed, product
from keywords.weighting import inverse_frequency, shared_idf, shares, tf_idf
from recommender.corpus import Corpus

HALF_LIFE_YEARS = 2
DIMENSIONS = 128
PAPERS_AN_AXIS = 12
FULL_CREDIT_BYLINE = 20  # a paper with more authors says less about each
EXACT_UP_TO = 500_000  # terms of papers. Of more, a profile reads a part
READS_AT_LEAST = 100_000
READS_A_PAPER = 2
RIVALS_SAMPLED = 2000
RIVALS_SHARE = 0.004


@dataclass(frozen=True)
class Space:
    """How texts are compared, fitted on some papers and applied to any."""

    idf: Array  # zero for a term in fewer than two of those papers
    axis_terms: Array
    axes: Array  # axis terms by the latent space's dimensions
    shrinkage: Array  # of each dimension, to whiten it: s² / (s² + ridge)

    @classmethod
    def fitted_on(cls, counts: Sparse) -> "Space":
        idf = shared_idf(counts)
        terms, axes, strengths = principal_axes(tf_idf(counts, idf), DIMENSIONS, iterations=2)
        # In a small corpus the last dimensions are empty, and no ridge at all would erase it.
        shrinkage = strengths**2 / (strengths**2 + max(strengths[-1] ** 2, 2))
        return cls(idf, terms, axes, shrinkage.astype(np.float32))

    def coordinates(self, vectors: Sparse) -> Array:
        return narrowed(vectors, self.axis_terms) @ self.axes


@dataclass(frozen=True)
class Texts:
    """Some papers, as the text signals need them."""

    space: Space
    terms: Sparse  # TF-IDF, unit length
    coordinates: Array
    by_term: Sparse = field(default_factory=lambda: Sparse((0, 0)))  # `terms` turned, or nothing

    @cached_property
    def inverse_lengths(self) -> Array:
        return reciprocal(np.linalg.norm(self.coordinates, axis=1))

    @cached_property
    def broad(self) -> tuple[Array, Array]:
        """The coordinates on axes that many papers share, and one over their lengths. With as
        many axes as papers, the latent space would know nothing but shared words."""
        coordinates = self.coordinates[:, : max(len(self.coordinates) // PAPERS_AN_AXIS, 8)]
        return coordinates, reciprocal(np.linalg.norm(coordinates, axis=1))

    def only(self, rows: Array) -> "Texts":
        return Texts(self.space, self.terms[rows], self.coordinates[rows])

    def likeness(self, profiles: Sparse) -> Array:
        """Profiles by papers."""
        if self.by_term.nnz <= EXACT_UP_TO:
            return np.ascontiguousarray((self.terms @ profiles.toarray(order="F").T).T)
        rows = range(profiles.shape[0])
        return np.array([self.rough_likeness(*entries(profiles, row)) for row in rows], np.float32)

    def rough_likeness(self, terms: Array, weights: Array) -> Array:
        """From a profile's most telling terms: its commonest would cost most, and say least."""
        order = np.argsort(-weights * self.space.idf[terms])
        reads = np.cumsum(self.by_term.indptr[terms + 1][order] - self.by_term.indptr[terms][order])
        kept = order[reads <= max(READS_AT_LEAST, READS_A_PAPER * len(self.coordinates))]
        return weights[kept] @ self.by_term[terms[kept]]

    def distinctive_likeness(self, profiles: Sparse) -> Array:
        """Likeness after ridge whitening, which discounts what a whole field has in common."""
        flat = unit_rows(with_values(profiles, np.sqrt(profiles.data)))
        common = (self.space.coordinates(flat) * self.space.shrinkage) @ self.coordinates.T
        return np.maximum(self.likeness(flat) - common, 0)

    def latent_likeness(self, profiles: Sparse) -> Array:
        own = unit_vectors(self.space.coordinates(profiles))
        return np.maximum(own @ self.coordinates.T * self.inverse_lengths, 0)


@dataclass(frozen=True)
class Index:
    corpus: Corpus
    texts: Texts
    venues: Sparse
    interests: Sparse  # people by their papers, so that `interests @ terms` has unit length
    merits: Array  # papers by MERITS, standardised

    @property
    def terms(self) -> Sparse:
        return self.texts.terms

    @cached_property
    def recency(self) -> Array:
        return recency(self.corpus)

    @cached_property
    def paper_weights(self) -> Array:
        return paper_weights(self.corpus)

    @cached_property
    def age_penalties(self) -> Array:
        return np.log1p(self.corpus.ages)

    @cached_property
    def authors_of(self) -> Sparse:
        """Papers by people: one step of a walk."""
        return shares(self.corpus.bylines)

    @cached_property
    def papers_of(self) -> Sparse:
        return shares(self.corpus.written)


def recency(corpus: Corpus) -> Array:
    return (0.5 ** (corpus.ages / HALF_LIFE_YEARS)).astype(np.float32)


def paper_weights(corpus: Corpus) -> Array:
    """How much each paper says about what its authors want now."""
    return recency(corpus) * byline_shares(corpus)


def byline_shares(corpus: Corpus) -> Array:
    return FULL_CREDIT_BYLINE / np.maximum(np.diff(corpus.bylines.indptr), FULL_CREDIT_BYLINE)


def z_scores(values: Array) -> Array:
    centred = values - values.mean(axis=-1, keepdims=True)
    spread = np.sqrt(np.vecdot(centred, centred) / values.shape[-1])[..., None]
    centred *= reciprocal(spread * (spread > 1e-7))
    return centred


def unit_profiles(weights: Sparse, terms: Sparse) -> Sparse:
    lengths = np.zeros(weights.shape[0])
    for people in batched(range(len(lengths)), 2000):
        lengths[people] = row_lengths(product(weights[people], terms))
    # Papers that share no word with any other have no length, yet count in the network.
    return scale_rows(weights, reciprocal(np.maximum(lengths, row_lengths(weights))))


def index_of(corpus: Corpus, counts: Sparse, space: Space | None = None) -> Index:
    space = space or Space.fitted_on(counts)
    terms = tf_idf(counts, space.idf)
    texts = Texts(space, terms, space.coordinates(terms), terms.T.tocsr())
    interests = unit_profiles(scale_columns(corpus.credit, paper_weights(corpus)), terms)
    venues = unit_rows(scale_columns(corpus.venues, inverse_frequency(corpus.venues) + 0.1))
    return Index(corpus, texts, venues, interests, merits(corpus, texts, interests))


MERITS = (
    "recent citations",
    "citations",
    "citations a year",
    "authors' citations",
    "authors' output",
    "authors",
    "references",
    "length",
    "like recent papers",
    "like everyone's work",
    "like someone else's work",
    "youth",
    "newest",
)


def merits(corpus: Corpus, texts: Texts, interests: Sparse) -> Array:
    """What speaks for or against a paper whoever the reader is, in the order of MERITS."""
    if not len(corpus.papers):
        return np.zeros((0, len(MERITS)), np.float32)
    terms, lately, citations = texts.terms, 0.5**corpus.ages, row_sums(corpus.citers)
    by_author = shares(corpus.bylines)
    amounts = [
        corpus.citers @ lately,
        citations,
        citations / (corpus.ages + 1),
        by_author @ (corpus.written @ (corpus.citers @ recency(corpus))),
        by_author @ (corpus.written @ recency(corpus)),
        row_sums(corpus.bylines),
        row_sums(corpus.citations),
        np.diff(terms.indptr),
        terms @ (lately @ terms),
        terms @ (np.ones(len(corpus.people)) @ interests @ terms),
        rivalry(corpus, texts, interests),
    ]
    columns = [*z_scores(np.sqrt(amounts)), -np.log1p(corpus.ages), corpus.ages == 0]
    return np.column_stack(columns).astype(np.float32)


def rivalry(corpus: Corpus, texts: Texts, interests: Sparse) -> Array:
    """Each paper's likeness to the few active people whom it suits best. A paper that suits many
    closely is less of a find for any one. Only papers ranked by their text alone need it."""
    result = np.zeros(len(corpus.papers), np.float32)
    rows, activity = np.flatnonzero(corpus.unconnected), corpus.written @ recency(corpus)
    count = min(RIVALS_SAMPLED, int(np.count_nonzero(activity)))
    if not (len(rows) and count):
        return result
    chances = activity.astype(float) / activity.sum(dtype=float)
    rivals = np.random.default_rng(0).choice(len(activity), count, replace=False, p=chances)
    few = max(1, round(count * RIVALS_SHARE))
    unconnected, best = texts.only(rows), np.zeros((few, len(rows)), np.float32)
    for people in batched(rivals.tolist(), 50):
        both = np.vstack([best, unconnected.distinctive_likeness(interests[people] @ texts.terms)])
        best = np.partition(both, -few, axis=0)[-few:]
    result[:] = best.mean()
    result[rows] = best.mean(axis=0)
    return result
