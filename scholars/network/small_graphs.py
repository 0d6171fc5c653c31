"""A small part of the network, such as one person's corner, laid out by itself."""

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries, top
from scholars.network.ties import as_igraph

MAX_CO_AUTHORS = 50
MAX_PEOPLE = 60
MAX_SECOND_DEGREE = 25
BETWEEN_COMPONENTS = 1.5


def neighbourhood(shared: Sparse, person: int) -> Array:
    """The person, their most frequent co-authors, then those whom these write with most."""
    co_authors, counts = entries(shared, person)
    near = co_authors[top(counts, MAX_CO_AUTHORS)]
    beyond = counts @ shared[co_authors]
    beyond[co_authors] = 0
    beyond[person] = 0
    room = 0
    if len(near) == len(co_authors):  # others are shown only if every co-author is
        room = min(MAX_PEOPLE - 1 - len(near), MAX_SECOND_DEGREE)
    return np.concatenate([[person], near, top(beyond, room)])


def positions(ties: Sparse) -> Array:
    """Points within −1 to 1, the longer side level. One graph always gives the same picture."""
    graph = as_igraph(ties)
    # Longer ties between the well-connected open up the cliques that bylines make.
    degree = np.array(graph.degree())
    lengths = [(degree[a] * degree[b]) ** 0.25 for a, b in graph.get_edgelist()]
    components = graph.connected_components()
    if len(components) > 1:
        # An unseen hub holds the parts near each other.
        hub = graph.add_vertex().index
        graph.add_edges([(hub, part[degree[part].argmax()]) for part in components])
        lengths += [BETWEEN_COMPONENTS * len(part) ** 0.25 for part in components]
    layout = graph.layout_kamada_kawai(seed=graph.layout_circle().coords, weights=lengths or None)
    points = np.array(layout.coords)[: len(degree)]
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points).Vh.T
    return points / max(np.abs(points).max(), 1e-9)
