"""Fit linear weights and trees to examples, and keep whichever does best on held-out lists."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from keywords.numerics.matrices import Array
from recommender.ranking.models import Ranker, leaders, tree_features
from recommender.ranking.replay import TOP, ndcg

HELD_OUT = 0.3
CLEAR_LEAD = 3  # standard errors. Co-authors want the same papers, so lists count for less
BLEND_PRIOR = 0.3
PULL_TO_PRIOR = 40  # over the number of lists: few lists are easily fitted too well
LEAST_PULL = 0.02
FADING = 2  # the earliest list weighs exp(−FADING) of the latest
SHARPNESS = 0.1  # q
TYPICAL_CHANCE = 0.02  # of a wanted paper; it only sets the scale of the loss against the pull
MIN_LISTS_FOR_TREES = 200
TREES = 100
TREE_SETTINGS = {
    "objective": "lambdarank",
    "lambdarank_truncation_level": 2 * TOP,
    "learning_rate": 0.03,
    "extra_trees": True,
    "lambda_l2": 50,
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
    of_blend, of_linear = ndcgs(held_out, blend), ndcgs(held_out, linear)
    of_trees = ndcgs(held_out, with_trees(linear, earlier))
    means = [scores.mean() for scores in (of_blend, of_linear, of_trees)]

    chosen = Ranker(trial=np.array([len(held_out), *means]))
    # Trees can learn a small repository's favourites by heart, so a slight lead does not last.
    if is_clearly_better(of_trees, of_linear) and of_trees.mean() > of_blend.mean():
        return with_trees(replace(chosen, weights=fit_weights(seen)), seen)
    if of_linear.mean() > of_blend.mean():
        return replace(chosen, weights=fit_weights(seen))
    return chosen


def ndcgs(held_out: list[Example], ranker: Ranker) -> Array:
    all_scores = ranker.scores([example.features for example in held_out])
    scored = zip(held_out, all_scores, strict=True)
    return np.array([ndcg(one.hits[np.argsort(-scores)], one.wanted) for one, scores in scored])


def is_clearly_better(these: Array, those: Array) -> bool:
    gains = these - those
    return bool(gains.mean() > CLEAR_LEAD * gains.std() / np.sqrt(len(gains)))


def prior(features: int) -> Array:
    """The weights of the blend alone, which is the first feature."""
    weights = np.zeros(features, np.float32)
    weights[0] = BLEND_PRIOR
    return weights


def fit_weights(seen: list[Example]) -> Array:
    """Minimise a listwise ranking loss, −p^q / q, for each wanted paper's chance p in a softmax
    over its shortlist. Unlike −log p, it slowly gives up on papers that are far from the top."""
    useful = [example for example in seen if example.hits.any()]
    features = np.vstack([example.features for example in useful])
    fading = np.exp(np.linspace(-FADING, 0, len(useful)))
    hits = (example.hits / np.sqrt(example.hits.sum()) for example in useful)
    targets = np.concatenate([own * weight for own, weight in zip(hits, fading, strict=True)])
    targets = (targets / targets.sum()).astype(np.float32)
    sizes = np.array([len(example.hits) for example in useful])
    offsets = np.cumsum(sizes) - sizes
    start = prior(features.shape[1])
    scale = TYPICAL_CHANCE**SHARPNESS
    pull = max(PULL_TO_PRIOR / len(useful), LEAST_PULL)

    def by_reader(values: Array, reduce: np.ufunc = np.add) -> Array:
        return np.repeat(reduce.reduceat(values, offsets), sizes)

    def loss(weights: Array) -> tuple[float, Array]:
        scores = features @ weights.astype(np.float32)
        chances = np.exp(scores - by_reader(scores, np.maximum))
        chances /= by_reader(chances)
        gains = targets * (chances + 1e-12) ** SHARPNESS
        gradient = (chances * by_reader(gains) - gains).astype(np.float32) @ features / scale
        drift = weights - start
        value = -gains.sum(dtype=float) / SHARPNESS / scale + pull * drift @ drift
        return value, gradient + 2 * pull * drift

    result = minimize(
        loss, start.astype(float), jac=True, method="L-BFGS-B", options={"maxiter": 30}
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
