"""Count each paper's terms: its stemmed words, and the pairs of them that stand side by side."""

from collections import defaultdict
from itertools import count

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, column_counts
from keywords.numerics.ragged import RaggedRows, tally
from keywords.runtime.hashing import number_for, number_for_pair
from keywords.text.types import BREAK, Analysis


class TermCounter:
    def __init__(self) -> None:
        # A new stem gets the next id. The break has id 0.
        self.ids: dict[str, int] = defaultdict(count(1).__next__, {BREAK: 0})
        self.papers = RaggedRows()  # each paper's word ids, in the order of its text

    def add(self, analysis: Analysis) -> None:
        """The title counts twice. A last break keeps pairs from reaching into the next paper."""
        title = f"{analysis.title_stems} {BREAK} "
        stems = f"{title}{title}{analysis.other_stems} {BREAK}".split()
        ids = self.ids
        self.papers.append([ids[stem] for stem in stems])

    def counts_and_keys(self, min_papers: int) -> tuple[Sparse, Array]:
        """Papers by terms, and the terms' keys, which ascend. Rare pairs are left out."""
        counts, keys = count_terms(self.papers.values(), self.papers.starts(), list(self.ids))
        is_word = np.arange(len(keys)) < len(self.ids) - 1
        kept = np.flatnonzero(is_word | (column_counts(counts) >= min_papers))
        kept = kept[np.argsort(keys[kept])]
        counts = counts[:, kept]
        counts.sort_indices()
        return counts, keys[kept]


def count_terms(words: Array, paper_starts: Array, stems: list[str]) -> tuple[Sparse, Array]:
    """Papers by all words and then all pairs, and a key for each of those columns."""
    vocabulary = len(stems)
    following = np.roll(words, -1)
    # Each pair as one number, which is 0 if either word is the break.
    pairs = np.where((words > 0) & (following > 0), words * np.int64(vocabulary) + following, 0)
    distinct_pairs, pair_ids = np.unique(pairs, return_inverse=True)
    # Column 0 of each counts only breaks.
    word_counts = tally(words, paper_starts, vocabulary)[:, 1:]
    pair_counts = tally(pair_ids, paper_starts, len(distinct_pairs))[:, 1:]

    word_keys = np.array([number_for(stem) for stem in stems], np.int64)
    first, second = np.divmod(distinct_pairs[1:], vocabulary)
    pair_keys = number_for_pair(word_keys[first], word_keys[second])
    counts = sparse.hstack([word_counts, pair_counts], format="csr")
    return counts, np.concatenate([word_keys[1:], pair_keys])
