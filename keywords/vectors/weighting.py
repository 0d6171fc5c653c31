"""Term weights: a local one, from a text's own counts, times a global one, from all texts'."""

from collections.abc import Callable

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    reciprocal,
    row_sums,
    scale_columns,
    scale_rows,
    unit_rows,
    with_values,
)

BM25_K1 = 1.2
BM25_B = 0.75


def shares(counts: Sparse) -> Sparse:
    """Counts over their row's length."""
    return scale_rows(counts, reciprocal(row_sums(counts)))


def logarithmic(counts: Sparse) -> Sparse:
    return with_values(counts, np.log1p(counts.data))


def sublinear(counts: Sparse) -> Sparse:
    return with_values(counts, 1 + np.log(counts.data))


def augmented(counts: Sparse) -> Sparse:
    """0.5 + 0.5 n / max n."""
    relative = scale_rows(counts, reciprocal(counts.max(axis=1).toarray()))
    return with_values(relative, 0.5 + 0.5 * relative.data)


def saturated(counts: Array, relative_lengths: Array) -> Array:
    """BM25's local weight, for texts whose lengths are given as multiples of the mean."""
    return counts * (BM25_K1 + 1) / (counts + BM25_K1 * (1 - BM25_B + BM25_B * relative_lengths))


def idf(counts: Sparse) -> Array:
    """ln(N / n) for each column, where n of the N rows use it."""
    return np.log(max(counts.shape[0], 1) / np.maximum(column_counts(counts), 1))


def inverse_frequency(counts: Sparse) -> Array:
    """log2(N / n)."""
    return idf(counts) / np.log(2)


def smooth_idf(counts: Sparse) -> Array:
    """1 + ln((1 + N) / (1 + n)), which stays above zero even in a corpus of one paper."""
    return 1 + np.log((1 + counts.shape[0]) / (1 + column_counts(counts)))


def shared_idf(counts: Sparse) -> Array:
    """Smoothed IDF, but zero for a term in fewer than two rows: it can link nothing."""
    return (smooth_idf(counts) * (column_counts(counts) > 1)).astype(np.float32)


def bm25_idf(texts: int, using: Array) -> Array:
    return np.log1p((texts - using + 0.5) / (using + 0.5))


def concentration(counts: Sparse) -> Array:
    """One minus each column's entropy over the most that it could be: 0 if spread evenly."""
    spread = shares(counts.T.tocsr())
    entropy = -row_sums(with_values(spread, spread.data * np.log(spread.data)))
    return np.maximum(1 - entropy / np.log(max(counts.shape[0], 2)), 0)


def tf_iaf(counts_by_author: Sparse) -> Sparse:
    """U[j, i] = tf(i, j) × log2(N / n_i), for N authors of whom n_i use phrase i."""
    return scale_columns(counts_by_author, inverse_frequency(counts_by_author))


def tf_idf(counts: Sparse, idf: Array | None = None) -> Sparse:
    """(1 + ln tf) × IDF, by default the counts' own smoothed IDF, with rows of unit length."""
    return unit_rows(scale_columns(sublinear(counts), smooth_idf(counts) if idf is None else idf))


LOCAL_WEIGHTS: dict[str, Callable[[Sparse], Sparse]] = {
    "binary": binary,
    "counts": lambda counts: counts,
    "shares": shares,
    "log": logarithmic,
    "sublinear": sublinear,
    "augmented": augmented,
}
GLOBAL_WEIGHTS: dict[str, Callable[[Sparse], Array]] = {
    "none": lambda counts: np.ones(counts.shape[1]),
    "idf": idf,
    "smooth-idf": smooth_idf,
    "entropy": concentration,
}
