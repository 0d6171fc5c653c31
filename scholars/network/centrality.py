"""Degree, betweenness and closeness, on the same scales as networkx's."""

from dataclasses import dataclass, fields
from typing import Any

import igraph
import numpy as np
from scipy.sparse.csgraph import connected_components

from keywords.numerics.matrices import Array, Sparse
from keywords.runtime.batches import batched
from scholars.network.ties import as_igraph

# A search from one person follows every tie in their component. This many steps take seconds.
STEP_BUDGET = 400_000_000
MIN_SOURCES = 200
CLOSENESS_SOURCES = 400  # a mean distance settles much sooner than a count of paths


@dataclass(frozen=True)
class Centralities:
    degree: Array
    betweenness: Array
    closeness: Array
    estimated: Array

    def of_person(self, person: int) -> dict[str, Any]:
        return {field.name: getattr(self, field.name)[person].item() for field in fields(self)}


def centralities(ties: Sparse, budget: int = STEP_BUDGET, *, rough: bool = False) -> Centralities:
    """Exact in every component that fits the budget; from sampled sources in larger ones, and
    from the fewest if `rough`.

    Betweenness is the share of shortest paths through a person, averaged over all pairs of
    others. Closeness is (r / summed distance) × (r / (n − 1)) for the r people within reach.
    """
    people = ties.shape[0]
    degree = np.diff(ties.indptr)
    _, component = connected_components(ties, directed=False)
    sizes = np.bincount(component)
    steps = np.bincount(component, weights=degree) / 2 + sizes
    sources = np.maximum(budget // steps, MIN_SOURCES).astype(int)
    estimated = (sources < sizes)[component]

    paths, nearness = np.zeros(people), np.zeros(people)
    exact = np.flatnonzero(~estimated)
    graph = as_igraph(ties[exact][:, exact])
    paths[exact] = graph.betweenness()
    nearness[exact] = np.nan_to_num(graph.closeness())
    for large in np.flatnonzero(sources < sizes):
        members = np.flatnonzero(component == large)
        graph = as_igraph(ties[members][:, members])
        paths[members], nearness[members] = sampled(graph, MIN_SOURCES if rough else sources[large])

    pairs = max((people - 1) * (people - 2) / 2, 1)
    reach = (sizes[component] - 1) / max(people - 1, 1)
    return Centralities(degree, paths / pairs, nearness * reach, estimated)


def sampled(graph: igraph.Graph, count: int) -> tuple[Array, Array]:
    """Paths through each person, and one over their mean distance, in a connected graph."""
    people = graph.vcount()
    sources = np.random.default_rng(0).choice(people, count, replace=False).tolist()
    paths = np.array(graph.betweenness(sources=sources)) * people / count
    del sources[CLOSENESS_SOURCES:]
    distances = sum(np.sum(graph.distances(batch), axis=0) for batch in batched(sources, 20))
    others = np.full(people, len(sources))
    others[sources] -= 1
    return paths, others / distances
