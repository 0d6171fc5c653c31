"""For how many researchers a list held something wanted, and whether one method's lead is real."""

from typing import TypedDict

import numpy as np

from keywords.numerics.matrices import Array

SHUFFLES = 5000


class Hits(TypedDict):
    readers: int
    default: int  # readers with a hit in Collegia's list
    simple: int  # and in the simple method's
    p: float


def count_hits(default: Array, simple: Array, teams: Array) -> Hits:
    """Each argument has a value for each reader: whether each list had a hit, and their team."""
    return Hits(
        readers=len(teams),
        default=int(default.sum()),
        simple=int(simple.sum()),
        p=chance_of_lead(default.astype(int) - simple, teams),
    )


def chance_of_lead(differences: Array, teams: Array) -> float:
    """A two-sided paired permutation test. Those who wrote a paper together cited the same works,
    so a whole team's results change sides at once.

    >>> wins = np.ones(12)
    >>> chance_of_lead(wins, teams=np.arange(12)) < 0.01, chance_of_lead(wins, teams=np.zeros(12))
    (True, 1.0)
    """
    _, places = np.unique(teams, return_inverse=True)
    leads = np.bincount(places, differences)
    signs = np.random.default_rng(0).choice([-1, 1], (SHUFFLES, len(leads)))
    as_large = np.count_nonzero(np.abs(signs @ leads) >= abs(leads.sum()))
    return float((as_large + 1) / (SHUFFLES + 1))
