"""Find the earlier texts with which a text shares passages, in time linear in the shingles."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, positions_in
from scholars.reuse.algorithms.shingle_index import ShingleIndex
from scholars.reuse.algorithms.shingles import size, weights

# Sizes are in shingles of words. One shingle more is about two words more of running English.
LEAST, ENOUGH = 4, 10
LEAST_SHARE = 0.04  # of the shorter text
LONG = 30  # more than boilerplate has, and enough whatever the share
RARE = 10  # a shingle in more texts than this is common
EVERYWHERE = 200  # and in more than this, it is a notice, unless it is most of a long text
MOST = 0.6
BLOCK = 5000  # texts that are matched at once


class Overlap(NamedTuple):
    source: int  # a row
    shingles: Array


class Search:
    """An inverted index of just the shingles that some texts have."""

    def __init__(self, index: ShingleIndex, texts: Iterable[Array], *, are_in_it: bool) -> None:
        self.index = index
        # The longest match that chance gives a text grows with the logarithm of what is searched.
        self.least = min(max(int(math.log2(len(index) + 1)) - 2, LEAST), ENOUGH)
        shingles, holders = index.holders(texts, shared_only=are_in_it)
        self.shingles, firsts, self.counts = np.unique(
            shingles, return_index=True, return_counts=True
        )
        columns = np.repeat(np.arange(len(firsts), dtype=np.int32), self.counts)
        shape = (len(index), len(firsts))  # texts by shingles
        self.held: Sparse = sparse.csr_array((weights(shingles), (holders, columns)), shape)
        # A passage's source is among its first holders, so a common shingle costs no more.
        early = np.arange(len(holders)) - firsts[columns] < RARE
        ones = np.ones(early.sum(), np.float32)
        self.earliest: Sparse = sparse.csr_array(
            (ones, (columns[early], holders[early])), shape[::-1]
        )

    @classmethod
    def for_rows(cls, index: ShingleIndex, rows: Array) -> "Search":
        return cls(index, (index[row] for row in rows), are_in_it=True)

    def is_enough(self, amounts: Array) -> Array:
        return amounts >= self.least - 0.01  # the sums are rounded

    def candidates(self, rows: Array) -> Iterator[tuple[int, int]]:
        """Each row with each early holder of enough of its shingles, be they rare or common."""
        for start in range(0, len(rows), BLOCK):
            block = rows[start : start + BLOCK]
            amounts = (self.held[block] @ self.earliest).tocoo()
            kept = self.is_enough(amounts.data) & (amounts.col != block[amounts.row])
            texts = block[amounts.row[kept]].tolist()
            sources = amounts.col[kept].tolist()
            yield from zip(texts, sources, strict=True)

    def overlap(self, text: Array, source: int, unexplained: Array) -> Overlap | None:
        """Common shingles count for little, unless they make a long passage or most of the source:
        boilerplate is a small part of the first text that has it, but a much copied text is not."""
        other = self.index[source]
        shared = np.intersect1d(text, other, assume_unique=True)
        counts = self.counts[positions_in(self.shingles, shared)]
        new = positions_in(unexplained, shared) >= 0
        enough = max(self.least, min(LEAST_SHARE * min(size(text), size(other)), LONG))
        if size(shared[new]) >= max(LONG, MOST * size(other)):
            return Overlap(source, shared)
        prose = counts <= EVERYWHERE
        evidence = weights(shared) * np.minimum(1, RARE / counts) ** 2
        long = max(ENOUGH, min(MOST * size(other), LONG))
        if evidence[new].sum() >= enough or size(shared[new & prose]) >= long:
            return Overlap(source, shared[prose])
        return None


def overlaps(index: ShingleIndex, rows: Array) -> Iterator[tuple[int, Overlap]]:
    """A passage is tied to the first text that has it, so twenty copies make twenty pairs."""
    search = Search.for_rows(index, rows)
    earlier = defaultdict(list)
    for row, source in search.candidates(rows):
        if source < row:
            earlier[row].append(source)
    for row, sources in earlier.items():
        text = index[row]
        unexplained = text
        # What an earlier record of the same work has is reported of that record alone.
        for source in sources:
            if index.works[source] == index.works[row]:
                unexplained = np.setdiff1d(unexplained, index[source], assume_unique=True)
        for source in sorted(sources):
            if found := search.overlap(text, source, unexplained):
                yield row, found
                unexplained = np.setdiff1d(unexplained, found.shingles, assume_unique=True)


def neighbours(index: ShingleIndex, rows: Array) -> Array:
    """The rows whose overlaps may change when these come or go."""
    search = Search.for_rows(index, rows)
    sources = np.fromiter((source for _, source in search.candidates(rows)), int)
    amounts = (search.held @ search.earliest[:, rows]).tocoo()
    return np.union1d(sources, amounts.row[search.is_enough(amounts.data)])


def overlaps_of_text(index: ShingleIndex, text: Array) -> list[Overlap]:
    """For a fingerprint from outside the index: not just the first source of each passage."""
    search = Search(index, [text], are_in_it=False)
    own = np.isin(search.shingles, text) * weights(search.shingles)
    sources = np.flatnonzero(search.is_enough(own @ search.earliest)).tolist()
    found = filter(None, (search.overlap(text, source, text) for source in sources))
    return sorted(found, key=lambda overlap: -size(overlap.shingles))
