"""A step further out: papers on the other topics that a reader's communities work on."""

from itertools import islice, zip_longest

import numpy as np

from keywords.numerics.matrices import Array, top
from recommender.feeds.algorithms.explaining import MAX_REASONS, Explainer
from recommender.feeds.algorithms.rankings import Pick, Ranking
from recommender.feeds.algorithms.reasons import Reason, ReasonKind
from recommender.ranking import reranking

FAVOURED_TOPICS = 3


def from_community(
    ranking: Ranking, count: int, without: list[int], own_topics: Array | None = None
) -> list[Pick]:
    """Papers from the other topics that the reader's communities favour, a topic in turn."""
    if own_topics is None:
        assert ranking.reason_context.person is not None
        own_topics = ranking.communities.of_person(ranking.reason_context.person)
    corpus = ranking.build.corpus
    allowed = ranking.allowed.copy()
    allowed[without] = False
    allowed[corpus.of_works(corpus.works[without])] = False

    reasons = favoured_topics(ranking.communities.favour, own_topics)
    best_by_topic = []
    for reason in reasons:
        on_topic = ranking.communities.topics.of_paper == reason.topic
        best = top(ranking.rough, count, above=-np.inf, among=allowed & on_topic)
        best_by_topic.append(best.tolist())
    reason_for = {}
    for turn in zip_longest(*best_by_topic):
        for paper, reason in zip(turn, reasons, strict=True):
            if paper is not None:
                reason_for[paper] = reason

    chosen = list(islice(reranking.one_of_each_work(corpus.works, reason_for), count))
    explainer = Explainer(ranking.build, ranking.reason_context, chosen)
    picks = []
    for paper in chosen:
        all_reasons = [reason_for[paper], *explainer.strong_reasons(paper, MAX_REASONS - 1)]
        picks.append(Pick(paper, float(ranking.rough[paper]), all_reasons))
    return picks


def favoured_topics(all_favour: Array, own_topics: Array) -> list[Reason]:
    """Each names the topic, and that of the reader's communities which favours it most."""
    favour = all_favour[own_topics]
    favour = favour / np.maximum(favour.sum(axis=1, keepdims=True), 1e-9)
    favour[:, own_topics] = 0
    reasons = []
    for topic in top(favour.sum(axis=0), FAVOURED_TOPICS).tolist():
        community = own_topics[favour[:, topic].argmax()]
        reasons.append(Reason(ReasonKind.FAVOURED_TOPIC, topic=topic, community=community))
    return reasons
