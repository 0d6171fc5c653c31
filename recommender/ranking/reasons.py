"""Why a paper is offered to a person. Every reason is a fact read from the build."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from keywords.matrices import Array, entries, top
from recommender.artefact import Build

CLOSE = 0.08  # cosine from which two papers' texts are called close
SHOWN_PHRASES = 3


class Because(Enum):
    """The wording of each kind of reason."""

    SHARED_PHRASES = "Shares {phrases} with your work"
    CLOSE_TO_OWN = "Close to your paper {paper}"
    CLOSE_TO_ADVISED = "Close to {paper}, which you supervised"
    CO_AUTHOR_WROTE = "Written by your co-author {person}"
    CO_AUTHOR_CITED = "Cited by your co-author {person}"
    CITES_OWN = "Cites your paper {paper}"
    CITED_BY_SIMILAR = "Cited by {paper}, which is close to your work"
    SECOND_DEGREE = "Written by {person}, who has published with your co-author {via}"
    SHARED_WORDS = "Has words in common with your paper {paper}"
    CO_AUTHORS_PHRASES = "Shares {phrases} with the work of your co-author {person}"
    FAVOURED_TOPIC = "On {topic}, a subject that your {community} community also works on"


class Reason(NamedTuple):
    because: Because
    phrases: tuple[int, ...] = ()
    paper: int | None = None
    person: int | None = None
    via: int | None = None
    topic: int | None = None
    community: int | None = None


class Explainer:
    """Finds the reasons for some papers, for one person."""

    def __init__(self, build: Build, person: int, likeness: Array, papers: Array) -> None:
        self.build, self.corpus = build, build.corpus
        self.likeness = likeness  # of every paper to the person's profile
        self.own = entries(self.corpus.credit, person)[0]
        self.own_set = set(self.corpus.papers_of(person).tolist())
        co_authors, strengths = entries(build.ties, person)
        self.co_authors = dict(zip(co_authors.tolist(), strengths.tolist(), strict=True))
        written = build.paper_phrases[self.corpus.papers_of(person)]
        self.phrase_weights = written.sum(axis=0) * build.telling
        cosines = (build.terms[papers] @ build.terms[self.own].T).toarray()
        nearest = zip(self.own[cosines.argmax(axis=1)].tolist(), cosines.max(axis=1), strict=True)
        self.nearest_own = dict(zip(papers.tolist(), nearest, strict=True))

    def reasons(self, paper: int) -> list[Reason]:
        return list(self.strong_reasons(paper)) or list(self.weak_reason(paper))

    def strong_reasons(self, paper: int) -> Iterator[Reason]:
        phrases, weights = entries(self.build.paper_phrases, paper)
        shared = phrases[top(weights * self.phrase_weights[phrases], SHOWN_PHRASES)]
        if len(shared):
            yield Reason(Because.SHARED_PHRASES, phrases=tuple(shared.tolist()))
        nearest, cosine = self.nearest_own[paper]
        if cosine >= CLOSE:
            wrote_it = nearest in self.own_set
            yield Reason(
                Because.CLOSE_TO_OWN if wrote_it else Because.CLOSE_TO_ADVISED, paper=nearest
            )
        authors = self.authors(paper)
        if (writer := self.closest_co_author(authors)) is not None:
            yield Reason(Because.CO_AUTHOR_WROTE, person=writer)
        citing = entries(self.corpus.citers, paper)[0]
        # That people cite their own paper is no further reason to read it.
        citers = [a for citer in citing for a in self.authors(citer) if a not in authors]
        if (citer := self.closest_co_author(citers)) is not None:
            yield Reason(Because.CO_AUTHOR_CITED, person=citer)
        elif len(similar := top(self.likeness[citing], 1, above=CLOSE)):
            yield Reason(Because.CITED_BY_SIMILAR, paper=int(citing[similar[0]]))
        cited = self.own_set.intersection(entries(self.corpus.citations, paper)[0].tolist())
        if cited:
            yield Reason(Because.CITES_OWN, paper=nearest if nearest in cited else max(cited))

    def weak_reason(self, paper: int) -> Iterator[Reason]:
        for author in self.authors(paper):
            via = self.closest_co_author(entries(self.build.ties, author)[0].tolist())
            if via is not None:
                yield Reason(Because.SECOND_DEGREE, person=author, via=via)
                return
        nearest, cosine = self.nearest_own[paper]
        if cosine > 0 and nearest in self.own_set:
            yield Reason(Because.SHARED_WORDS, paper=nearest)
            return
        phrases = entries(self.build.paper_phrases, paper)[0]
        for co_author in sorted(self.co_authors, key=self.co_authors.__getitem__, reverse=True):
            shared = np.intersect1d(phrases, entries(self.build.profiles, co_author)[0])
            if len(shared := shared[self.build.telling[shared]]):
                named = tuple(shared[:SHOWN_PHRASES].tolist())
                yield Reason(Because.CO_AUTHORS_PHRASES, phrases=named, person=co_author)
                return

    def authors(self, paper: int) -> list[int]:
        return entries(self.corpus.bylines, paper)[0].tolist()

    def closest_co_author(self, people: list[int]) -> int | None:
        known = [person for person in people if person in self.co_authors]
        return max(known, key=self.co_authors.__getitem__, default=None)
