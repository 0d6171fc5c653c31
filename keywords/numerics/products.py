"""Products of a few rows of very wide matrices. SciPy's own take time by the width, which for a
large repository's terms is millions."""

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, positions_in

COLUMNS_AN_ENTRY = 25  # going through this many costs as much as sorting or finding one entry


def product(weights: Sparse, rows: Sparse) -> Sparse:
    """weights @ rows."""
    sizes = rows.indptr[weights.indices + 1] - rows.indptr[weights.indices]
    if sizes.sum() * COLUMNS_AN_ENTRY > rows.shape[1]:
        return weights @ rows
    picked = rows[weights.indices]
    values = picked.data * np.repeat(weights.data, sizes)
    shape = (weights.shape[0], rows.shape[1])
    result = sparse.csr_array((values, picked.indices, picked.indptr[weights.indptr]), shape)
    result.sum_duplicates()
    result.eliminate_zeros()
    return result


def narrowed(matrix: Sparse, columns: Array) -> Sparse:
    """matrix[:, columns], for ascending columns."""
    if matrix.nnz * COLUMNS_AN_ENTRY > matrix.shape[1]:
        return matrix[:, columns]
    places = positions_in(columns, matrix.indices)
    kept = np.flatnonzero(places >= 0)
    parts = (matrix.data[kept], places[kept], np.searchsorted(kept, matrix.indptr))
    return sparse.csr_array(parts, (matrix.shape[0], len(columns)))


def dot_products(many: Sparse, few: Sparse) -> Array:
    """many @ few.T, dense."""
    columns = np.unique(few.indices)
    return (narrowed(many, columns) @ narrowed(few, columns).T).toarray()


def sum_of_rows(matrix: Sparse, rows: list[int]) -> Sparse:
    """As one row, with its columns in order."""
    parts = (
        np.ones(len(rows), np.float32),
        np.array(rows, np.int32),
        np.array([0, len(rows)], np.int32),
    )
    total = product(sparse.csr_array(parts, (1, matrix.shape[0])), matrix)
    total.sort_indices()
    return total


def values_at(row: Sparse, columns: Array) -> Array:
    """Of one row whose columns are in order."""
    # A missing column has position −1, which reads the appended zero.
    return np.append(row.data, 0)[positions_in(row.indices, columns)]
