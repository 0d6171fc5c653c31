"""Measure the methods on a corpus's own latest year, and its communities against its subjects."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from keywords.numerics.matrices import Array, Sparse, binary, incidence, top
from keywords.runtime.progress import Progress, silent
from keywords.topics.placing import membership
from keywords.vectors.features import Features
from recommender.artefact.contents import Build
from recommender.building.algorithms.pipeline import compute
from recommender.corpus.communities import form_communities
from recommender.corpus.matrices import Corpus
from recommender.corpus.methods import METHODS
from recommender.feeds.algorithms.rankings import rankings
from recommender.ranking.replay import TOP, Task, ndcg, replays

READERS = 1000
MIN_CITING_READERS = 50
ALPHAS = [step / 10 for step in range(11)]


def compare_methods(
    corpus: Corpus, features_of: Callable[[Array], Features], progress: Progress = silent
) -> dict[str, Any] | None:
    """The build under trial, learning included, is made from what the replay shows and no more."""
    citing = replays(corpus, Task.NEXT_CITATION, 1, READERS)
    found = [step for step in citing if len(step[1]) >= MIN_CITING_READERS]
    if not (found := found or replays(corpus, Task.NEXT_PAPER, 1, READERS)):
        return None
    [(replay, people)] = found
    features = features_of(replay.rows)
    build = compute(replay.shown(), features, progress)
    since = replay.year if replay.task is Task.NEXT_PAPER else None
    all_wanted = replay.wanted(people, features.term_counts)

    progress("Scoring the lists")
    scores: dict[str, list[float]] = {"default": [], "classic": [], "plain TF-IDF": []}
    both = (rankings(build, people, TOP, method, since) for method in ("default", "classic"))
    for row, (person, default, classic) in enumerate(zip(people, *both, strict=True)):
        wanted = (all_wanted[[row]].toarray()[0] > 0) & default.allowed
        plain = build.index.texts.likeness(build.corpus.written[[person]] @ build.index.terms)[0]
        lists = (default.order(TOP), classic.order(TOP), top(plain * default.allowed, TOP))
        for own, papers in zip(scores.values(), lists, strict=True):
            own += [ndcg(wanted[papers], wanted.sum())] * bool(wanted.any())
    if not scores["default"]:
        return None
    return {
        "year": replay.year,
        "wanted": replay.task.value,
        "readers": len(scores["default"]),
        "methods": [
            {"method": name, **with_interval(np.array(own))} for name, own in scores.items()
        ],
    }


def with_interval(scores: Array) -> dict[str, float]:
    """The mean, and its 95% interval by the bootstrap."""
    means = np.random.default_rng(0).choice(scores, (1000, len(scores))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    return {"mean": float(scores.mean()), "low": low, "high": high}


def sweep_alpha(build: Build, subjects: Sparse) -> list[dict[str, float]]:
    """Name each topic by its papers' commonest subject. Are its members those who wrote on that?

    `subjects` is papers by subjects. People who have no paper with a subject are left out.
    """
    topics, written, credit = build.shown.topics, build.corpus.written, build.corpus.credit
    relevant = binary(written @ subjects)
    if not (relevant.nnz and len(topics)):
        return []
    votes = (membership(topics.of_paper, len(topics)) @ subjects).toarray()
    named = [(topic, row.argmax()) for topic, row in enumerate(votes) if row.any()]
    judged = np.flatnonzero(np.diff(relevant.indptr))
    rows = []
    for alpha in ALPHAS:
        method = replace(METHODS["default"], alpha=alpha)
        members = form_communities(topics, build.profiles, build.ties, credit, method).members
        retrieved = binary(members[judged] @ incidence(named, votes.shape))
        right = float(retrieved.multiply(relevant[judged]).sum())
        precision, recall = right / max(retrieved.nnz, 1), right / relevant.nnz
        rows.append({"alpha": alpha, "precision": precision, "recall": recall})
    return rows
