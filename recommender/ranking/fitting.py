"""Fit linear weights and trees to examples, and keep whichever does best on held-out lists."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from keywords.numerics.matrices import Array
from recommender.ranking.models import Ranker, leaders, tree_features
from recommender.ranking.replay import TOP, ndcg

HELD_OUT = 0.3
BLEND_PRIOR = 0.8
PULL_TO_PRIOR = 0.02
SHARPNESS = 0.1  # q
TYPICAL_CHANCE = 0.02  # of a wanted paper; it only sets the scale of the loss against the pull
MIN_LISTS_FOR_TREES = 200
TREES = 100
TREE_SETTINGS = {
    "objective": "lambdarank",
    "lambdarank_truncation_level": 2 * TOP,
    "learning_rate": 0.05,
    "num_leaves": 8,
    "min_data_in_leaf": 200,
    "feature_fraction": 0.5,
    "max_bin": 63,
    "num_threads": 1,  # more are far slower on a machine that others share
    "force_col_wise": True,
    "verbosity": -1,
}


class Example(NamedTuple):
    """One reader in one year."""

    features: Array  # candidates by features, the blend first
    hits: Array
    wanted: int  # among all papers, shortlisted or not


def choose(seen: list[Example]) -> Ranker:
    """Learn from the earlier examples and try on the latest. The winner then learns from all."""
    cut = round(len(seen) * (1 - HELD_OUT))
    earlier, held_out = seen[:cut], seen[cut:]
    if not any(example.hits.any() for example in earlier):
        return Ranker()
    linear = Ranker(fit_weights(earlier))
    blend = Ranker(prior(len(linear.weights)))
    scores = [mean_ndcg(held_out, one) for one in (blend, linear, with_trees(linear, earlier))]

    chosen = Ranker(trial=np.array([len(held_out), *scores]))
    of_blend, of_linear, of_trees = scores
    if max(of_linear, of_trees) > of_blend:
        chosen = replace(chosen, weights=fit_weights(seen))
    if of_trees > max(of_blend, of_linear):
        chosen = with_trees(chosen, seen)
    return chosen


def mean_ndcg(held_out: list[Example], ranker: Ranker) -> float:
    all_scores = ranker.scores([example.features for example in held_out])
    values = [
        ndcg(example.hits[np.argsort(-scores)], example.wanted)
        for example, scores in zip(held_out, all_scores, strict=True)
    ]
    return float(np.mean(values))


def prior(features: int) -> Array:
    """The weights of the blend alone, which is the first feature."""
    weights = np.zeros(features, np.float32)
    weights[0] = BLEND_PRIOR
    return weights


def fit_weights(seen: list[Example]) -> Array:
    """Minimise a listwise ranking loss, −p^q / q, for each wanted paper's chance p in a softmax
    over its shortlist. Unlike −log p, it gives up on papers that could never reach the top."""
    useful = [example for example in seen if example.hits.any()]
    features = np.vstack([example.features for example in useful])
    targets = np.concatenate([example.hits / example.hits.sum() for example in useful])
    sizes = np.array([len(example.hits) for example in useful])
    offsets = np.cumsum(sizes) - sizes
    start = prior(features.shape[1])
    scale = len(useful) * TYPICAL_CHANCE**SHARPNESS

    def by_reader(values: Array, reduce: np.ufunc = np.add) -> Array:
        return np.repeat(reduce.reduceat(values, offsets), sizes)

    def loss(weights: Array) -> tuple[float, Array]:
        scores = features @ weights.astype(np.float32)
        chances = np.exp(scores - by_reader(scores, np.maximum))
        chances /= by_reader(chances)
        gains = targets * (chances + 1e-12) ** SHARPNESS
        gradient = (chances * by_reader(gains) - gains).astype(np.float32) @ features / scale
        drift = weights - start
        value = -gains.sum() / SHARPNESS / scale + PULL_TO_PRIOR * drift @ drift
        return value, gradient + 2 * PULL_TO_PRIOR * drift

    result = minimize(
        loss, start.astype(float), jac=True, method="L-BFGS-B", options={"maxiter": 60}
    )
    return result.x.astype(np.float32)


def with_trees(linear: Ranker, seen: list[Example]) -> Ranker:
    """Boost trees by LambdaRank, starting from the linear scores of each list's leaders."""
    rows, hits, starts = [], [], []
    for example in seen:
        scores = example.features @ linear.weights
        places = leaders(scores)
        if example.hits[places].any():
            rows.append(tree_features(example.features, scores, places))
            hits.append(example.hits[places])
            starts.append(scores[places])
    if len(rows) < MIN_LISTS_FOR_TREES:
        return linear
    try:
        import lightgbm
    except OSError:  # it needs the system's OpenMP library, which a Mac may lack
        return linear
    lists = lightgbm.Dataset(
        np.vstack(rows),
        label=np.concatenate(hits),
        group=[len(own) for own in hits],
        init_score=np.concatenate(starts),
    )
    return replace(linear, trees=[lightgbm.train(TREE_SETTINGS, lists, TREES).model_to_string()])
