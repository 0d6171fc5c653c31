"""Why a paper is offered to a reader. Every reason is a fact read from the build."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries, top
from keywords.numerics.products import dot_products, sum_of_rows, values_at
from recommender.artefact.contents import Build
from recommender.ranking import signals
from recommender.ranking.signals import Signal

CLOSE = 0.08  # cosine from which two texts are called close
SHOWN_PHRASES = 3


class ReasonKind(Enum):
    """The wording of each kind of reason."""

    SHARED_PHRASES = "Shares {phrases} with your work"
    CHOSEN_PHRASES = "Shares {phrases} with papers that interest you"
    CLOSE_TO_OWN = "Close to your paper {paper}"
    CLOSE_TO_ADVISED = "Close to {paper}, which you supervised"
    CLOSE_TO_SAVED = "Close to {paper}, which you saved"
    CLOSE_TO_OPENED = "Close to {paper}, which you opened"
    CLOSE_TO_CHOSEN = "Close to {paper}, from your interests"
    LIKE_LIBRARY = "Has words in common with your library"
    CO_AUTHOR_WROTE = "Written by your co-author {person}"
    CO_AUTHOR_CITED = "Cited by your co-author {person}"
    CITES_OWN = "Cites your paper {paper}"
    CITED_BY_SIMILAR = "Cited by {paper}, which is close to your interests"
    SECOND_DEGREE = "Written by {person}, who has published with your co-author {via}"
    SHARED_WORDS = "Has words in common with {paper}"
    CO_AUTHORS_PHRASES = "Shares {phrases} with the work of your co-author {person}"
    FAVOURED_TOPIC = "On {topic}, a subject that your {community} community also works on"


# The signal behind each kind of reason. Reasons come in the order of their signals' strength.
SIGNAL_BEHIND: dict[ReasonKind, Signal] = {
    ReasonKind.CO_AUTHOR_WROTE: signals.co_author_walk,
    ReasonKind.CO_AUTHOR_CITED: signals.cited_by_circle,
    ReasonKind.CITED_BY_SIMILAR: signals.cited_by_similar_papers,
    ReasonKind.CITES_OWN: signals.cites_own_papers,
}


class Reason(NamedTuple):
    kind: ReasonKind
    phrases: tuple[int, ...] = ()
    paper: int | None = None
    person: int | None = None
    via: int | None = None
    topic: int | None = None
    community: int | None = None


@dataclass(frozen=True)
class ReasonContext:
    """What one reader's reasons may refer to."""

    person: int | None
    papers: dict[int, ReasonKind]  # those that stand for them, with how to speak of each
    library: Sparse | None = None
    strengths: dict[Signal, Array] = field(default_factory=dict)  # each signal's z-scores
    likeness: Array = field(default_factory=lambda: np.zeros(0))  # of every paper to their profile

    @classmethod
    def researcher(cls, build: Build, person: int) -> "ReasonContext":
        advised = entries(build.corpus.advised, person)[0].tolist()
        own = dict.fromkeys(build.corpus.papers_of(person).tolist(), ReasonKind.CLOSE_TO_OWN)
        return cls(person, dict.fromkeys(advised, ReasonKind.CLOSE_TO_ADVISED) | own)


