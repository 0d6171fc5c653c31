"""Run the default method's stages (gather, score, re-rank, explain) to make each kind of list."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from keywords.numerics.matrices import Array
from keywords.runtime.batches import batched
from recommender.artefact.contents import Build
from recommender.corpus.communities import Communities
from recommender.feeds.algorithms.explaining import Explainer
from recommender.feeds.algorithms.reasons import Reason, ReasonContext
from recommender.ranking import reranking
from recommender.ranking.authors import By
from recommender.ranking.readers import Readers
from recommender.ranking.scoring import (
    CONNECTED,
    SHORTLIST,
    UNCONNECTED,
    Finalists,
    Scorer,
    Shortlist,
)

PEOPLE_AT_ONCE = 16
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
    communities: Communities
    reason_context: ReasonContext
    allowed: Array
    rough: Array  # a score for every paper, by which a topic's papers are chosen
    shortlist: Shortlist  # the best first

    def candidates(self, count: int) -> Shortlist:
        return reranking.without_copies(self.build.index, self.shortlist.only(slice(count + SPARE)))

    def in_order(self, candidates: Shortlist, can_show: Callable[[int], bool]) -> Iterator[int]:
        return reranking.spread_out(self.build.index, candidates, can_show)

    def order(self, count: int) -> list[int]:
        """With no regard to whether each paper has a reason."""
        return list(islice(self.in_order(self.candidates(count), lambda paper: True), count))

    def personal(self, count: int) -> list[Pick]:
        candidates = self.candidates(count)
        explainer = Explainer(self.build, self.reason_context, candidates.papers.tolist())
        reasons = cache(explainer.reasons)
        papers = islice(self.in_order(candidates, lambda paper: bool(reasons(paper))), count)
        # Scores go with places, so that they fall down the list after re-ranking too.
        scored = zip(papers, self.shortlist.scores.tolist(), strict=False)
        return [Pick(paper, score, reasons(paper)) for paper, score in scored]


def rank(
    build: Build,
    readers: Readers,
    contexts: list[ReasonContext],
    offered: Array | bool = True,
    count: int = 0,
    adjust: Adjustment = lambda shortlist: shortlist,
    by: By = By.ANYONE,
) -> Iterator[Ranking]:
    """One for each reader. `adjust` may change each shortlist's scores before they are ordered."""
    scorer = Scorer(readers)
    size = max(SHORTLIST, count + SPARE)
    is_unconnected = build.corpus.unconnected
    allowed = scorer.allowed & offered & readers.papers_by(by)
    allowed_connected = allowed & ~is_unconnected
    by_text = scorer.blend(UNCONNECTED)
    rough = scorer.blend(CONNECTED) if allowed_connected.any() else by_text

    connected = scorer.gather(CONNECTED, rough, allowed_connected, size)
    unconnected = scorer.gather(UNCONNECTED, by_text, allowed & is_unconnected, size)
    finalists = Finalists(scorer, connected + unconnected)
    scored = zip(
        finalists.score(CONNECTED, build.rankers.for_connected(by), connected),
        finalists.score(UNCONNECTED, build.rankers.unconnected, unconnected),
        strict=True,
    )
    for row, (context, (first, second)) in enumerate(zip(contexts, scored, strict=True)):
        context = replace(context, likeness=readers.own_likeness[row])
        both = adjust(first.joined(second))
        is_text_alone = is_unconnected[both.papers]
        shortlist = reranking.interleave(
            both.only(~is_text_alone), both.only(is_text_alone), scorer.for_all_papers(by_text[row])
        )
        own_rough = scorer.for_all_papers(rough[row])
        yield Ranking(build, build.shown, context, allowed[row], own_rough, shortlist)


def rankings(
    build: Build, people: list[int], count: int, since: int | None = None, by: By = By.ANYONE
) -> Iterator[Ranking]:
    """Researchers' rankings, from their public papers alone."""
    offered = published_since(build, since)
    for batch in batched(people, PEOPLE_AT_ONCE):
        contexts = [ReasonContext.researcher(build, person) for person in batch]
        yield from rank(
            build, Readers.researchers(build.index, batch), contexts, offered, count, by=by
        )


def published_since(build: Build, year: int | None) -> Array | bool:
    return build.corpus.years >= year if year else True
