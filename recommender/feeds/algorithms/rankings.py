"""Run the stages (gather, score, re-rank, explain) to make each kind of list."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, binary, top, unit_rows
from keywords.runtime.batches import batched
from recommender.artefact.contents import Build
from recommender.corpus.communities import mixed_profiles
from recommender.corpus.methods import METHODS
from recommender.feeds.algorithms.reasons import Explainer, Reason, ReasonContext, ReasonKind
from recommender.ranking import reranking
from recommender.ranking.scoring import (
    CONNECTED,
    SHORTLIST,
    UNCONNECTED,
    Finalists,
    Scorer,
    Shortlist,
)
from recommender.ranking.signals import Readers

PEOPLE_AT_ONCE = 32
FAVOURED_TOPICS = 3
SPARE = 30  # papers ranked beyond those wanted, for any that are dropped or put off
Adjustment = Callable[[Shortlist], Shortlist]


class Pick(NamedTuple):
    paper: int
    score: float
    reasons: list[Reason]


@dataclass(frozen=True)
class Ranking:
    """One reader's view of the papers."""

    build: Build
    method: str
    reason_context: ReasonContext
    allowed: Array
    rough: Array  # a score for every paper, which the shortlist refines
    shortlist: Shortlist  # the best first

    def order(self, count: int) -> list[int]:
        best = self.shortlist.only(slice(count + SPARE))
        if not METHODS[self.method].blended:
            return list(reranking.one_of_each_work(self.build.corpus.works, best.papers.tolist()))
        index = self.build.index
        return reranking.spread_out(index, reranking.without_copies(index, best))

    def personal(self, count: int) -> list[Pick]:
        papers = self.order(count)
        explainer = Explainer(self.build, self.reason_context, papers)
        # Scores go with places, so that they fall down the list after re-ranking too.
        scored = zip(papers, self.shortlist.scores.tolist(), strict=False)
        picks = (Pick(paper, score, explainer.reasons(paper)) for paper, score in scored)
        return list(islice((pick for pick in picks if pick.reasons), count))

    def from_community(
        self, count: int, without: list[int], own: Array | None = None
    ) -> list[Pick]:
        """Papers from the other topics that the reader's communities favour, a topic in turn."""
        communities = self.build.communities[self.method]
        if own is None:
            assert self.reason_context.person is not None
            own = communities.of_person(self.reason_context.person)
        topics = communities.topics
        scores = self.rough if METHODS[self.method].blended else topics.closeness
        works = self.build.corpus.works
        allowed = self.allowed.copy()
        allowed[without] = allowed[self.build.corpus.of_works(works[without])] = False
        shelves = []
        for reason in favoured_topics(communities.favour, own):
            best = top(scores, count, -np.inf, allowed & (topics.of_paper == reason.topic))
            shelves.append([(paper, reason) for paper in best.tolist()])
        reasons = dict(filter(None, chain(*zip_longest(*shelves))))
        chosen = {p: reasons[p] for p in islice(reranking.one_of_each_work(works, reasons), count)}
        explainer = Explainer(self.build, self.reason_context, list(chosen))
        return [
            Pick(paper, float(scores[paper]), [reason, *explainer.strong_reasons(paper)])
            for paper, reason in chosen.items()
        ]


def favoured_topics(all_favour: Array, own: Array) -> list[Reason]:
    favour = all_favour[own]
    favour = favour / np.maximum(favour.sum(axis=1, keepdims=True), 1e-9)
    favour[:, own] = 0
    return [
        Reason(ReasonKind.FAVOURED_TOPIC, topic=topic, community=own[favour[:, topic].argmax()])
        for topic in top(favour.sum(axis=0), FAVOURED_TOPICS).tolist()
    ]


def rank(
    build: Build,
    readers: Readers,
    reason_context: list[ReasonContext],
    offered: Array | bool = True,
    count: int = 0,
    adjust: Adjustment = lambda shortlist: shortlist,
) -> Iterator[Ranking]:
    """The default method. `adjust` may change each shortlist's scores before they are ordered."""
    scorer, size = Scorer(readers), max(SHORTLIST, count + SPARE)
    allowed, unconnected = scorer.allowed & offered, build.corpus.unconnected
    rough = by_text = scorer.blend(UNCONNECTED)
    connected = allowed & ~unconnected
    if connected.any():
        rough = scorer.blend(CONNECTED)
    signed = scorer.gather(CONNECTED, rough, connected, size)
    unsigned = scorer.gather(UNCONNECTED, by_text, allowed & unconnected, size)
    finalists = Finalists(scorer, signed + unsigned)
    kinds = [
        finalists.score(CONNECTED, build.rankers.connected, signed),
        finalists.score(UNCONNECTED, build.rankers.unconnected, unsigned),
    ]
    for row, (own, first, second) in enumerate(zip(reason_context, *kinds, strict=True)):
        strengths = {signal: values[row] for signal, values in scorer.z_scores.items()}
        own = replace(own, strengths=strengths, likeness=readers.own_likeness[row])
        both = adjust(Shortlist(*map(np.concatenate, zip(first, second, strict=True))))
        is_bare = unconnected[both.papers]
        shortlist = reranking.interleave(both.only(~is_bare), both.only(is_bare), by_text[row])
        yield Ranking(build, "default", own, allowed[row], rough[row], shortlist)


def rank_as_printed(
    build: Build, people: list[int], method: str, offered: Array | bool, count: int
) -> Iterator[Ranking]:
    """By the cosine with the mixed profile, among papers by members of one's communities and
    those by no one here."""
    readers, corpus = Readers.researchers(build.index, people), build.corpus
    members = binary(build.communities[method].members)
    by_fellows = (corpus.bylines @ (members @ members[people].T.toarray())).T > 0
    mixed = unit_rows(mixed_profiles(build.profiles, build.ties, METHODS[method].alpha, people))
    cosines = (build.paper_phrases @ mixed.T.toarray(order="C")).T
    cosines *= by_fellows | corpus.unconnected
    for row, allowed in enumerate(Scorer(readers).allowed & offered):
        papers = top(cosines[row] * allowed, count + SPARE)
        own = replace(
            ReasonContext.researcher(build, people[row]), likeness=readers.own_likeness[row]
        )
        yield Ranking(
            build, method, own, allowed, cosines[row], Shortlist(papers, cosines[row, papers])
        )


def rankings(
    build: Build, people: list[int], count: int, method: str = "default", since: int | None = None
) -> Iterator[Ranking]:
    """Researchers' rankings, from their public papers alone."""
    offered = build.corpus.years >= since if since else True
    for batch in batched(people, PEOPLE_AT_ONCE):
        if METHODS[method].blended:
            reason_context = [ReasonContext.researcher(build, person) for person in batch]
            yield from rank(
                build, Readers.researchers(build.index, batch), reason_context, offered, count
            )
        else:
            yield from rank_as_printed(build, batch, method, offered, count)


def related_papers(build: Build, paper: int, count: int) -> Array:
    cosines = build.index.texts.likeness(build.index.terms[paper : paper + 1])[0]
    cosines[paper] = 0
    return top(cosines, count, above=0.02, among=build.corpus.recommendable)
