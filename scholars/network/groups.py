"""Divide the network into the groups that the map shows as regions, and into teams."""

import random

import igraph
import numpy as np
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    reciprocal,
    row_sums,
    scale_columns,
    scale_rows,
    with_values,
)
from keywords.topics.placing import membership
from scholars.network.ties import as_igraph

SUBJECT_PULL = 0.2  # of a person's subject, where their co-authors together pull about 1
GROUP_RESOLUTION = 0.8
MAX_GROUPS = 1000  # which is also all that VOSviewer reads
# Modularity's clusters grow with a network unless this offsets it.
PEOPLE_PER_TEAM_RESOLUTION = 1500


def balanced(ties: Sparse) -> Sparse:
    """Each tie over the geometric mean of its two people's totals, so that no hub holds all."""
    factors = reciprocal(np.sqrt(row_sums(ties)))
    return scale_rows(scale_columns(ties, factors), factors)


def one_hot(labels: Array) -> Sparse:
    """People by labels. −1 is no label."""
    return membership(labels, labels.max(initial=0) + 1).T.tocsr()


def leiden(weights: Sparse, resolution: float) -> Array:
    """The same clusters every time."""
    igraph.set_random_number_generator(random.Random(0))
    strengths = sparse.triu(weights, k=1).data.tolist()
    found = as_igraph(weights).community_leiden("modularity", strengths or None, resolution)
    return np.array(found.membership)


def find_groups(weights: Sparse, subjects: Array) -> Array:
    """Each person's group. Subjects are vertices too, so that lone authors and small components
    join those who work on the same thing. Whoever is still left over shares one last group."""
    about = one_hot(subjects) * SUBJECT_PULL
    joined = sparse.block_array([[weights, about], [about.T, None]], format="csr")
    clusters = leiden(joined, GROUP_RESOLUTION)[: len(subjects)]
    smallest = max(2, len(subjects) ** 0.5 / 3, len(subjects) / (MAX_GROUPS - 1))
    large = np.bincount(clusters)[clusters] >= smallest
    _, groups = np.unique(np.where(large, clusters, clusters.max() + 1), return_inverse=True)
    return groups


def within(weights: Sparse, groups: Array) -> Sparse:
    """The ties that stay inside a group."""
    ties = weights.tocoo()
    return with_values(weights, ties.data * (groups[ties.row] == groups[ties.col]))


def find_teams(weights: Sparse, groups: Array) -> Array:
    """Knots of close co-authors, each within one group."""
    return leiden(within(weights, groups), 1 + len(groups) / PEOPLE_PER_TEAM_RESOLUTION)
