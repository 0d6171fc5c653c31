"""The semantic graph: phrases, and how related they are."""

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    entries,
    incidence,
    reciprocal,
    row_sums,
    top,
    with_values,
    without_diagonal,
)


def sentence_relatedness(sentences: Sparse, is_heading: Array) -> Sparse:
    """1 for phrases in one title or keyword list; else f(i and j) / max(f(i), f(j))."""
    frequency = column_counts(sentences)
    together = without_diagonal(sentences.T @ sentences)
    pairs = together.tocoo()
    shares = together.data / np.maximum(frequency[pairs.row], frequency[pairs.col])
    headings = sentences[np.flatnonzero(is_heading)]
    return with_values(together, shares).maximum(binary(without_diagonal(headings.T @ headings)))


def vertex_weights(edges: Sparse, profile_weights: Array) -> Array:
    """A phrase's summed TF-IAF, plus the mean relatedness along its edges."""
    return profile_weights + row_sums(edges) * reciprocal(np.diff(edges.indptr))


def neighbour_groups(edges: Sparse, weights: Array, neighbours: int) -> Sparse:
    """Groups by phrases: each phrase of at least mean weight, with its nearest neighbours."""
    # Rounding can put the mean of equal weights above them all.
    least = min(weights.mean(), weights.max())
    candidates = np.flatnonzero(weights >= least).tolist()
    members = []
    for group, phrase in enumerate(candidates):
        others, relatedness = entries(edges, phrase)
        nearest = others[top(relatedness, neighbours)]
        members += [(group, member) for member in [phrase, *nearest]]
    return incidence(members, (len(candidates), len(weights)))
