"""A vector space: term weights, and latent axes (LSA) on which texts of one subject lie close."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keywords.numerics.matrices import Array, Sparse, column_counts, top, unit_rows
from keywords.numerics.products import narrowed
from keywords.vectors.weighting import shared_idf, tf_idf

MAX_TERMS = 50_000
MAX_FITTED_TEXTS = 30_000
MIN_RIDGE = 2


@dataclass(frozen=True)
class SpaceSettings:
    dimensions: int
    idf: Callable[[Sparse], Array] = shared_idf  # each term's weight, from the counts
    iterations: int = 5  # of the randomised SVD
    rescale: bool = True  # fit on texts of unit length within the terms that have axes
    whitening: float = 0  # at 1, weak axes count as much as strong ones


# For ranking and search. A build fits it again for each year that it replays, so it must be quick.
RETRIEVAL = SpaceSettings(dimensions=128, iterations=2, rescale=False)


@dataclass(frozen=True)
class Space:
    """Fitted on some texts, and applied to any whose counts have the same columns."""

    idf: Array
    axis_terms: Array  # the commonest terms, ascending
    axes: Array  # axis terms by latent dimensions
    shrinkage: Array  # for ridge whitening: s² / (s² + ridge), where s is an axis's strength

    @classmethod
    def fitted_on(cls, counts: Sparse, settings: SpaceSettings = RETRIEVAL) -> "Space":
        """`counts` is texts by terms."""
        idf = settings.idf(counts)
        vectors = tf_idf(sample_of(counts), idf)
        terms, axes, strengths = principal_axes(
            vectors, settings.dimensions, settings.iterations, rescale=settings.rescale
        )
        if settings.whitening:
            axes = axes / np.maximum(strengths, 1) ** settings.whitening
        # In a small corpus the last dimensions are empty, and no ridge at all would erase it.
        ridge = max(strengths[-1] ** 2, MIN_RIDGE)
        shrinkage = strengths**2 / (strengths**2 + ridge)
        return cls(idf, terms, axes, shrinkage.astype(np.float32))

    def coordinates(self, vectors: Sparse) -> Array:
        """Where rows of term weights lie on the latent axes."""
        return narrowed(vectors, self.axis_terms) @ self.axes


def sample_of(counts: Sparse) -> Sparse:
    """Enough texts to find the axes, and the same ones every time."""
    texts = counts.shape[0]
    if texts <= MAX_FITTED_TEXTS:
        return counts
    return counts[np.random.default_rng(0).choice(texts, MAX_FITTED_TEXTS, replace=False)]


def principal_axes(
    vectors: Sparse, dimensions: int, iterations: int = 5, *, rescale: bool = False
) -> tuple[Array, Array, Array]:
    """The commonest terms, those terms by the main axes of the rows, and each axis's strength.

    `rescale` gives each row unit length within those terms.
    """
    from sklearn.utils.extmath import randomized_svd  # pages have no use for scikit-learn

    terms = np.sort(top(column_counts(vectors), MAX_TERMS))
    dimensions = min(dimensions, vectors.shape[0], len(terms))
    if not dimensions:
        return terms, np.zeros((0, 1), np.float32), np.zeros(1, np.float32)
    common = vectors[:, terms]
    if rescale:
        common = unit_rows(common)
    _, strengths, axes = randomized_svd(common, dimensions, n_iter=iterations, random_state=0)
    return terms, np.ascontiguousarray(axes.T), strengths
