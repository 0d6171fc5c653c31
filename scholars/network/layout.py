"""Where everyone stands on the map. From one build to the next, people keep their place."""

from dataclasses import dataclass, field

import numpy as np
from scipy.sparse.csgraph import connected_components

from keywords.numerics.matrices import Array, Sparse, row_sums, scale_columns
from scholars.network.forces import lay_out, make_room
from scholars.network.groups import balanced, find_groups

OFF_THE_MAP = -1
SCATTER = 1.5  # how far a newcomer lands from the person whom they join


@dataclass(frozen=True)
class Layout:
    points: Array = field(default_factory=lambda: np.zeros((0, 2), np.float32))
    groups: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # or OFF_THE_MAP
    # Whether a place dates from the last whole layout.
    original: Array = field(default_factory=lambda: np.zeros(0, bool))

    @classmethod
    def blank(cls, people: int) -> "Layout":
        groups = np.full(people, OFF_THE_MAP, np.int32)
        return cls(np.zeros((people, 2), np.float32), groups, np.zeros(people, bool))

    def only(self, rows: Array) -> "Layout":
        return Layout(self.points[rows], self.groups[rows], self.original[rows])

    def moved_to(self, rows: Array, people: int) -> "Layout":
        """These places at the given rows of a longer list, whose others are off the map."""
        layout = Layout.blank(people)
        layout.points[rows] = self.points
        layout.groups[rows] = self.groups
        layout.original[rows] = self.original
        return layout


def place_everyone(ties: Sparse, subjects: Array, before: Layout) -> Layout:
    """`subjects` numbers what each works on, and is negative where unknown.

    Only newcomers are placed, until they outnumber the people of the last whole layout.
    """
    if not len(subjects):
        return before
    weights = balanced(ties)
    if before.original.mean() >= 0.5:
        return with_newcomers(before, weights, subjects)
    groups = find_groups(weights, subjects)
    return Layout(lay_out(weights, groups), groups, np.ones(len(groups), bool))


def with_newcomers(before: Layout, weights: Sparse, subjects: Array) -> Layout:
    """Each stands by their closest co-author on the map, or else by someone on their subject."""
    points, groups = before.points.copy(), before.groups.copy()
    newcomers = np.flatnonzero(groups == OFF_THE_MAP)
    if not len(newcomers):
        return before
    rng = np.random.default_rng(0)
    waiting = newcomers
    while len(waiting):
        known = scale_columns(weights[waiting], groups != OFF_THE_MAP)
        if known.nnz:
            joining = row_sums(known) > 0
            guests = waiting[joining]
            hosts = known.argmax(axis=1)[joining]
        else:
            # None has a co-author on the map, so each component follows its first member's subject.
            _, component = connected_components(weights[waiting][:, waiting], directed=False)
            _, firsts = np.unique(component, return_index=True)
            guests = waiting
            hosts = peers(waiting[firsts], subjects, groups, rng)[component]
        points[guests] = points[hosts] + rng.normal(0, SCATTER, (len(guests), 2))
        groups[guests] = groups[hosts]
        waiting = np.flatnonzero(groups == OFF_THE_MAP)
    return Layout(make_room(points, newcomers), groups, before.original)


def peers(people: Array, subjects: Array, groups: Array, rng: np.random.Generator) -> Array:
    """For each, someone on the map who shares their subject, or failing that anyone on it."""
    placed = groups != OFF_THE_MAP
    found = np.zeros(len(people), int)
    for subject in np.unique(subjects[people]):
        alike = placed & (subjects == subject)
        choices = np.flatnonzero(alike if alike.any() else placed)
        asking = subjects[people] == subject
        found[asking] = rng.choice(choices, asking.sum())
    return found
