"""Gather papers' analyses into matrices: of words and word pairs, and of phrases."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import Array, Sparse, binary
from keywords.text.languages import language_of_phrase
from keywords.text.types import Analysis
from keywords.vectors.phrase_counts import PhraseCounter
from keywords.vectors.term_counts import TermCounter


@dataclass(frozen=True)
class Features:
    term_counts: Sparse  # papers by words and word pairs; titles count twice
    term_keys: Array  # a number for each of those that is the same in any corpus, ascending
    phrases: list[str]  # stemmed
    spellings: list[str]  # each phrase's commonest
    phrase_counts: Sparse  # papers by phrases
    phrase_places: Sparse  # papers by phrases: 1 for the first to appear in the paper, then 2, ...
    as_written: list[str]  # each paper's own spellings, in that order, separated by tabs
    sentences: Sparse  # sentences by phrases, 0 or 1
    sentence_papers: Array
    is_heading: Array  # whether a sentence is a title or a keyword list

    @cached_property
    def word_counts(self) -> Array:
        return np.array([language_of_phrase(p).word_count(p) for p in self.phrases], int)

    @cached_property
    def is_boilerplate(self) -> Array:
        return np.array([language_of_phrase(p).is_boilerplate(p) for p in self.phrases], bool)

    @cached_property
    def headings(self) -> Sparse:
        """Papers by the phrases in their title or keywords, 0 or 1."""
        rows = np.flatnonzero(self.is_heading)
        titles = self.sentences[rows[::2]]
        keyword_lists = self.sentences[rows[1::2]]
        return binary(titles + keyword_lists)


def gather(analyses: Iterable[Analysis], min_papers: int = 2) -> Features:
    """Word pairs in fewer than `min_papers` papers are left out.

    The analyses are read once and not kept, since a large repository's would fill the memory.
    """
    terms = TermCounter()
    phrases = PhraseCounter()
    for analysis in analyses:
        terms.add(analysis)
        phrases.add(analysis)

    term_counts, term_keys = terms.counts_and_keys(min_papers)
    matrices = phrases.matrices()
    return Features(
        term_counts=term_counts,
        term_keys=term_keys,
        phrases=list(phrases.ids),
        spellings=phrases.commonest_spellings(),
        phrase_counts=matrices.counts,
        phrase_places=matrices.places,
        as_written=phrases.as_written,
        sentences=matrices.sentences,
        sentence_papers=phrases.sentence_papers(),
        is_heading=phrases.is_heading(),
    )
