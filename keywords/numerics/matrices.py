"""Small operations on the sparse matrices and score vectors that every stage passes around."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = sparse.csr_array
SAMPLE_STEP = 11


def incidence(pairs: Sequence[tuple[int, int]] | Array, shape: tuple[int, int]) -> Sparse:
    """A matrix with 1 at each (row, column), however often it is named."""
    rows, columns = np.asarray(pairs, dtype=np.int32).reshape(-1, 2).T
    return binary(sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape))


def with_values(matrix: Sparse, values: Array) -> Sparse:
    """A matrix of the same pattern with other values, less those that are zero."""
    result = copy(matrix)  # SciPy's constructor would check again what is known to be right
    result.data = values.astype(np.float32)
    result.indices = matrix.indices.copy()
    result.indptr = matrix.indptr.copy()
    if not result.data.all():
        result.eliminate_zeros()
    return result


def binary(matrix: Sparse) -> Sparse:
    return with_values(matrix, matrix.data > 0)


def row_sums(matrix: Sparse) -> Array:
    return np.asarray(matrix.sum(axis=1))


def column_counts(matrix: Sparse) -> Array:
    """How many rows use each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def scale_rows(matrix: Sparse, factors: Array) -> Sparse:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def scale_columns(matrix: Sparse, factors: Array) -> Sparse:
    return with_values(matrix, matrix.data * factors[matrix.indices])


def reciprocal(values: Array) -> Array:
    """One over each value, and zero for zero."""
    return np.divide(1, values, out=np.zeros(values.shape, np.float32), where=values != 0)


def row_lengths(matrix: Sparse) -> Array:
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)
    return np.sqrt(row_sums(squares), dtype=np.float32)


def unit_rows(matrix: Sparse) -> Sparse:
    return scale_rows(matrix, reciprocal(row_lengths(matrix)))


def unit_vectors(vectors: Array) -> Array:
    return vectors * reciprocal(np.linalg.norm(vectors, axis=-1, keepdims=True))


def z_scores(values: Array) -> Array:
    """Along the last axis. Values that do not vary all become zero."""
    centred = values - values.mean(axis=-1, keepdims=True)
    return centred * inverse_spread(centred)


def inverse_spread(centred: Array) -> Array:
    spread = np.sqrt(np.vecdot(centred, centred) / centred.shape[-1])[..., None]
    return reciprocal(spread * (spread > 1e-7))


def without_diagonal(matrix: Sparse) -> Sparse:
    matrix = sparse.csr_array(matrix)
    return with_values(matrix, matrix.data * (matrix.indices != matrix.tocoo().row))


def with_gaps(matrix: Sparse, is_gap: Array) -> Sparse:
    """The same rows in the same order, with an empty one in each gap."""
    starts = matrix.indptr[np.concatenate([[0], np.cumsum(~is_gap)])]
    return sparse.csr_array((matrix.data, matrix.indices, starts), (len(is_gap), matrix.shape[1]))


def entries(matrix: Sparse, row: int) -> tuple[Array, Array]:
    """One row's columns and values, without the cost of making a matrix of it."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def top(scores: Array, count: int, above: float = 0, among: Array | None = None) -> Array:
    """The places of the highest scores over a floor, best first, and the earlier one on a tie.

    >>> top(np.array([0.2, 0.0, 0.9, 0.2]), 5).tolist()
    [2, 0, 3]
    """
    passes = scores > above
    if among is not None:
        passes &= among
    if count and len(scores) > SAMPLE_STEP**2 * count:
        # The lowest of a sample's best is a floor for the best of all, and few others reach it.
        sample = scores[::SAMPLE_STEP][passes[::SAMPLE_STEP]]
        if len(sample) > count:
            passes &= scores >= np.partition(sample, -count)[-count]
    places = np.flatnonzero(passes)
    if 0 < count < len(places):
        kept = scores[places]
        places = places[kept >= np.partition(kept, -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def multi_hot(rows: Iterable[Iterable[Hashable]]) -> Sparse:
    """A 0/1 matrix with a column for each distinct value."""
    columns: dict[Hashable, int] = defaultdict(itertools.count().__next__)  # the next, if new
    indices: list[int] = []
    starts = [0]
    for values in rows:
        indices += map(columns.__getitem__, dict.fromkeys(values))
        starts.append(len(indices))
    parts = (
        np.ones(len(indices), np.float32),
        np.array(indices, np.int32),
        np.array(starts, np.int32),
    )
    return sparse.csr_array(parts, shape=(len(starts) - 1, len(columns)))


def strongest(matrix: Sparse, count: int) -> Sparse:
    """Each row's largest values alone."""
    kept = np.zeros(matrix.nnz, bool)
    for start, end in itertools.pairwise(matrix.indptr):
        kept[start + top(matrix.data[start:end], count)] = True
    return with_values(matrix, matrix.data * kept)


def distinct(*arrays: Array) -> Array:
    """Their values, ascending. `np.unique` hashes integers, which is several times slower.

    >>> distinct(np.array([3, 1, 3]), np.array([2, 1])).tolist()
    [1, 2, 3]
    """
    values = np.sort(np.concatenate(arrays))
    is_first = np.ones(len(values), bool)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first]


def positions_in(ascending: Array, wanted: Array) -> Array:
    """Where each wanted value stands, or −1.

    >>> positions_in(np.array([2, 5]), np.array([5, 3, 9])).tolist()
    [1, -1, -1]
    """
    if not len(ascending):
        return np.full(len(wanted), -1)
    places = np.searchsorted(ascending, wanted).clip(max=len(ascending) - 1)
    return np.where(ascending[places] == wanted, places, -1)
