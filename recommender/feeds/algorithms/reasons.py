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


class Nearest(NamedTuple):
    paper: int
    cosine: float


class Explainer:
    """Finds the reasons for some papers, for one reader."""

    def __init__(self, build: Build, context: ReasonContext, papers: list[int]) -> None:
        self.build = build
        self.corpus = build.corpus
        self.context = context
        self.own = {row for row, role in context.papers.items() if role is ReasonKind.CLOSE_TO_OWN}
        self.co_authors: dict[int, float] = {}  # with the strength of each tie
        if context.person is not None:
            people, ties = entries(build.ties, context.person)
            self.co_authors = dict(zip(people.tolist(), ties.tolist(), strict=True))

        self.phrase_weights = {}
        chosen = context.papers.keys() - self.own
        for kind, rows in (
            (ReasonKind.SHARED_PHRASES, self.own),
            (ReasonKind.CHOSEN_PHRASES, chosen),
        ):
            if rows:
                self.phrase_weights[kind] = sum_of_rows(build.paper_phrases, list(rows))

        terms = build.index.terms[papers]
        self.nearest = self.nearest_papers(papers, terms)
        self.like_library = set()
        if context.library is not None:
            [cosines] = dot_products(context.library, terms)
            self.like_library = {papers[place] for place in np.flatnonzero(cosines)}

    def nearest_papers(self, papers: list[int], terms: Sparse) -> dict[int, Nearest]:
        """For each paper, the nearest of those that stand for the reader."""
        theirs = list(self.context.papers)
        if not theirs:
            return {}
        cosines = dot_products(self.build.index.terms[theirs], terms).T
        best = zip(papers, cosines.argmax(axis=1), cosines.max(axis=1), strict=True)
        return {paper: Nearest(theirs[place], cosine) for paper, place, cosine in best}

    def reasons(self, paper: int) -> list[Reason]:
        strong = self.strong_reasons(paper)
        if strong:
            return strong
        weak = self.weak_reason(paper)
        return [weak] if weak else []

    def strong_reasons(self, paper: int) -> list[Reason]:
        def strength(reason: Reason) -> float:
            scores = self.context.strengths.get(SIGNAL_BEHIND[reason.kind])
            return 0 if scores is None else -scores[paper]

        return [*self.text_reasons(paper), *sorted(self.network_reasons(paper), key=strength)]

    def text_reasons(self, paper: int) -> Iterator[Reason]:
        phrases, weights = entries(self.build.paper_phrases, paper)
        for kind, theirs in self.phrase_weights.items():
            strengths = weights * values_at(theirs, phrases) * self.build.telling[phrases]
            shared = phrases[top(strengths, SHOWN_PHRASES)]
            if len(shared):
                yield Reason(kind, phrases=tuple(shared.tolist()))
                break
        nearest = self.nearest.get(paper)
        if nearest and nearest.cosine >= CLOSE and nearest.paper != paper:
            yield Reason(self.context.papers[nearest.paper], paper=nearest.paper)
        elif paper in self.like_library:
            yield Reason(ReasonKind.LIKE_LIBRARY)

    def network_reasons(self, paper: int) -> Iterator[Reason]:
        authors = self.authors(paper)
        writer = self.closest_co_author(authors)
        if writer is not None:
            yield Reason(ReasonKind.CO_AUTHOR_WROTE, person=writer)
        citation = self.citation_reason(paper, authors)
        if citation:
            yield citation
        references, _ = entries(self.corpus.citations, paper)
        cited = self.own.intersection(references.tolist())
        if cited:
            nearest = self.nearest[paper].paper
            yield Reason(ReasonKind.CITES_OWN, paper=nearest if nearest in cited else max(cited))

    def citation_reason(self, paper: int, authors: list[int]) -> Reason | None:
        citing, _ = entries(self.corpus.citers, paper)
        if not len(citing):
            return None
        citers = [person for other in citing for person in self.authors(other)]
        # That people cite their own paper is no further reason to read it.
        citer = self.closest_co_author([person for person in citers if person not in authors])
        if citer is not None:
            return Reason(ReasonKind.CO_AUTHOR_CITED, person=citer)
        similar = citing[top(self.context.likeness[citing], 1, above=CLOSE)]
        if len(similar):
            return Reason(ReasonKind.CITED_BY_SIMILAR, paper=int(similar[0]))
        return None

    def weak_reason(self, paper: int) -> Reason | None:
        for author in self.authors(paper):
            their_co_authors, _ = entries(self.build.ties, author)
            via = self.closest_co_author(their_co_authors.tolist())
            if via is not None:
                return Reason(ReasonKind.SECOND_DEGREE, person=author, via=via)
        nearest = self.nearest.get(paper)
        if nearest and nearest.cosine > 0 and nearest.paper != paper:
            return Reason(ReasonKind.SHARED_WORDS, paper=nearest.paper)
        phrases, _ = entries(self.build.paper_phrases, paper)
        for co_author in sorted(self.co_authors, key=self.co_authors.__getitem__, reverse=True):
            theirs, _ = self.build.profile_of(co_author)
            shared = np.intersect1d(phrases, theirs)
            shared = shared[self.build.telling[shared]]
            if len(shared):
                named = tuple(shared[:SHOWN_PHRASES].tolist())
                return Reason(ReasonKind.CO_AUTHORS_PHRASES, phrases=named, person=co_author)
        return None

    def authors(self, paper: int) -> list[int]:
        return entries(self.corpus.bylines, paper)[0].tolist()

    def closest_co_author(self, people: list[int]) -> int | None:
        known = [person for person in people if person in self.co_authors]
        return max(known, key=self.co_authors.__getitem__, default=None)
