"""Choose the few reasons that best persuade one reader of a paper."""

from collections.abc import Iterable
from functools import cached_property
from math import log2

import numpy as np

from keywords.numerics.matrices import entries, top
from recommender.artefact.contents import Build
from recommender.feeds.algorithms.network_reasons import Connections, columns_of
from recommender.feeds.algorithms.reasons import Reason, ReasonContext, ReasonKind
from recommender.feeds.algorithms.text_reasons import SharedPhrases, SharedWords, co_authors_phrases

MAX_REASONS = 3
CO_AUTHORS_PAPERS = 300
TRIED_CITERS = 10  # of one paper, in search of one that is tied to the reader

# How much each kind persuades. A reason gains a point each time that its number doubles.
FORCE = {
    ReasonKind.CITES_SEVERAL_OWN: 12,
    ReasonKind.CITES_OWN: 12,
    ReasonKind.CLOSE_TO_SAVED: 11,
    ReasonKind.CO_AUTHOR_WROTE: 10,
    ReasonKind.CO_AUTHOR_WROTE_ELSEWHERE: 10,
    ReasonKind.CLOSE_TO_CHOSEN: 9,
    ReasonKind.CITES_SAVED: 8,
    ReasonKind.CITED_BY_SAVED: 8,
    ReasonKind.CITED_BY_ADVISED: 7,
    ReasonKind.CLOSE_TO_OWN: 6.5,
    ReasonKind.CLOSE_TO_ADVISED: 6.5,
    ReasonKind.CLOSE_TO_OPENED: 6.5,
    ReasonKind.CO_AUTHOR_CITED: 6,
    ReasonKind.COLLEAGUES_AND_CO_AUTHOR_CITED: 5.5,
    ReasonKind.SHARED_PHRASES: 5.5,
    ReasonKind.CHOSEN_PHRASES: 5.5,
    ReasonKind.LIBRARY_PHRASES: 5.5,
    ReasonKind.CITED_AUTHOR: 5,
    ReasonKind.BUILDS_ON: 4.5,
    ReasonKind.CITED_BY_SIMILAR: 4,
    ReasonKind.COLLEAGUES_CITED: 3,
    ReasonKind.LIKE_LIBRARY: 3,
}
MAX_GAIN = 3


def force(reason: Reason) -> float:
    number = max(reason.number, len(reason.phrases), 1)
    return FORCE.get(reason.kind, 0) + min(log2(number), MAX_GAIN)


class Explainer:
    """Finds the reasons for some papers, for one reader."""

    def __init__(self, build: Build, context: ReasonContext, papers: list[int]) -> None:
        self.build = build
        self.context = context
        self.connections = Connections(build, context)
        self.phrases = SharedPhrases(build, context)
        self.citers = {
            paper: self.connections.closest_citers(paper, TRIED_CITERS) for paper in papers
        }
        closest_citers = [citers[0] for citers in self.citers.values() if citers]
        self.words = SharedWords(build, context, list({*papers, *closest_citers}))

    def reasons(self, paper: int) -> list[Reason]:
        """The most persuasive first. There are none if nothing true speaks for the paper."""
        found = self.strong_reasons(paper)
        if any(reason.kind is not ReasonKind.COLLEAGUES_CITED for reason in found):
            return found
        # That others cite it says nothing of why it is offered to this reader.
        tie = self.slight_tie(paper)
        if tie:
            return [*found, tie]
        if not self.context.papers:
            return []  # a library that it does not match is no ground for offering it
        if not found and self.citers[paper]:
            return [Reason(ReasonKind.CITED_BY, paper=self.citers[paper][0])]
        return found

    def strong_reasons(self, paper: int, count: int = MAX_REASONS) -> list[Reason]:
        """One is about its subject, if any is: the others do not say what it is good for."""
        shared = self.phrases.among(*entries(self.build.paper_phrases, paper))
        on_subject = best_first([self.words.closeness(paper), shared])
        nearest, _ = self.words.nearest_to(paper)
        builds_on = self.connections.builds_on(paper)
        others = [
            self.connections.cites_theirs(paper, nearest),
            self.connections.by_author(paper),
            self.connections.cited_by_colleagues(paper),
            builds_on if builds_on and builds_on.number > 1 else None,
            self.cited_by_near_paper(paper),
        ]
        rest = best_first([*on_subject[1:], *others])
        return best_first([*on_subject[:1], *rest][:count])

    def cited_by_near_paper(self, paper: int) -> Reason | None:
        for citer in self.citers[paper][:1]:
            if citer in self.context.papers:
                theirs = self.connections.cited_by_theirs(citer)
                return theirs or Reason(ReasonKind.CITED_BY_SIMILAR, paper=citer)
            if self.words.closeness(citer):
                return Reason(ReasonKind.CITED_BY_SIMILAR, paper=citer)
        return None

    def slight_tie(self, paper: int) -> Reason | None:
        connections = self.connections
        co_authors = sorted(connections.co_authors, key=connections.co_authors.__getitem__)[::-1]
        return (
            connections.by_second_degree(paper)
            or next(filter(None, map(connections.through_citer, self.citers[paper])), None)
            or connections.builds_on(paper)
            or self.words.slight_likeness(paper)
            or co_authors_phrases(self.build, paper, co_authors)
            or self.like_co_authors_work(paper)
        )

    def like_co_authors_work(self, paper: int) -> Reason | None:
        other, likeness = self.co_authors_words.nearest_to(paper)
        if not likeness.is_worth_mentioning:
            return None
        kind = ReasonKind.CLOSE_TO_CO_AUTHORS if likeness.is_close else ReasonKind.CO_AUTHORS_WORDS
        writer = self.connections.closest_co_author(self.connections.authors(other))
        return Reason(kind, paper=other, person=writer)

    @cached_property
    def co_authors_words(self) -> SharedWords:
        """Against their co-authors' latest papers. Most lists never need it."""
        corpus = self.build.corpus
        written = np.unique(columns_of(corpus.written, self.connections.co_authors))
        latest = written[
            top(corpus.recency[written], CO_AUTHORS_PAPERS, among=corpus.recommendable[written])
        ]
        circle = ReasonContext(None, dict.fromkeys(latest.tolist(), ReasonKind.CLOSE_TO_CO_AUTHORS))
        return SharedWords(self.build, circle, list(self.citers))


def best_first(reasons: Iterable[Reason | None]) -> list[Reason]:
    return sorted(filter(None, reasons), key=force, reverse=True)
