"""Term weights."""

import numpy as np

from keywords.matrices import Array, Sparse, column_counts, scale_columns, unit_rows, with_values


def inverse_frequency(counts: Sparse) -> Array:
    """log2(N / n) for each column, where n of the N rows use it."""
    return np.log2(max(counts.shape[0], 1) / np.maximum(column_counts(counts), 1))


def tf_iaf(counts_by_author: Sparse) -> Sparse:
    """U[j, i] = tf(i, j) × log2(N / n_i), for N authors of whom n_i use phrase i."""
    return scale_columns(counts_by_author, inverse_frequency(counts_by_author))


def smooth_idf(counts: Sparse) -> Array:
    """1 + ln((1 + N) / (1 + n)), which stays above zero even in a corpus of one paper."""
    return 1 + np.log((1 + counts.shape[0]) / (1 + column_counts(counts)))


def tf_idf(counts: Sparse, idf: Array | None = None) -> Sparse:
    """(1 + ln tf) × IDF, by default the counts' own smoothed IDF, with rows of unit length."""
    idf = smooth_idf(counts) if idf is None else idf
    return unit_rows(scale_columns(with_values(counts, 1 + np.log(counts.data)), idf))


def shared_idf(counts: Sparse) -> Array:
    """Smoothed IDF, but zero for a term in fewer than two rows: it can link nothing."""
    return (smooth_idf(counts) * (column_counts(counts) > 1)).astype(np.float32)
