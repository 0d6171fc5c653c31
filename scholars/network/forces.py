"""Lay out a whole network in time that grows with its size.

People repel as charges do in a plane, and springs draw them to their co-authors, their team, their
group and the middle of the map. Such charges settle at an even density, of the springs' summed
stiffness over π. So nothing collapses or drifts away, and gaps open between teams and groups.
"""

import numpy as np
from scipy import fft, sparse
from scipy.spatial import KDTree

from keywords.numerics.matrices import Array, Sparse, reciprocal, row_sums, scale_rows
from scholars.network.groups import find_teams, one_hot, within

# Stiffness. The middle pulls less from the sides, which makes the map as wide as a slide.
TO_MIDDLE = np.array([0.28, 0.42], np.float32)
TO_GROUP = 0.2
TO_TEAM = 0.2
TO_CO_AUTHORS = 0.9
# Ties that leave a group mostly move the whole of it, or its people would blur into the next.
TO_OTHER_GROUPS = 0.02
BETWEEN_GROUPS = 0.15
STAGES = ((8.0, 70), (4.0, 60), (2.0, 50))  # the width of a cell of the grid, and the steps on it
FEWEST_CELLS = 48
STEP = 0.45
MOMENTUM = 0.7
ELBOW_ROOM = 1.1
NEIGHBOURS_FELT = 6


def lay_out(weights: Sparse, groups: Array) -> Array:
    """A point for each person, about one unit from the next."""
    teams = find_teams(weights, groups)
    inside = within(weights, groups)
    near = springs(inside, inside)
    far = springs(weights - inside, weights)
    of_group, of_team = averager(groups), averager(teams)

    points = first_guess(weights, groups, teams).astype(np.float32)
    speed = np.zeros_like(points)
    radius = np.sqrt(len(points) / TO_MIDDLE.mean())
    for width, steps in STAGES:
        grid = ChargeGrid(1.5 * radius + 2, min(width, 3 * radius / FEWEST_CELLS))
        for _ in range(steps):
            force = grid.repulsion(points) - TO_MIDDLE * points
            force += TO_GROUP * ((of_group @ points)[groups] - points)
            force += TO_TEAM * ((of_team @ points)[teams] - points)
            abroad = far @ points
            force += TO_CO_AUTHORS * (near @ points) + TO_OTHER_GROUPS * abroad
            force += BETWEEN_GROUPS * (of_group @ abroad)[groups]
            speed = MOMENTUM * speed + STEP * force
            points += speed
    return make_room(points, np.arange(len(points)))


def springs(ties: Sparse, among: Sparse) -> Sparse:
    """Takes points to the pull of these ties, each as a share of a person's total in `among`."""
    shares = scale_rows(ties, reciprocal(row_sums(among)))
    return shares - sparse.diags_array(row_sums(shares))


def averager(labels: Array) -> Sparse:
    """Takes points to the middle of those with each label."""
    members = one_hot(labels).T.tocsr()
    return scale_rows(members, reciprocal(row_sums(members)))


def first_guess(weights: Sparse, groups: Array, teams: Array) -> Array:
    """Groups that write together side by side, each a cloud of its teams."""
    rng = np.random.default_rng(0)
    members = one_hot(groups)
    sizes = np.bincount(groups)
    closeness = (members.T @ weights @ members).toarray() / np.outer(sizes, sizes)
    np.fill_diagonal(closeness, 0)
    closeness += closeness.mean() / 10 + 1e-12
    scale = 1 / np.sqrt(closeness.sum(axis=1))
    # A spectral layout: the second and third largest eigenvectors, as the largest says nothing.
    _, eigenvectors = np.linalg.eigh(closeness * np.outer(scale, scale))
    axes = eigenvectors[:, -2:-4:-1] * scale[:, None]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
    # Ranks, because a few remote groups would otherwise squeeze all the others together.
    ranks = (axes.argsort(axis=0).argsort(axis=0) + 0.5) / len(sizes) - 0.5
    middles = ranks * np.sqrt(len(groups)) / TO_MIDDLE
    clouds = rng.normal(size=(teams.max() + 1, 2))[teams] * np.sqrt(sizes[groups, None]) / 4
    return middles[groups] + clouds + rng.normal(size=(len(groups), 2))


class ChargeGrid:
    """Sums the repulsion of all on all as a convolution on a grid."""

    def __init__(self, reach: float, width: float) -> None:
        self.cells = fft.next_fast_len(int(2 * reach / width) + 2, real=True)
        self.width = width
        # Twice the grid, so that the convolution does not wrap round.
        offsets = fft.fftfreq(2 * self.cells, 1 / (2 * self.cells)) * width
        potential = np.log(offsets[:, None] ** 2 + offsets**2 + width**2 / 4) / 2
        self.kernel = fft.rfft2(potential.astype(np.float32))

    def repulsion(self, points: Array) -> Array:
        cells = self.cells
        shares = self.shares(points)
        charge = (shares.T @ np.ones(len(points), np.float32)).reshape(cells, cells)
        spectrum = fft.rfft2(charge, (2 * cells, 2 * cells)) * self.kernel
        slopes = np.gradient(fft.irfft2(spectrum)[:cells, :cells], self.width)
        return shares @ np.column_stack([slope.ravel() for slope in slopes])

    def shares(self, points: Array) -> Sparse:
        """Points by cells: each point divided among the four cells round it."""
        cells = self.cells
        place = np.clip(points / self.width + cells / 2, 0, cells - 1.01)
        corner = np.floor(place)
        x, y = (place - corner).T
        parts = np.column_stack([(1 - x) * (1 - y), (1 - x) * y, x * (1 - y), x * y])
        first = corner[:, 0].astype(np.int32) * cells + corner[:, 1].astype(np.int32)
        columns = first[:, None] + np.array([0, 1, cells, cells + 1], np.int32)
        starts = np.arange(0, parts.size + 1, 4, dtype=np.int32)
        return sparse.csr_array((parts.ravel(), columns.ravel(), starts), (len(points), cells**2))


def make_room(points: Array, moving: Array, rounds: int = 10) -> Array:
    """Nudge the moving points away from any that stand too close."""
    rng = np.random.default_rng(0)
    points = points.astype(np.float32)
    points[moving] += rng.normal(0, ELBOW_ROOM / 8, (len(moving), 2))
    distances, _ = KDTree(points[moving]).query(points, distance_upper_bound=6 * ELBOW_ROOM)
    nearby = distances < np.inf
    for _ in range(rounds):
        others = points[nearby]
        tree = KDTree(others, balanced_tree=False)
        gaps, near = tree.query(
            points[moving], NEIGHBOURS_FELT + 1, distance_upper_bound=ELBOW_ROOM
        )
        away = points[moving, None] - others[np.minimum(near, len(others) - 1)]
        overlap = np.maximum(ELBOW_ROOM * reciprocal(gaps) - 1, 0)
        points[moving] += (away * overlap[..., None]).sum(axis=1) / 2
    return points
