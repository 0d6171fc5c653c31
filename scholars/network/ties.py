"""The co-author network."""

import igraph
import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Sparse, row_sums, scale_columns, without_diagonal
from keywords.vectors.similarity import jaccard

# People on a longer byline seldom know each other, and their ties grow with its square.
MAX_BYLINE = 100


def small_teams(written: Sparse) -> Sparse:
    return scale_columns(written, row_sums(written.T) <= MAX_BYLINE)


def shared_papers(written: Sparse) -> Sparse:
    """S = W Wᵀ without its diagonal, for W of authors by papers. Huge bylines make no ties."""
    small = small_teams(written)
    return without_diagonal(small @ small.T)


def tie_strengths(shared: Sparse, written: Sparse) -> Sparse:
    """R[i, j] = S[i, j] / (S[i, i] + S[j, j] − S[i, j]): the Jaccard index of their papers."""
    papers = row_sums(written)
    ties = shared.tocoo()
    strengths = jaccard(ties.data, papers[ties.row], papers[ties.col])
    return sparse.csr_array((strengths, (ties.row, ties.col)), shape=shared.shape)


def as_igraph(ties: Sparse) -> igraph.Graph:
    upper = sparse.triu(ties, k=1)
    return igraph.Graph(n=ties.shape[0], edges=np.column_stack([upper.row, upper.col]).tolist())
