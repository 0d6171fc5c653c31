"""What surrounds each mention: its byline, text, venue, year and affiliation, as matrices."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, incidence, multi_hot, row_sums, scale_columns
from keywords.text.simple_terms import identity_terms
from keywords.vectors.space import Space, SpaceSettings
from keywords.vectors.texts import Texts
from keywords.vectors.weighting import inverse_frequency, tf_idf
from scholars.identity.algorithms.mentions import STAFF_LIST, Mention, Setting
from scholars.network.ties import MAX_BYLINE

LATENT_DIMENSIONS = 48
SAMPLED_PAPERS = 8000  # at least, when only a few names are in question


def word_counts(texts: Iterable[str]) -> Sparse:
    """Texts by terms, 0 or 1."""
    return multi_hot(identity_terms(text) for text in texts)


def word_weights(counts: Sparse) -> Array:
    """IDF, raised so that even a word in every text counts a little."""
    return inverse_frequency(counts) + 0.1


def word_vectors(texts: Iterable[str]) -> Sparse:
    counts = word_counts(texts)
    return tf_idf(counts, word_weights(counts))


class Wording(NamedTuple):
    papers: Array  # those that the rows of the rest stand for
    words: Sparse
    latent: Array
    venues: Sparse

    @classmethod
    def of(cls, papers: Array, settings: list[Setting]) -> "Wording":
        counts = word_counts(setting.text for setting in settings)
        space = Space.fitted_on(counts, SpaceSettings(LATENT_DIMENSIONS, idf=word_weights))
        texts = Texts.of(space, counts)
        venues = word_vectors(setting.venue for setting in settings)
        return cls(papers, texts.terms, texts.directions(), venues)


class Context:
    """The texts are read only if some pair of names needs them."""

    def __init__(
        self, mentions: list[Mention], settings: list[Setting], in_question: list[int] | None = None
    ) -> None:
        """`in_question` limits the evidence to the pairs that have one of these mentions."""
        self.mentions = mentions
        self.settings = settings
        self.in_question = in_question
        self.counted = np.flatnonzero([mention.counts for mention in mentions])
        links = [(n, m.paper) for n, m in enumerate(mentions) if m.paper != STAFF_LIST]
        self.papers = incidence(links, (len(mentions), len(settings)))
        self.years = np.array([setting.year or np.nan for setting in settings])
        self.names = multi_hot(
            [] if m.organisation else [m.spelling.readings[0].block] for m in mentions
        )
        self.is_small = row_sums(self.papers.T) <= MAX_BYLINE
        self.bylines = scale_columns(self.papers, self.is_small).T.tocsr() @ self.names
        self.wording: Wording | None = None

    def wording_of(self, papers: Array) -> Wording:
        """These papers' words, beside enough others' to weigh them by."""
        if self.wording is None or not np.isin(papers, self.wording.papers).all():
            step = max(len(self.settings) // SAMPLED_PAPERS, 1) if self.in_question else 1
            papers = np.union1d(papers, np.arange(0, len(self.settings), step))
            self.wording = Wording.of(papers, [self.settings[paper] for paper in papers])
        return self.wording

    @cached_property
    def byline_ends(self) -> Array:
        """Mentions by two: whether each opens its byline, and whether it closes it."""
        bylines = np.array([2 * m.paper + m.advisor for m in self.mentions])
        edges = np.concatenate([[True], bylines[1:] != bylines[:-1], [True]])
        return np.column_stack([edges[:-1], edges[1:]]).astype(np.float32)

    @cached_property
    def affiliations(self) -> Sparse:
        return word_vectors(mention.affiliation for mention in self.mentions)
