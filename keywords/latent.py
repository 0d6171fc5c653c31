"""The latent space (LSA), where texts on one subject lie close though their words differ."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from keywords.matrices import Array, Sparse, column_counts, top, unit_rows, unit_vectors

MAX_TERMS = 50_000
MAX_FITTED_PAPERS = 30_000


def latent_vectors(terms: Sparse, fitted: Array, dimensions: int) -> Array:
    """A unit vector a paper, in the space that the `fitted` rows span."""
    if len(fitted) > MAX_FITTED_PAPERS:
        fitted = np.random.default_rng(0).choice(fitted, MAX_FITTED_PAPERS, replace=False)
    common = unit_rows(terms[:, np.sort(top(column_counts(terms[fitted]), MAX_TERMS))])
    dimensions = min(dimensions, len(fitted), common.shape[1])
    if not dimensions:
        return np.zeros((terms.shape[0], 1), np.float32)
    _, _, axes = randomized_svd(common[fitted], dimensions, n_iter=5, random_state=0)
    return unit_vectors(common @ axes.T)
