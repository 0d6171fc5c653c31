"""Learn each ranker's weights from replayed years, and keep them only if they beat the blend."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from keywords.numerics.matrices import Array, Sparse
from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress, silent
from keywords.vectors.space import Space
from recommender.corpus.matrices import Corpus
from recommender.ranking.index import index_of
from recommender.ranking.replay import Replay, Task, ndcg, replays
from recommender.ranking.scoring import (
    CONNECTED,
    SHORTLIST,
    UNCONNECTED,
    Finalists,
    Ranker,
    Rankers,
    Scorer,
)
from recommender.ranking.signals import Readers

# With fewer papers, or fewer readers over all years, a trial cannot tell a gain from luck.
MIN_PAPERS = 400
MIN_READERS = 300
READERS_A_YEAR = 500
READERS_AT_ONCE = 32
PAPERS_REPLAYED = 100_000  # summed over the years, which bounds the time that learning takes
YEARS = (2, 8)
HELD_OUT = 0.3
BLEND_PRIOR = 0.8
PULL_TO_PRIOR = 0.02
SHARPNESS = 0.4  # q
TYPICAL_CHANCE = 0.02  # of a wanted paper; it only sets the scale of the loss against the pull


class Example(NamedTuple):
    """One reader in one year."""

    features: Array  # candidates by features, the blend first
    hits: Array
    wanted: int  # among all papers, shortlisted or not


def learn_rankers(corpus: Corpus, counts: Sparse, progress: Progress = silent) -> Rankers:
    if len(corpus.papers) < MIN_PAPERS:
        return Rankers(Ranker.blend_alone(), Ranker.blend_alone())
    years = int(np.clip(PAPERS_REPLAYED // len(corpus.papers), *YEARS))

    def plan(task: Task) -> list[tuple[Replay, list[int]]]:
        found = replays(corpus, task, years, READERS_A_YEAR)
        return found if sum(len(people) for _, people in found) >= MIN_READERS else []

    for_connected = plan(Task.NEXT_CITATION) or plan(Task.NEXT_READING)
    for_unconnected = plan(Task.NEXT_PAPER) if corpus.unconnected.any() else []
    total = len(for_connected) + len(for_unconnected)
    spaces: dict[int, Space] = {}  # by year, for both rankers

    def learn(steps: list[tuple[Replay, list[int]]], done_before: int) -> Ranker:
        seen: list[Example] = []
        for done, (replay, people) in enumerate(steps, done_before):
            progress("Learning to rank", done, total)
            if replay.year not in spaces:
                spaces[replay.year] = Space.fitted_on(counts[replay.past])
            seen += examples(replay, people, counts, spaces[replay.year])
        return choose(seen)

    return Rankers(
        connected=learn(for_connected, done_before=0),
        unconnected=learn(for_unconnected, done_before=len(for_connected)),
    )


def examples(replay: Replay, people: list[int], counts: Sparse, space: Space) -> Iterator[Example]:
    index = index_of(replay.shown(), counts[replay.rows], space)
    kind = UNCONNECTED if replay.task is Task.NEXT_PAPER else CONNECTED
    is_of_kind = index.corpus.unconnected if kind is UNCONNECTED else ~index.corpus.unconnected
    offered = replay.offered() & is_of_kind
    all_wanted = replay.wanted(people, counts)
    for rows in batched(range(len(people)), READERS_AT_ONCE):
        scorer = Scorer(Readers.researchers(index, [people[row] for row in rows]))
        allowed = scorer.allowed & offered
        shortlists = scorer.gather(kind, scorer.blend(kind), allowed, SHORTLIST)
        wanted = (all_wanted[rows].toarray() > 0) & allowed
        features = Finalists(scorer, shortlists).features(kind, shortlists)
        for own, shortlist, values in zip(wanted, shortlists, features, strict=True):
            if own.any():
                yield Example(values, own[shortlist.papers], int(own.sum()))


def choose(seen: list[Example]) -> Ranker:
    """Learn from the earlier examples and try on the latest. If that wins, learn from all."""
    cut = round(len(seen) * (1 - HELD_OUT))
    if not any(example.hits.any() for example in seen[:cut]):
        return Ranker.blend_alone()
    learned = fit(seen[:cut])
    blend_score = mean_ndcg(seen[cut:], prior(len(learned)))
    learned_score = mean_ndcg(seen[cut:], learned)
    weights = fit(seen) if learned_score > blend_score else Ranker.blend_alone().weights
    return Ranker(weights, np.array([len(seen) - cut, blend_score, learned_score]))


def mean_ndcg(held_out: list[Example], weights: Array) -> float:
    scores = []
    for example in held_out:
        best_first = np.argsort(-(example.features @ weights))
        scores.append(ndcg(example.hits[best_first], example.wanted))
    return float(np.mean(scores))


def prior(features: int) -> Array:
    """The weights of the blend alone, which is the first feature."""
    weights = np.zeros(features, np.float32)
    weights[0] = BLEND_PRIOR
    return weights


def fit(seen: list[Example]) -> Array:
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
