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
from recommender.corpus.methods import CLASSIC, DEFAULT, METHODS
from recommender.feeds.algorithms.classic import classic_rankings
from recommender.feeds.algorithms.rankings import rankings
from recommender.ranking.replay import TOP, Replay, Task, ndcg, replays

BASELINE = "plain TF-IDF"
READERS = 1000
MIN_CITING_READERS = 50
ALPHAS = [step / 10 for step in range(11)]


def compare_methods(
    corpus: Corpus, features_of: Callable[[Array], Features], progress: Progress = silent
) -> dict[str, Any] | None:
    """The build under trial, learning included, is made from what the replay shows and no more."""
    latest = latest_replay(corpus)
    if latest is None:
        return None
    replay, people = latest
    features = features_of(corpus.text_rows(replay.rows))
    build = compute(replay.shown(), features, progress)
    since = replay.year if replay.task is Task.NEXT_PAPER else None
    all_wanted = replay.wanted(people, features.term_counts)

    progress("Scoring the lists")
    scores: dict[str, list[float]] = {DEFAULT: [], CLASSIC: [], BASELINE: []}
    defaults = rankings(build, people, TOP, since)
    classics = classic_rankings(build, people, TOP, since)
    for row, (person, default, classic) in enumerate(zip(people, defaults, classics, strict=True)):
        wanted = (all_wanted[[row]].toarray()[0] > 0) & default.allowed
        if not wanted.any():
            continue
        lists = {
            DEFAULT: default.order(TOP),
            CLASSIC: classic.order(TOP),
            BASELINE: by_plain_tf_idf(build, person, default.allowed),
        }
        for name, papers in lists.items():
            scores[name].append(ndcg(wanted[papers], wanted.sum()))
    if not scores[DEFAULT]:
        return None
    return {
        "year": replay.year,
        "wanted": replay.task.value,
        "readers": len(scores[DEFAULT]),
        "methods": [
            {"method": name, **with_interval(np.array(own))} for name, own in scores.items()
        ],
    }


def latest_replay(corpus: Corpus) -> tuple[Replay, list[int]] | None:
    """By what people cited next if enough of them did, and otherwise by what they wrote next."""
    for replay, people in replays(corpus, Task.NEXT_CITATION, 1, READERS):
        if len(people) >= MIN_CITING_READERS:
            return replay, people
    found = replays(corpus, Task.NEXT_PAPER, 1, READERS)
    return found[0] if found else None


def by_plain_tf_idf(build: Build, person: int, allowed: Array) -> list[int]:
    """The papers closest to the sum of the person's own."""
    profile = build.corpus.written[[person]] @ build.index.terms
    return top(build.index.texts.likeness(profile)[0] * allowed, TOP).tolist()


def with_interval(scores: Array) -> dict[str, float]:
    """The mean, and its 95% interval by the bootstrap."""
    means = np.random.default_rng(0).choice(scores, (1000, len(scores))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    return {"mean": float(scores.mean()), "low": low, "high": high}


def sweep_alpha(build: Build, subjects: Sparse) -> list[dict[str, float]]:
    """Name each topic by its papers' commonest subject. Are its members those who wrote on that?

    `subjects` is papers by subjects. People who have no paper with a subject are left out.
    """
    topics, credit = build.shown.topics, build.corpus.credit
    relevant = binary(build.corpus.written @ subjects)
    if not (relevant.nnz and len(topics)):
        return []
    votes = (membership(topics.of_paper, len(topics)) @ subjects).toarray()
    named = [(topic, row.argmax()) for topic, row in enumerate(votes) if row.any()]
    judged = np.flatnonzero(np.diff(relevant.indptr))
    rows = []
    for alpha in ALPHAS:
        method = replace(METHODS[DEFAULT], alpha=alpha)
        members = form_communities(topics, build.profiles, build.ties, credit, method).members
        retrieved = binary(members[judged] @ incidence(named, votes.shape))
        right = float(retrieved.multiply(relevant[judged]).sum())
        precision = right / max(retrieved.nnz, 1)
        recall = right / relevant.nnz
        rows.append({"alpha": alpha, "precision": precision, "recall": recall})
    return rows
