"""Measure the methods on a corpus's own latest year, and its communities against its subjects."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, binary, entries, incidence, top
from keywords.runtime.progress import Progress, silent
from keywords.topics.placing import membership
from keywords.vectors.features import Features
from recommender.artefact.contents import Build
from recommender.building.algorithms.pipeline import compute
from recommender.corpus.communities import form_communities
from recommender.corpus.matrices import Corpus
from recommender.corpus.methods import CLASSIC, DEFAULT, METHODS
from recommender.evaluation.algorithms.hits import Hits, count_hits
from recommender.feeds.algorithms.classic import classic_rankings
from recommender.feeds.algorithms.rankings import rankings
from recommender.ranking.authors import By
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
    by_citations = replay.task is Task.NEXT_CITATION
    since = None if by_citations else replay.year
    wanted = replay.wanted(people, features.term_counts)
    next_papers = replay.next_papers()
    teams = {person: entries(next_papers, person)[0][0] for person in people}

    progress("Scoring the lists")
    outcomes = list(outcomes_of(build, people, wanted, since, By.ANYONE))
    if not outcomes:
        return None
    # Papers that are shown with no byline are all by strangers.
    strangers = (
        list(outcomes_of(build, people, wanted, since, By.STRANGERS)) if by_citations else []
    )
    methods = []
    for name in (DEFAULT, CLASSIC, BASELINE):
        scores = [ndcg(outcome.hits[name], outcome.wanted) for outcome in outcomes]
        methods.append({"method": name, **with_interval(np.array(scores))})
    return {
        "year": replay.year,
        "wanted": replay.task.value,
        "by_citations": by_citations,
        "with_outside": bool(build.corpus.outside.any()),
        "readers": len(outcomes),
        "hits": hits_of(outcomes, teams),
        "hits_among_strangers": hits_of(strangers, teams) if strangers else None,
        "methods": methods,
    }


class Outcome(NamedTuple):
    person: int
    wanted: int  # how many papers
    hits: dict[str, Array]  # by method: whether each place of the list holds one of those


def outcomes_of(
    build: Build, people: list[int], all_wanted: Sparse, since: int | None, by: By
) -> Iterator[Outcome]:
    """For each of those who wanted a paper that could be offered to them."""
    defaults = rankings(build, people, TOP, since, by)
    classics = classic_rankings(build, people, TOP, since, by)
    for row, (person, default, classic) in enumerate(zip(people, defaults, classics, strict=True)):
        wanted = (all_wanted[[row]].toarray()[0] > 0) & default.allowed
        if wanted.any():
            lists = {
                DEFAULT: [pick.paper for pick in default.personal(TOP)],
                CLASSIC: classic.order(TOP),
                BASELINE: by_plain_tf_idf(build, person, default.allowed),
            }
            hits = {name: wanted[papers] for name, papers in lists.items()}
            yield Outcome(person, int(wanted.sum()), hits)


def hits_of(outcomes: list[Outcome], teams: dict[int, int]) -> Hits:
    """`teams` has each person's first paper of the hidden year."""
    return count_hits(
        default=np.array([outcome.hits[DEFAULT].any() for outcome in outcomes]),
        simple=np.array([outcome.hits[BASELINE].any() for outcome in outcomes]),
        teams=np.array([teams[outcome.person] for outcome in outcomes]),
    )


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
