"""Merge groups of phrases by their relative interconnectivity, then refine them."""

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries, incidence, reciprocal, row_sums, top


class Groups:
    """Groups that may overlap, with RI = W(edges between) / (W(Gi) + W(Gj)) for every pair.

    A group's weight W sums the edges that touch it.
    """

    def __init__(self, edges: Sparse, membership: Sparse) -> None:
        self.edges = edges
        self.strength = row_sums(edges)
        self.members = {
            group: entries(membership, group)[0] for group in range(membership.shape[0])
        }
        self.reach = (edges @ membership.T).toarray()  # from each phrase into each group
        between = membership @ self.reach
        self.weights = membership @ self.strength - between.diagonal() / 2
        self.interconnectivity = between * reciprocal(self.weights[:, None] + self.weights)
        np.fill_diagonal(self.interconnectivity, 0)
        self.best = self.interconnectivity.max(axis=1)  # each group's highest RI

    def merge(self, kept: int, absorbed: int) -> None:
        members = np.union1d(self.members[kept], self.members[absorbed])
        self.members[kept] = members
        # The groups whose best partner was one of these two.
        outdated = (self.interconnectivity[[kept, absorbed]] >= self.best).any(axis=0)
        outdated &= self.best > 0
        self.drop(absorbed)
        self.reach[:, kept] = self.edges[members].sum(axis=0)
        between = self.reach[members].sum(axis=0)
        self.weights[kept] = self.strength[members].sum() - between[kept] / 2
        row = between * reciprocal(self.weights + self.weights[kept])
        row[kept] = 0
        self.interconnectivity[kept] = row
        self.interconnectivity[:, kept] = row
        self.best = np.maximum(self.best, row)
        outdated[kept] = True
        self.best[outdated] = self.interconnectivity[outdated].max(axis=1)

    def drop(self, group: int) -> None:
        del self.members[group]
        self.weights[group] = np.inf  # which makes its RI with every other group zero
        self.interconnectivity[group] = 0
        self.interconnectivity[:, group] = 0
        self.best[group] = 0

    def partner(self, group: int) -> int:
        return int(self.interconnectivity[group].argmax())


def merge_best_pairs(groups: Groups, threshold: float) -> list[Array]:
    while groups.best.max() > threshold:
        group = int(groups.best.argmax())
        groups.merge(groups.partner(group), group)
    return list(groups.members.values())


def merge_lightest(groups: Groups, count: int) -> list[Array]:
    """Merge the lightest group into its best partner, or drop it if it has none."""
    while len(groups.members) > count:
        lightest = int(groups.weights.argmin())
        if groups.best[lightest] > 0:
            groups.merge(groups.partner(lightest), lightest)
        else:
            groups.drop(lightest)
    return list(groups.members.values())


def as_matrix(groups: list[Array], vertices: int) -> Sparse:
    pairs = [(group, vertex) for group, members in enumerate(groups) for vertex in members]
    return incidence(pairs, (len(groups), vertices))


def cohesion(edges: Sparse, members: Array) -> float:
    """Density × mean edge weight, which comes to the edges' sum over the number of pairs."""
    return float(edges[members][:, members].sum()) / max(len(members) * (len(members) - 1), 1)


def refine(edges: Sparse, groups: list[Array]) -> list[Array]:
    """Trim large groups to their best-connected phrases. Drop the small and incohesive."""
    mean_size = np.mean([len(members) for members in groups])
    mean_cohesion = np.mean([cohesion(edges, members) for members in groups])
    max_size = int(1.5 * mean_size)
    refined = []
    for members in groups:
        strengths = row_sums(edges[members][:, members])
        trimmed = members[top(strengths, max_size, above=-1)]
        if len(trimmed) >= mean_size / 2 or cohesion(edges, trimmed) >= mean_cohesion:
            refined.append(trimmed)
    return refined
