"""Texts in a vector space, and how alike they are: by their terms, and on the latent axes."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    column_counts,
    entries,
    reciprocal,
    scale_rows,
    unit_rows,
    unit_vectors,
    with_values,
)
from keywords.numerics.ragged import row_sizes
from keywords.vectors.space import Space
from keywords.vectors.weighting import tf_idf

PAPERS_AN_AXIS = 12
MIN_BROAD_AXES = 8
# An inverted index with more entries than this is read only in part for each profile.
EXACT_UP_TO = 500_000
READS_AT_LEAST = 100_000
READS_A_PAPER = 2


@dataclass(frozen=True)
class Texts:
    """A row for each paper or query.

    They are compared with profiles: rows of term weights, such as other texts' `terms` or sums of
    those. Each comparison gives profiles by texts.
    """

    space: Space
    terms: Sparse  # TF-IDF, unit length
    coordinates: Array  # on the latent axes
    by_term: Sparse = field(default_factory=lambda: Sparse((0, 0)))  # the inverted index, if any

    @classmethod
    def of(cls, space: Space, counts: Sparse, *, indexed: Array | None = None) -> "Texts":
        """The texts that `indexed` marks get an inverted index, which keeps `likeness` quick
        among many. Where it is rough, it finds no others."""
        terms = tf_idf(counts, space.idf)
        coordinates = space.coordinates(terms)
        if indexed is None:
            return cls(space, terms, coordinates)
        return cls(space, terms, coordinates, by_term=scale_rows(terms, indexed).T.tocsr())

    @cached_property
    def is_indexed(self) -> Array:
        return column_counts(self.by_term) > 0

    def directions(self) -> Array:
        """A unit vector a text, so that a dot product is a cosine. Zero if it has no axis term."""
        return unit_vectors(self.coordinates)

    @cached_property
    def inverse_lengths(self) -> Array:
        return reciprocal(np.linalg.norm(self.coordinates, axis=1))

    @property
    def broad(self) -> Array:
        """The coordinates on axes that many papers share. With as many axes as papers, the latent
        space would know nothing but shared words."""
        axes = max(int(np.count_nonzero(self.is_indexed)) // PAPERS_AN_AXIS, MIN_BROAD_AXES)
        return self.coordinates[:, :axes]

    @cached_property
    def inverse_broad_lengths(self) -> Array:
        return reciprocal(np.linalg.norm(self.broad, axis=1))

    def only(self, rows: Array) -> "Texts":
        return Texts(self.space, self.terms[rows], self.coordinates[rows])

    @property
    def is_rough(self) -> bool:
        return self.by_term.nnz > EXACT_UP_TO

    def likeness(self, profiles: Sparse) -> Array:
        """Dot products of term weights, which are cosines if the profiles have unit length."""
        if not self.is_rough:
            return np.ascontiguousarray((self.terms @ profiles.toarray(order="F").T).T)
        rows = range(profiles.shape[0])
        return np.array([self.rough_likeness(*entries(profiles, row)) for row in rows], np.float32)

    def rough_likeness(self, terms: Array, weights: Array) -> Array:
        """From a profile's most telling terms: its commonest would cost most, and say least."""
        papers = row_sizes(self.by_term.indptr, terms)
        order = np.argsort(-weights * self.space.idf[terms] / (papers + 1) ** 0.25)
        reads = np.cumsum(papers[order])
        budget = max(READS_AT_LEAST, READS_A_PAPER * int(np.count_nonzero(self.is_indexed)))
        kept = order[reads <= budget]
        return weights[kept] @ self.by_term[terms[kept]]

    def distinctive_likeness(self, profiles: Sparse) -> Array:
        """Likeness after ridge whitening, which discounts what a whole field has in common.

        The space must have been fitted with no `whitening` of its own.
        """
        flat = unit_rows(with_values(profiles, np.sqrt(profiles.data)))
        common = (self.space.coordinates(flat) * self.space.shrinkage) @ self.coordinates.T
        return np.maximum(self.likeness(flat) - common, 0)

    def latent_likeness(self, profiles: Sparse) -> Array:
        """Cosines on the latent axes, with zero in place of a negative one."""
        own = unit_vectors(self.space.coordinates(profiles))
        return np.maximum(own @ self.coordinates.T * self.inverse_lengths, 0)