class Explainer:
    """Finds the reasons for some papers, for one reader."""

    def __init__(self, build: Build, reason_context: ReasonContext, papers: list[int]) -> None:
        self.build, self.corpus, self.reason_context = build, build.corpus, reason_context
        self.own = {
            p for p, role in reason_context.papers.items() if role is ReasonKind.CLOSE_TO_OWN
        }
        ties = (
            ((), ())
            if reason_context.person is None
            else entries(build.ties, reason_context.person)
        )
        self.co_authors = {int(person): tie for person, tie in zip(*ties, strict=True)}
        others = list(reason_context.papers.keys() - self.own)
        self.phrase_weights = {
            kind: sum_of_rows(build.paper_phrases, rows)
            for kind, rows in (
                (ReasonKind.SHARED_PHRASES, list(self.own)),
                (ReasonKind.CHOSEN_PHRASES, others),
            )
            if rows
        }
        terms, anchors = build.index.terms[papers], list(reason_context.papers)
        self.nearest: dict[int, tuple[int, float]] = {}
        if anchors:
            cosines = dot_products(build.index.terms[anchors], terms).T
            best = zip(cosines.argmax(axis=1), cosines.max(axis=1), strict=True)
            self.nearest = {p: (anchors[n], c) for p, (n, c) in zip(papers, best, strict=True)}
        like_library = (
            []
            if reason_context.library is None
            else dot_products(reason_context.library, terms)[0].nonzero()[0]
        )
        self.like_library = {papers[place] for place in like_library}

    def reasons(self, paper: int) -> list[Reason]:
        return self.strong_reasons(paper) or list(self.weak_reason(paper))

    def strong_reasons(self, paper: int) -> list[Reason]:
        def strength(reason: Reason) -> float:
            scores = self.reason_context.strengths.get(SIGNAL_BEHIND[reason.kind])
            return 0 if scores is None else -scores[paper]

        return [*self.text_reasons(paper), *sorted(self.network_reasons(paper), key=strength)]

    def text_reasons(self, paper: int) -> Iterator[Reason]:
        phrases, weights = entries(self.build.paper_phrases, paper)
        for kind, theirs in self.phrase_weights.items():
            strengths = weights * values_at(theirs, phrases) * self.build.telling[phrases]
            if len(shared := phrases[top(strengths, SHOWN_PHRASES)]):
                yield Reason(kind, phrases=tuple(shared.tolist()))
                break
        nearest, cosine = self.nearest.get(paper, (paper, 0))
        if cosine >= CLOSE and nearest != paper:
            yield Reason(self.reason_context.papers[nearest], paper=nearest)
        elif paper in self.like_library:
            yield Reason(ReasonKind.LIKE_LIBRARY)

    def network_reasons(self, paper: int) -> Iterator[Reason]:
        authors = self.authors(paper)
        if (writer := self.closest_co_author(authors)) is not None:
            yield Reason(ReasonKind.CO_AUTHOR_WROTE, person=writer)
        if len(citing := entries(self.corpus.citers, paper)[0]):
            # That people cite their own paper is no further reason to read it.
            citers = [a for citer in citing for a in self.authors(citer) if a not in authors]
            if (citer := self.closest_co_author(citers)) is not None:
                yield Reason(ReasonKind.CO_AUTHOR_CITED, person=citer)
            elif len(similar := top(self.reason_context.likeness[citing], 1, above=CLOSE)):
                yield Reason(ReasonKind.CITED_BY_SIMILAR, paper=int(citing[similar[0]]))
        if cited := self.own.intersection(entries(self.corpus.citations, paper)[0].tolist()):
            nearest = self.nearest[paper][0]
            yield Reason(ReasonKind.CITES_OWN, paper=nearest if nearest in cited else max(cited))

    def weak_reason(self, paper: int) -> Iterator[Reason]:
        for author in self.authors(paper):
            via = self.closest_co_author(entries(self.build.ties, author)[0].tolist())
            if via is not None:
                yield Reason(ReasonKind.SECOND_DEGREE, person=author, via=via)
                return
        nearest, cosine = self.nearest.get(paper, (paper, 0))
        if cosine > 0 and nearest != paper:
            yield Reason(ReasonKind.SHARED_WORDS, paper=nearest)
            return
        phrases = entries(self.build.paper_phrases, paper)[0]
        for co_author in sorted(self.co_authors, key=self.co_authors.__getitem__, reverse=True):
            shared = np.intersect1d(phrases, self.build.profile_of(co_author)[0])
            if len(shared := shared[self.build.telling[shared]]):
                named = tuple(shared[:SHOWN_PHRASES].tolist())
                yield Reason(ReasonKind.CO_AUTHORS_PHRASES, phrases=named, person=co_author)
                return

    def authors(self, paper: int) -> list[int]:
        return entries(self.corpus.bylines, paper)[0].tolist()

    def closest_co_author(self, people: list[int]) -> int | None:
        known = [person for person in people if person in self.co_authors]
        return max(known, key=self.co_authors.__getitem__, default=None)
