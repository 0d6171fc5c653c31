"""The inverted index: which papers use each word and word pair, and how often."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, positions_in, row_sums, with_values
from keywords.runtime.hashing import number_for, number_for_pair
from keywords.text.types import BREAK
from keywords.vectors.weighting import bm25_idf, saturated

UNKNOWN = -1


@dataclass(frozen=True)
class Terms:
    """A text's distinct words and word pairs."""

    rows: Array  # in the postings, or UNKNOWN
    counts: Array
    is_pair: Array

    def only(self, wanted: Array) -> "Terms":
        return Terms(self.rows[wanted], self.counts[wanted], self.is_pair[wanted])

    @property
    def known(self) -> "Terms":
        return self.only(self.rows != UNKNOWN)

    @property
    def words(self) -> "Terms":
        return self.only(~self.is_pair)


@dataclass(frozen=True)
class Postings:
    keys: Array  # of the terms, ascending
    counts: Sparse  # terms by papers
    lengths: Array  # of each paper, over the mean of those that set the standard
    sets_standard: Array  # whether a paper counts towards that mean, and towards a term's rarity

    @classmethod
    def of(cls, term_counts: Sparse, keys: Array, is_own: Array) -> "Postings":
        """One's own papers set the standard, so that a host of bare titles changes no order."""
        sets_standard = is_own if is_own.any() else ~is_own
        lengths = row_sums(term_counts)
        mean = max(lengths[sets_standard].sum(), 1) / max(sets_standard.sum(), 1)
        return cls(keys, term_counts.T.tocsr(), (lengths / mean).astype(np.float32), sets_standard)

    def terms(self, stems: list[str]) -> Terms:
        words, pairs = term_keys(stems)
        return Terms(
            rows=positions_in(self.keys, np.array([*words, *pairs], np.int64)),
            counts=np.array([*words.values(), *pairs.values()], np.float32),
            is_pair=np.arange(len(words) + len(pairs)) >= len(words),
        )

    def best_reading(self, readings: list[list[str]]) -> list[str]:
        """The first of those of which the index knows most."""
        if len(readings) == 1:
            return readings[0]
        return max(readings, key=self.share_known)

    def share_known(self, stems: list[str]) -> float:
        terms = self.terms(stems)
        return terms.known.counts.sum() / max(terms.counts.sum(), 1)

    def bm25(self, rows: Array, weights: Array) -> Array:
        """Each paper's score for these terms."""
        hits = self.counts[rows]
        users = row_sums(with_values(hits, self.sets_standard[hits.indices]))
        rarity = bm25_idf(int(self.sets_standard.sum()), users)
        local_weights = saturated(hits.data, self.lengths[hits.indices])
        return (weights * rarity) @ with_values(hits, local_weights)

    def with_all(self, terms: Terms) -> Array:
        """Whether each paper has every word, and every pair that the index holds."""
        rows = terms.known.rows
        if UNKNOWN in terms.words.rows or not len(rows):
            return np.zeros(len(self.lengths), bool)
        return np.bincount(self.counts[rows].indices, minlength=len(self.lengths)) == len(rows)

    def as_row(self, terms: Terms) -> Sparse:
        """The counts, as one more paper would have them."""
        known = terms.known
        places = (np.zeros(len(known.rows), np.int32), known.rows.astype(np.int32))
        return sparse.csr_array((known.counts, places), (1, len(self.keys)), np.float32)


def term_keys(stems: list[str]) -> tuple[Counter[int], Counter[int]]:
    """How often a text has each word, and each pair of words."""
    keys = {stem: number_for(stem) for stem in stems if stem != BREAK}
    words = Counter(keys[stem] for stem in stems if stem != BREAK)
    pairs = Counter(
        number_for_pair(keys[a], keys[b]) for a, b in pairwise(stems) if BREAK not in (a, b)
    )
    return words, pairs
