"""Turn scores into explained lists: personal, from the community, and related to a paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from keywords.batches import batched
from keywords.matrices import Array, top
from recommender.artefact import Build
from recommender.methods import METHODS
from recommender.ranking.reasons import Because, Explainer, Reason
from recommender.ranking.scoring import candidates, score
from recommender.ranking.signals import Readers

PEOPLE_AT_ONCE = 16
FAVOURED_TOPICS = 3
SPARE = 20  # papers ranked beyond those wanted, to stand in for any that have no reason


class Pick(NamedTuple):
    paper: int
    score: float
    reasons: list[Reason]


@dataclass(frozen=True)
class Ranking:
    """One person's view of all papers."""

    build: Build
    method: str
    person: int
    allowed: Array
    scores: Array
    likeness: Array

    def personal(self, count: int) -> list[Pick]:
        papers = top(np.where(self.allowed, self.scores, -np.inf), count + SPARE, above=-np.inf)
        explainer = Explainer(self.build, self.person, self.likeness, papers)
        picks = (Pick(p, float(self.scores[p]), explainer.reasons(p)) for p in papers.tolist())
        return list(islice((pick for pick in picks if pick.reasons), count))

    def from_community(self, count: int, without: list[Pick]) -> list[Pick]:
        """Papers from the other topics that the person's communities favour, a topic in turn."""
        topics = self.build.communities[self.method].topics
        scores = self.scores if METHODS[self.method].blended else topics.closeness
        allowed = self.allowed.copy()
        allowed[[pick.paper for pick in without]] = False
        shelves = []
        for reason in self.favoured_topics():
            on_topic = np.where(allowed & (topics.of_paper == reason.topic), scores, -np.inf)
            shelves.append([(p, reason) for p in top(on_topic, count, above=-np.inf).tolist()])
        chosen = dict(islice(filter(None, chain(*zip_longest(*shelves))), count))
        explainer = Explainer(self.build, self.person, self.likeness, np.array(list(chosen), int))
        return [
            Pick(paper, float(scores[paper]), [reason, *explainer.strong_reasons(paper)])
            for paper, reason in chosen.items()
        ]

    def favoured_topics(self) -> list[Reason]:
        communities = self.build.communities[self.method]
        own = communities.of_person(self.person)
        if not len(own):
            return []
        favour = communities.favour[own]
        favour = favour / np.maximum(favour.sum(axis=1, keepdims=True), 1e-9)
        favour[:, own] = 0
        return [
            Reason(Because.FAVOURED_TOPIC, topic=topic, community=own[favour[:, topic].argmax()])
            for topic in top(favour.sum(axis=0), FAVOURED_TOPICS).tolist()
        ]


def rankings(
    build: Build, people: list[int], method: str = "default", since: int | None = None
) -> Iterator[Ranking]:
    for batch in batched(people, PEOPLE_AT_ONCE):
        readers = Readers(build, batch)
        columns = (candidates(readers, since), score(readers, method), readers.own_likeness)
        yield from (Ranking(build, method, *row) for row in zip(batch, *columns, strict=True))


def related_papers(build: Build, paper: int, count: int) -> Array:
    cosines = build.terms @ build.terms[[paper]].toarray()[0] * build.corpus.recommendable
    cosines[paper] = 0
    return top(cosines, count, above=0.02)
