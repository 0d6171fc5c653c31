"""What surrounds each mention: its byline, text, venue, year and affiliation, as matrices."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    incidence,
    multi_hot,
    row_sums,
    scale_columns,
    unit_rows,
)
from keywords.text.normalising import normalise
from keywords.vectors.latent import latent_vectors
from keywords.vectors.weighting import inverse_frequency
from scholars.identity.algorithms.mentions import STAFF_LIST, Mention, Setting
from scholars.network.ties import MAX_BYLINE

WORD_STEM = 6  # letters
LATENT_DIMENSIONS = 48
SAMPLED_PAPERS = 8000  # at least, when only a few names are in question


def word_vectors(texts: Iterable[str]) -> Sparse:
    counts = multi_hot([word[:WORD_STEM] for word in normalise(text).split()] for text in texts)
    return unit_rows(scale_columns(counts, inverse_frequency(counts) + 0.1))


class Wording(NamedTuple):
    papers: Array  # those that the rows of the rest stand for
    words: Sparse
    latent: Array
    venues: Sparse

    @classmethod
    def of(cls, papers: Array, settings: list[Setting]) -> "Wording":
        words = word_vectors(setting.text for setting in settings)
        latent = latent_vectors(words, np.arange(len(papers)), LATENT_DIMENSIONS)
        return cls(papers, words, latent, word_vectors(setting.venue for setting in settings))


class Context:
    """The texts are read only if some pair of names needs them."""

    def __init__(
        self, mentions: list[Mention], settings: list[Setting], in_question: list[int] | None = None
    ) -> None:
        """`in_question` limits the evidence to the pairs that have one of these mentions."""
        self.mentions, self.settings, self.in_question = mentions, settings, in_question
        self.counted = np.flatnonzero([mention.counts for mention in mentions])
        links = [(n, m.paper) for n, m in enumerate(mentions) if m.paper != STAFF_LIST]
        self.papers = incidence(links, (len(mentions), len(settings)))
        self.years = np.array([setting.year or np.nan for setting in settings])
        self.names = multi_hot(
            [m.spelling.readings[0].block] * (not m.organisation) for m in mentions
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
