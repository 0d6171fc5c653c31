"""The shortest chain of co-authors between two people."""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from keywords.numerics.matrices import Array, Sparse, entries


def shortest_chain(ties: Sparse, first: int, last: int) -> list[int]:
    """The people on it, both ends included, or no one if the two are not connected."""
    return shortest_chains(ties, [first], last)[0]


def shortest_chains(ties: Sparse, firsts: list[int], last: int) -> list[list[int]]:
    _, towards_last = breadth_first_order(ties, last)
    return [followed(towards_last, first, last) for first in firsts]


def followed(towards_last: Array, first: int, last: int) -> list[int]:
    chain = [first]
    while chain[-1] != last:
        if towards_last[chain[-1]] < 0:
            return []
        chain.append(int(towards_last[chain[-1]]))
    return chain


def joint_papers(written: Sparse, one: int, other: int) -> Array:
    ours, _ = entries(written, one)
    theirs, _ = entries(written, other)
    return np.intersect1d(ours, theirs)
