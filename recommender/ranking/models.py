"""What a build has learned: linear weights, and perhaps trees that improve on their best."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from keywords.numerics.matrices import Array, top
from recommender.ranking.authors import By

TREES_SEE = 100  # of each shortlist, the best by the linear weights
CHOICES = ("blend", "linear", "trees")


@dataclass(frozen=True)
class Ranker:
    weights: Array = field(default_factory=lambda: np.zeros(0, np.float32))  # none for the blend
    trees: Sequence[str] = ()  # LightGBM's model as text, if there is one
    # The lists that were held out, and then the nDCG@10 on them of each of CHOICES.
    trial: Array = field(default_factory=lambda: np.zeros(1 + len(CHOICES)))

    @property
    def is_learned(self) -> bool:
        return bool(len(self.weights))

    def scores(self, lists: list[Array]) -> list[Array]:
        """Each list is candidates by features."""
        scores = [features @ self.weights for features in lists]
        if not self.trees:
            return scores
        places = [leaders(own) for own in scores]
        seen = [tree_features(*parts) for parts in zip(lists, scores, places, strict=True)]
        gains = booster(self.trees[0]).predict(np.vstack(seen), num_threads=1)
        cuts = np.cumsum([len(at) for at in places])[:-1]
        for own, at, gain in zip(scores, places, np.split(gains, cuts), strict=True):
            if len(at):
                floor = own[at].min()
                own[at] += gain
                own[at] += max(floor - own[at].min(), 0)  # they stay above those not seen
        return scores

    def summary(self) -> dict[str, Any]:
        held_out, *scores = self.trial.round(4).tolist()
        used = CHOICES[self.is_learned + bool(self.trees)]
        return {"used": used, "held_out": int(held_out), **dict(zip(CHOICES, scores, strict=True))}


@dataclass(frozen=True)
class Rankers:
    connected: Ranker = field(default_factory=Ranker)
    discovery: Ranker = field(default_factory=Ranker)  # learned with co-authors' papers left out
    unconnected: Ranker = field(default_factory=Ranker)

    def for_connected(self, by: By) -> Ranker:
        return self.discovery if by is By.STRANGERS else self.connected


def leaders(linear_scores: Array) -> Array:
    return top(linear_scores, TREES_SEE, above=-np.inf)


def tree_features(features: Array, linear_scores: Array, places: Array) -> Array:
    """The features of the leaders, and how far each is behind the best."""
    behind = linear_scores[places] - linear_scores.max(initial=-np.inf)
    return np.column_stack([features[places], behind])


@lru_cache(maxsize=4)
def booster(model: str) -> Any:
    import lightgbm  # it takes a second to import

    return lightgbm.Booster(model_str=model)
