"""Rows of integers of any length, kept end to end: lists of lists would take far more memory."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse


class RaggedRows:
    """
    >>> rows = RaggedRows()
    >>> rows.append([2, 0, 2])
    >>> rows.append([1])
    >>> tally(rows.values(), rows.starts(), width=3).toarray().tolist()
    [[1.0, 0.0, 2.0], [0.0, 1.0, 0.0]]
    """

    def __init__(self) -> None:
        self._values = array("i")
        self._starts = array("q", [0])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def append(self, row: list[int]) -> None:
        self._values.fromlist(row)
        self._starts.append(len(self._values))

    def values(self) -> Array:
        return np.array(self._values)

    def starts(self) -> Array:
        """Where each row starts among the values, and then where the last ends."""
        return np.array(self._starts)


@dataclass(frozen=True)
class KeyRows:
    """A row of 64-bit keys for each paper, such as those of its words.

    >>> KeyRows.of([[7, 8], [], [9]])[np.array([2, 0])].keys.tolist()
    [9, 7, 8]
    """

    keys: Array
    starts: Array  # where each row starts among the keys, and then where the last ends

    @classmethod
    def of(cls, rows: Iterable[list[int]]) -> "KeyRows":
        keys, starts = array("q"), array("q", [0])
        for row in rows:
            keys.fromlist(row)
            starts.append(len(keys))
        return cls(np.array(keys, np.int64), np.array(starts))

    def __getitem__(self, rows: Array) -> "KeyRows":
        starts = np.append(0, np.cumsum(row_sizes(self.starts, rows)))
        return KeyRows(self.keys[places_of(self.starts, rows)], starts)

    def joined(self, other: "KeyRows") -> "KeyRows":
        starts = np.concatenate([self.starts, self.starts[-1] + other.starts[1:]])
        return KeyRows(np.concatenate([self.keys, other.keys]), starts)


def row_sizes(row_starts: Array, rows: Array) -> Array:
    return row_starts[rows + 1] - row_starts[rows]


def places_of(row_starts: Array, rows: Array) -> Array:
    """Where these rows' values are stored, end to end.

    >>> places_of(np.array([0, 2, 2, 3]), np.array([2, 0])).tolist()
    [2, 0, 1]
    """
    sizes = row_sizes(row_starts, rows)
    shifts = row_starts[rows] - (np.cumsum(sizes) - sizes)
    return np.arange(sizes.sum()) + np.repeat(shifts, sizes)


def row_of_each(row_starts: Array) -> Array:
    """The row that each value is in."""
    return np.repeat(np.arange(len(row_starts) - 1), np.diff(row_starts))


def tally(ids: Array, row_starts: Array, width: int, amounts: Array | int = 1) -> Sparse:
    """Rows by ids: how often each row has each id, or the sum of its `amounts` there."""
    values = np.full(len(ids), amounts, np.float32)
    parts = (values, ids.astype(np.int32), row_starts.astype(np.int32))
    counts = sparse.csr_array(parts, shape=(len(row_starts) - 1, width))
    counts.sum_duplicates()
    return counts
