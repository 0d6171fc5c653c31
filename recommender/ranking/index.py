"""All that the signals read. A build has one, and so has each past year that is replayed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    column_counts,
    incidence,
    reciprocal,
    row_lengths,
    scale_columns,
    scale_rows,
    top,
    unit_rows,
)
from keywords.numerics.products import product
from keywords.runtime.batches import batched
from keywords.vectors.space import Space
from keywords.vectors.texts import Texts
from keywords.vectors.weighting import inverse_frequency, shares
from recommender.corpus.matrices import Corpus
from recommender.ranking.priors import paper_priors

MUCH_CITED = 60
FULL_CREDIT_BYLINE = 20  # a paper with more authors says less about each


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

    @property
    def recency(self) -> Array:
        return self.corpus.recency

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

    @cached_property
    def analysed(self) -> Array:
        """The rows of the papers that are not bare."""
        return np.flatnonzero(~self.corpus.bare)

    @cached_property
    def is_much_cited(self) -> Array:
        """Whether each is among the recent papers that are most cited of late."""
        corpus = self.corpus
        lately = corpus.citers @ (corpus.recency * ~corpus.outside)
        best = top(lately * 0.5 ** (corpus.ages / 3), MUCH_CITED)
        return np.isin(np.arange(len(lately)), best)

    @cached_property
    def reference_lists(self) -> Sparse:
        """Papers by all that they cite, by IDF and with unit length: products are cosines."""
        references = self.corpus.references
        citing = np.count_nonzero(np.diff(references.indptr))
        rarity = np.log((1 + citing) / np.maximum(column_counts(references), 1))
        return unit_rows(scale_columns(references, rarity))

    @cached_property
    def lists_by_reference(self) -> Sparse:
        return self.reference_lists.T.tocsr()

    @cached_property
    def to_citers(self) -> Sparse:
        """Cited works by papers: one step of a walk over citations."""
        return shares(citation_steps(self.corpus).T.tocsr())

    @cached_property
    def to_cited(self) -> Sparse:
        """Papers by papers. A long list of references gives less to each."""
        return shares(citation_steps(self.corpus))[:, : len(self.corpus.papers)]

    @cached_property
    def author_names(self) -> Sparse:
        """Papers by names. Each name on a long byline counts for less."""
        return unit_rows(self.corpus.author_names)


def citation_steps(corpus: Corpus) -> Sparse:
    """Papers by what they cite, and by themselves, so that a walk can end at an uncited one."""
    references = corpus.references
    rows = np.flatnonzero(np.diff(references.indptr))
    return references + incidence(np.column_stack([rows, rows]), references.shape)


def paper_weights(corpus: Corpus) -> Array:
    """How much each paper says about what its authors want now."""
    return corpus.recency * byline_shares(corpus)


def byline_shares(corpus: Corpus) -> Array:
    return FULL_CREDIT_BYLINE / np.maximum(np.diff(corpus.bylines.indptr), FULL_CREDIT_BYLINE)


def unit_profiles(weights: Sparse, terms: Sparse) -> Sparse:
    lengths = np.zeros(weights.shape[0])
    for people in batched(range(len(lengths)), 2000):
        lengths[people] = row_lengths(product(weights[people], terms))
    # Papers that share no word with any other have no length, yet count in the network.
    return scale_rows(weights, reciprocal(np.maximum(lengths, row_lengths(weights))))


def index_of(corpus: Corpus, counts: Sparse, space: Space | None = None) -> Index:
    space = space or Space.fitted_on(counts[~corpus.bare])
    texts = Texts.of(space, counts, indexed=~corpus.bare)
    interests = unit_profiles(scale_columns(corpus.credit, paper_weights(corpus)), texts.terms)
    venues = unit_rows(scale_columns(corpus.venues, inverse_frequency(corpus.venues) + 0.1))
    return Index(corpus, texts, venues, interests, paper_priors(corpus, texts, interests))
