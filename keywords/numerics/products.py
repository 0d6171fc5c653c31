"""Products of a few rows of very wide matrices. SciPy's own take time by the width, which for a
large repository's terms is millions."""

from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, distinct, positions_in
from keywords.numerics.ragged import places_of, row_of_each, row_sizes

COLUMNS_AN_ENTRY = 25  # going through this many costs as much as sorting or finding one entry
DENSE_UP_TO = 200_000  # entries. So few cost less than making one more sparse matrix


def product(weights: Sparse, rows: Sparse) -> Sparse:
    """weights @ rows."""
    sizes = row_sizes(rows.indptr, weights.indices)
    if sizes.sum() * COLUMNS_AN_ENTRY > rows.shape[1]:
        return weights @ rows
    places = places_of(rows.indptr, weights.indices)
    values = rows.data[places] * np.repeat(weights.data, sizes)
    starts = np.append(0, np.cumsum(sizes))[weights.indptr].astype(rows.indices.dtype)
    shape = (weights.shape[0], rows.shape[1])
    result = sparse.csr_array((values, rows.indices[places], starts), shape)
    result.sum_duplicates()
    result.eliminate_zeros()
    return result


def total(*matrices: Sparse) -> Sparse:
    """Their sum. SciPy adds rows whose columns are in order without going through the width."""
    for matrix in matrices:
        matrix.sort_indices()
    return reduce(add, matrices)


def narrowed(matrix: Sparse, columns: Array) -> Sparse:
    """matrix[:, columns], for ascending columns."""
    if matrix.nnz * COLUMNS_AN_ENTRY > matrix.shape[1]:
        return matrix[:, columns]
    places = positions_in(columns, matrix.indices)
    kept = np.flatnonzero(places >= 0)
    starts = np.searchsorted(kept, matrix.indptr)
    parts = (matrix.data[kept], places[kept].astype(np.int32), starts.astype(np.int32))
    return sparse.csr_array(parts, (matrix.shape[0], len(columns)))


def dot_products(many: Sparse, few: Sparse) -> Array:
    """many @ few.T, dense."""
    columns = distinct(few.indices)
    if len(columns) * few.shape[0] > DENSE_UP_TO:
        return (narrowed(many, columns) @ narrowed(few, columns).T).toarray()
    dense = np.zeros((len(columns), few.shape[0]), np.float32)
    np.add.at(dense, (np.searchsorted(columns, few.indices), row_of_each(few.indptr)), few.data)
    return narrowed(many, columns) @ dense


def sum_of_rows(matrix: Sparse, rows: list[int]) -> Sparse:
    """As one row, with its columns in order."""
    parts = (
        np.ones(len(rows), np.float32),
        np.array(rows, np.int32),
        np.array([0, len(rows)], np.int32),
    )
    summed = product(sparse.csr_array(parts, (1, matrix.shape[0])), matrix)
    summed.sort_indices()
    return summed


def values_at(row: Sparse, columns: Array) -> Array:
    """Of one row whose columns are in order."""
    # A missing column has position −1, which reads the appended zero.
    return np.append(row.data, 0)[positions_in(row.indices, columns)]
