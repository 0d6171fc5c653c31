"""The latent space (LSA), where texts on one subject lie close though their words differ."""

import numpy as np

from keywords.numerics.matrices import Array, Sparse, column_counts, top, unit_rows, unit_vectors

MAX_TERMS = 50_000
MAX_FITTED_PAPERS = 30_000


def principal_axes(
    papers: Sparse, dimensions: int, iterations: int = 5, *, rescale: bool = False
) -> tuple[Array, Array, Array]:
    """The commonest terms, those terms by the main axes of the papers, and each axis's strength.

    `rescale` gives each paper unit length within those terms.
    """
    from sklearn.utils.extmath import randomized_svd  # pages have no use for scikit-learn

    if papers.shape[0] > MAX_FITTED_PAPERS:
        chance = np.random.default_rng(0)
        papers = papers[chance.choice(papers.shape[0], MAX_FITTED_PAPERS, replace=False)]
    terms = np.sort(top(column_counts(papers), MAX_TERMS))
    dimensions = min(dimensions, papers.shape[0], len(terms))
    if not dimensions:
        return terms, np.zeros((0, 1), np.float32), np.zeros(1, np.float32)
    common = unit_rows(papers[:, terms]) if rescale else papers[:, terms]
    _, strengths, axes = randomized_svd(common, dimensions, n_iter=iterations, random_state=0)
    return terms, np.ascontiguousarray(axes.T), strengths


def latent_vectors(terms: Sparse, fitted: Array, dimensions: int, whitening: float = 0) -> Array:
    """A unit vector a paper, in the space that the `fitted` rows span. With `whitening` at 1,
    weak axes count as much as strong ones."""
    common, axes, strengths = principal_axes(terms[fitted], dimensions, rescale=True)
    return unit_vectors(terms[:, common] @ (axes / np.maximum(strengths, 1) ** whitening))
