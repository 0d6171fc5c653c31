"""How alike texts are: by their terms, and in the latent space."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    entries,
    reciprocal,
    unit_rows,
    unit_vectors,
    with_values,
)
from keywords.numerics.products import narrowed
from keywords.vectors.latent import principal_axes
from keywords.vectors.weighting import shared_idf, tf_idf

DIMENSIONS = 128
PAPERS_AN_AXIS = 12
EXACT_UP_TO = 500_000  # terms of papers. Of more, a profile reads a part
READS_AT_LEAST = 100_000
READS_A_PAPER = 2


@dataclass(frozen=True)
class Space:
    """How texts are compared, fitted on some papers and applied to any."""

    idf: Array  # zero for a term in fewer than two of those papers
    axis_terms: Array
    axes: Array  # axis terms by the latent space's dimensions
    shrinkage: Array  # of each dimension, to whiten it: s² / (s² + ridge)

    @classmethod
    def fitted_on(cls, counts: Sparse) -> "Space":
        idf = shared_idf(counts)
        terms, axes, strengths = principal_axes(tf_idf(counts, idf), DIMENSIONS, iterations=2)
        # In a small corpus the last dimensions are empty, and no ridge at all would erase it.
        shrinkage = strengths**2 / (strengths**2 + max(strengths[-1] ** 2, 2))
        return cls(idf, terms, axes, shrinkage.astype(np.float32))

    def coordinates(self, vectors: Sparse) -> Array:
        return narrowed(vectors, self.axis_terms) @ self.axes


@dataclass(frozen=True)
class Texts:
    """Some papers, as the text signals need them."""

    space: Space
    terms: Sparse  # TF-IDF, unit length
    coordinates: Array
    by_term: Sparse = field(default_factory=lambda: Sparse((0, 0)))  # `terms` turned, or nothing

    @cached_property
    def inverse_lengths(self) -> Array:
        return reciprocal(np.linalg.norm(self.coordinates, axis=1))

    @property
    def broad(self) -> Array:
        """The coordinates on axes that many papers share. With as many axes as papers, the latent
        space would know nothing but shared words."""
        return self.coordinates[:, : max(len(self.coordinates) // PAPERS_AN_AXIS, 8)]

    @cached_property
    def inverse_broad_lengths(self) -> Array:
        return reciprocal(np.linalg.norm(self.broad, axis=1))

    def only(self, rows: Array) -> "Texts":
        return Texts(self.space, self.terms[rows], self.coordinates[rows])

    @property
    def is_rough(self) -> bool:
        return self.by_term.nnz > EXACT_UP_TO

    def likeness(self, profiles: Sparse) -> Array:
        """Profiles by papers."""
        if not self.is_rough:
            return np.ascontiguousarray((self.terms @ profiles.toarray(order="F").T).T)
        rows = range(profiles.shape[0])
        return np.array([self.rough_likeness(*entries(profiles, row)) for row in rows], np.float32)

    def rough_likeness(self, terms: Array, weights: Array) -> Array:
        """From a profile's most telling terms: its commonest would cost most, and say least."""
        papers = self.by_term.indptr[terms + 1] - self.by_term.indptr[terms]
        order = np.argsort(-weights * self.space.idf[terms] / (papers + 1) ** 0.25)
        reads = np.cumsum(papers[order])
        kept = order[reads <= max(READS_AT_LEAST, READS_A_PAPER * len(self.coordinates))]
        return weights[kept] @ self.by_term[terms[kept]]

    def distinctive_likeness(self, profiles: Sparse) -> Array:
        """Likeness after ridge whitening, which discounts what a whole field has in common."""
        flat = unit_rows(with_values(profiles, np.sqrt(profiles.data)))
        common = (self.space.coordinates(flat) * self.space.shrinkage) @ self.coordinates.T
        return np.maximum(self.likeness(flat) - common, 0)

    def latent_likeness(self, profiles: Sparse) -> Array:
        own = unit_vectors(self.space.coordinates(profiles))
        return np.maximum(own @ self.coordinates.T * self.inverse_lengths, 0)
