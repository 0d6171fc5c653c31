"""A step further out: papers on the other topics that a reader's communities work on."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

import numpy as np

from keywords.numerics.matrices import Array, Sparse, top, unit_rows
from keywords.numerics.products import sum_of_rows
from keywords.topics.placing import NO_TOPIC
from keywords.topics.tree import Topics
from recommender.artefact.contents import Build
from recommender.feeds.algorithms.explaining import MAX_REASONS, Explainer
from recommender.feeds.algorithms.library_matches import nearest_papers
from recommender.feeds.algorithms.rankings import SPARE, Pick, Ranking
from recommender.feeds.algorithms.reasons import Reason, ReasonKind
from recommender.feeds.algorithms.spreading import spread
from recommender.feeds.algorithms.subject_likeness import subject_likeness
from recommender.ranking import reranking

FAVOURED_TOPICS = 3
MIN_LIKENESS = 0.3  # in subject, of a paper to the reader
COMMUNITIES = 3
# A library belongs to a topic if this share of the papers nearest to it are on that topic, and
# are truly on its subject: the nearest to a library on law are some papers or other.
STAND_INS = 20
MIN_SHARE_OF_STAND_INS = 0.25
MIN_STAND_IN_LIKENESS = 0.55


def main_topics(build: Build, papers: list[int], library: Sparse | None) -> Array:
    """The communities of a reader, from the papers that stand for them and from their library."""
    counts = papers_a_topic(build, np.array(papers, int))
    if library is not None:
        nearest = nearest_papers(build, library, ~build.corpus.bare)[:STAND_INS]
        [likeness] = subject_likeness(build.index.texts, library, nearest)
        stand_ins = papers_a_topic(build, nearest[likeness >= MIN_STAND_IN_LIKENESS])
        counts += stand_ins * (stand_ins > MIN_SHARE_OF_STAND_INS * len(nearest))
    return top(counts, COMMUNITIES)


def papers_a_topic(build: Build, papers: Array) -> Array:
    topics = build.shown.topics.of_paper[papers]
    return np.bincount(topics[topics != NO_TOPIC], minlength=len(build.shown.topics))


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

    # The classic method stays as it was printed, with no check that a paper is related.
    is_checked = ranking.communities is ranking.build.shown
    favour = ranking.communities.favour
    if is_checked:
        favour = favour * are_neighbours(ranking.communities.topics)
    reasons = favoured_topics(favour, own_topics)
    best_by_topic = []
    for reason in reasons:
        on_topic = allowed & (ranking.communities.topics.of_paper == reason.topic)
        best = top(ranking.rough, count + SPARE, above=-np.inf, among=on_topic)
        best_by_topic.append(best.tolist())
    likeness = likeness_to_reader(ranking, list(chain(*best_by_topic))) if is_checked else None
    reason_for: dict[int, Reason] = {}
    for turn in turns(best_by_topic, likeness):
        reason_for |= {paper: reasons[place] for place, paper in turn}

    chosen = list(islice(reranking.one_of_each_work(corpus.works, reason_for), count + SPARE))
    if is_checked:
        chosen = spread(ranking.build.index, chosen)
    chosen = chosen[:count]
    explainer = Explainer(ranking.build, ranking.reason_context, chosen)
    picks = []
    for paper in chosen:
        all_reasons = [reason_for[paper], *explainer.strong_reasons(paper, MAX_REASONS - 1)]
        picks.append(Pick(paper, float(ranking.rough[paper]), all_reasons))
    return picks


def are_neighbours(topics: Topics) -> Array:
    """Topics by topics: whether the column is in the nearer half of the row's others. A few people
    who write across two sciences are enough to make one favour the other."""
    if len(topics) < 2:
        return np.zeros_like(topics.likeness, bool)
    others = np.where(np.eye(len(topics), dtype=bool), np.nan, topics.likeness)
    return topics.likeness >= np.nanmedian(others, axis=1, keepdims=True)


def likeness_to_reader(ranking: Ranking, papers: list[int]) -> dict[int, float]:
    index, context = ranking.build.index, ranking.reason_context
    profile = unit_rows(sum_of_rows(index.terms, list(context.papers)))
    if context.library is not None:
        profile = profile + context.library
    [cosines] = subject_likeness(index.texts, profile, np.array(papers, int))
    return dict(zip(papers, cosines.tolist(), strict=True))


def turns(
    best_by_topic: list[list[int]], likeness: dict[int, float] | None
) -> Iterator[list[tuple[int, int]]]:
    """Each has the next paper of each topic, with that topic's place. Given their likeness to the
    reader, unrelated papers are left out, and the most alike opens its turn."""
    if likeness is not None:
        best_by_topic = [
            [paper for paper in best if likeness[paper] >= MIN_LIKENESS] for best in best_by_topic
        ]
    for papers in zip_longest(*best_by_topic):
        turn = [(place, paper) for place, paper in enumerate(papers) if paper is not None]
        yield sorted(turn, key=lambda entry: -likeness[entry[1]]) if likeness else turn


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
