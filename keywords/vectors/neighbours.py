"""Each vector's nearest others, in time that grows with their number and not with its square."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse

EXACT_UP_TO = 6000
MAX_CELL = 2000
PARTITIONS = 3  # neighbours that one separates, another mostly leaves together
ROWS_AT_ONCE = 500
MIN_COSINE = 0.01


class Links(NamedTuple):
    rows: Array
    columns: Array
    cosines: Array


def neighbour_graph(vectors: Array, count: int) -> Sparse:
    """The cosine between two unit vectors, where either is among the other's `count` nearest.

    Among many vectors, only those that fall into one cell of the space are compared.
    """
    graph = sparse.csr_array((len(vectors), len(vectors)), dtype=np.float32)
    if len(vectors) < 2:
        return graph
    for partition in partitions(vectors):
        found = [links for cell in partition for links in nearest_within(vectors, cell, count)]
        rows = np.concatenate([links.rows for links in found])
        columns = np.concatenate([links.columns for links in found])
        cosines = np.concatenate([links.cosines for links in found])
        graph = graph.maximum(sparse.csr_array((cosines, (rows, columns)), graph.shape, np.float32))
    return graph.maximum(graph.T)


def partitions(vectors: Array) -> list[list[Array]]:
    """Ways to cut the rows into cells. Few enough rows make one cell."""
    rows = np.arange(len(vectors), dtype=np.int32)
    if len(vectors) <= EXACT_UP_TO:
        return [[rows]]
    chance = np.random.default_rng(0)
    return [list(cells(vectors, rows, chance)) for _ in range(PARTITIONS)]


def cells(vectors: Array, rows: Array, chance: np.random.Generator) -> Iterator[Array]:
    """Halve the rows again and again, each time along a direction in which they spread."""
    if len(rows) <= MAX_CELL:
        yield rows
        return
    sample = vectors[chance.choice(rows, 200)]
    sample -= sample.mean(axis=0)
    direction = (sample @ sample[0]) @ sample
    for half in np.array_split(rows[np.argsort(vectors[rows] @ direction)], 2):
        yield from cells(vectors, half, chance)


def nearest_within(vectors: Array, cell: Array, count: int) -> Iterator[Links]:
    members = vectors[cell]
    count = min(count, len(cell) - 1)
    for start in range(0, len(cell), ROWS_AT_ONCE):
        likeness = members[start : start + ROWS_AT_ONCE] @ members.T
        np.fill_diagonal(likeness[:, start:], 0)
        nearest = np.argpartition(likeness, -count, axis=1)[:, -count:]
        cosines = np.take_along_axis(likeness, nearest, axis=1)
        rows, places = np.nonzero(cosines > MIN_COSINE)
        yield Links(cell[start + rows], cell[nearest[rows, places]], cosines[rows, places])
