"""All that the signals read. A build has one, and so has each past year that is replayed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    reciprocal,
    row_lengths,
    row_sums,
    scale_columns,
    scale_rows,
    unit_rows,
)
from keywords.numerics.products import product
from keywords.runtime.batches import batched
from keywords.vectors.space import Space
from keywords.vectors.texts import Texts
from keywords.vectors.weighting import inverse_frequency, shares
from recommender.corpus.matrices import Corpus

HALF_LIFE_YEARS = 2
FULL_CREDIT_BYLINE = 20  # a paper with more authors says less about each
HUBNESS_SAMPLE = 2000  # people
HUBNESS_SHARE = 0.004  # of those, whom a paper suits best


@dataclass(frozen=True)
class Index:
    corpus: Corpus
    texts: Texts
    venues: Sparse
    interests: Sparse  # people by their papers, so that `interests @ terms` has unit length
    paper_priors: Array  # papers by PRIORS, standardised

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
    scores, _ = standardised(values)
    return scores


def standardised(values: Array) -> tuple[Array, Array]:
    """The z-scores, and one over the spread."""
    centred = values - values.mean(axis=-1, keepdims=True)
    spread = np.sqrt(np.vecdot(centred, centred) / values.shape[-1])[..., None]
    step = reciprocal(spread * (spread > 1e-7))
    centred *= step
    return centred, step


def unit_profiles(weights: Sparse, terms: Sparse) -> Sparse:
    lengths = np.zeros(weights.shape[0])
    for people in batched(range(len(lengths)), 2000):
        lengths[people] = row_lengths(product(weights[people], terms))
    # Papers that share no word with any other have no length, yet count in the network.
    return scale_rows(weights, reciprocal(np.maximum(lengths, row_lengths(weights))))


def index_of(corpus: Corpus, counts: Sparse, space: Space | None = None) -> Index:
    space = space or Space.fitted_on(counts)
    texts = Texts.of(space, counts, indexed=True)
    interests = unit_profiles(scale_columns(corpus.credit, paper_weights(corpus)), texts.terms)
    venues = unit_rows(scale_columns(corpus.venues, inverse_frequency(corpus.venues) + 0.1))
    return Index(corpus, texts, venues, interests, paper_priors(corpus, texts, interests))


PRIORS = (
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


def paper_priors(corpus: Corpus, texts: Texts, interests: Sparse) -> Array:
    """What speaks for or against a paper whoever the reader is, in the order of PRIORS."""
    if not len(corpus.papers):
        return np.zeros((0, len(PRIORS)), np.float32)
    terms = texts.terms
    lately = 0.5**corpus.ages
    citations = row_sums(corpus.citers)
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
        hubness(corpus, texts, interests),
    ]
    columns = [*z_scores(np.sqrt(amounts)), -np.log1p(corpus.ages), corpus.ages == 0]
    return np.column_stack(columns).astype(np.float32)


def hubness(corpus: Corpus, texts: Texts, interests: Sparse) -> Array:
    """Each paper's likeness to the few active people whom it suits best. A paper that suits many
    closely is less of a find for any one. Only papers ranked by their text alone need it."""
    result = np.zeros(len(corpus.papers), np.float32)
    rows = np.flatnonzero(corpus.unconnected)
    activity = corpus.written @ recency(corpus)
    count = min(HUBNESS_SAMPLE, int(np.count_nonzero(activity)))
    if not (len(rows) and count):
        return result
    chances = activity.astype(float) / activity.sum(dtype=float)
    sample = np.random.default_rng(0).choice(len(activity), count, replace=False, p=chances)
    few = max(1, round(count * HUBNESS_SHARE))
    unconnected = texts.only(rows)
    best = np.zeros((few, len(rows)), np.float32)
    for people in batched(sample.tolist(), 50):
        likeness = unconnected.distinctive_likeness(interests[people] @ texts.terms)
        best = np.partition(np.vstack([best, likeness]), -few, axis=0)[-few:]
    result[:] = best.mean()
    result[rows] = best.mean(axis=0)
    return result
