"""How alike two things are, from how much they share and how large each is."""

import numpy as np

from keywords.numerics.matrices import Array, reciprocal, unit_vectors


def jaccard(shared: Array, first: Array, second: Array) -> Array:
    return shared * reciprocal(first + second - shared)


def dice(shared: Array, first: Array, second: Array) -> Array:
    return 2 * shared * reciprocal(first + second)


def overlap(shared: Array, first: Array, second: Array) -> Array:
    return shared * reciprocal(np.minimum(first, second))


def cosine(first: Array, second: Array) -> Array:
    """Of vectors, or of rows with rows."""
    return unit_vectors(first) @ unit_vectors(second).T


def likenesses(first: Array, second: Array) -> dict[str, float]:
    """Every measure, for two vectors of weights. They share the lesser of each pair.

    >>> likenesses(np.array([1.0, 1, 0]), np.array([1.0, 0, 0]))["jaccard"]
    0.5
    """
    shared = np.array(np.minimum(first, second).sum())
    first_size = np.array(first.sum())
    second_size = np.array(second.sum())
    return {
        "cosine": float(cosine(first, second)),
        "jaccard": float(jaccard(shared, first_size, second_size)),
        "dice": float(dice(shared, first_size, second_size)),
        "overlap": float(overlap(shared, first_size, second_size)),
    }
