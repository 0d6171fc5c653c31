"""Reasons from who wrote a paper, what it cites, and who cites it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries, top
from keywords.numerics.ragged import places_of, row_sizes
from recommender.artefact.contents import Build
from recommender.feeds.algorithms.reasons import Reason, ReasonContext, ReasonKind

CITED_BY_THEIRS = {
    ReasonKind.CLOSE_TO_SAVED: ReasonKind.CITED_BY_SAVED,
    ReasonKind.CLOSE_TO_ADVISED: ReasonKind.CITED_BY_ADVISED,
}
# What a reason about a paper's author becomes, when that paper cites the one on offer.
AS_CITER = {
    ReasonKind.CO_AUTHOR_WROTE: ReasonKind.CITED_BY_CO_AUTHORS_PAPER,
    ReasonKind.CO_AUTHOR_WROTE_ELSEWHERE: ReasonKind.CITED_BY_CO_AUTHORS_PAPER,
    ReasonKind.CITED_AUTHOR: ReasonKind.CITED_BY_CITED_AUTHOR,
    ReasonKind.SECOND_DEGREE: ReasonKind.CITED_BY_SECOND_DEGREE,
}


class Connections:
    """How papers are tied to one reader, by authors and by citations."""

    def __init__(self, build: Build, context: ReasonContext) -> None:
        self.build = build
        self.corpus = build.corpus
        self.context = context
        self.own = context.papers_that_are(ReasonKind.CLOSE_TO_OWN)
        self.saved = context.papers_that_are(ReasonKind.CLOSE_TO_SAVED)
        self.co_authors: dict[int, float] = {}  # with the strength of each tie
        if context.person is not None:
            people, ties = entries(build.ties, context.person)
            self.co_authors = dict(zip(people.tolist(), ties.tolist(), strict=True))

        # Their own papers are left out, or all their co-authors would be people whom they cite.
        self.cited = set(columns_of(self.corpus.references, self.own).tolist()) - self.own
        cited_here = [work for work in self.cited if work < len(self.corpus.papers)]
        self.cited_authors: Counter[int] = Counter()  # with how many of their works are cited
        for bylines in (self.corpus.bylines, self.corpus.outside_bylines):
            self.cited_authors.update(columns_of(bylines, cited_here).tolist())
        if context.person is not None:
            del self.cited_authors[context.person]

    def authors(self, paper: int) -> list[int]:
        corpus = self.corpus
        bylines = corpus.outside_bylines if corpus.outside[paper] else corpus.bylines
        return entries(bylines, paper)[0].tolist()

    def closest_co_author(self, people: Iterable[int]) -> int | None:
        known = (person for person in people if person in self.co_authors)
        return max(known, key=self.co_authors.__getitem__, default=None)

    def by_author(self, paper: int) -> Reason | None:
        authors = self.authors(paper)
        co_author = self.closest_co_author(authors)
        if co_author is not None and self.corpus.outside[paper]:
            return Reason(ReasonKind.CO_AUTHOR_WROTE_ELSEWHERE, person=co_author)
        if co_author is not None:
            return Reason(ReasonKind.CO_AUTHOR_WROTE, person=co_author)
        cited = (author for author in authors if author in self.cited_authors)
        most_cited = max(cited, key=self.cited_authors.__getitem__, default=None)
        return None if most_cited is None else Reason(ReasonKind.CITED_AUTHOR, person=most_cited)

    def by_second_degree(self, paper: int) -> Reason | None:
        for author in self.authors(paper):
            via = self.closest_co_author(entries(self.build.ties, author)[0].tolist())
            if via is not None and author != self.context.person:
                return Reason(ReasonKind.SECOND_DEGREE, person=author, via=via)
        return None

    def references(self, paper: int) -> list[int]:
        return entries(self.corpus.references, paper)[0].tolist()

    def cites_theirs(self, paper: int, nearest: int) -> Reason | None:
        """Of several, it names `nearest` if that is one, and else the latest."""
        references = self.references(paper)
        own = self.own.intersection(references)
        cited = own or self.saved.intersection(references)
        if not cited:
            return None
        named = nearest if nearest in cited else min(cited, key=lambda row: self.corpus.ages[row])
        if len(own) > 1:
            return Reason(ReasonKind.CITES_SEVERAL_OWN, paper=named, number=len(own))
        return Reason(ReasonKind.CITES_OWN if own else ReasonKind.CITES_SAVED, paper=named)

    def builds_on(self, paper: int) -> Reason | None:
        number = len(self.cited.intersection(self.references(paper)))
        kind = ReasonKind.BUILDS_ON if number > 1 else ReasonKind.BUILDS_ON_ONE
        return Reason(kind, number=number) if number else None

    def citers(self, paper: int) -> Array:
        """A retracted paper speaks for nothing."""
        citing, _ = entries(self.corpus.citers, paper)
        return citing[self.corpus.recommendable[citing]]

    def closest_citers(self, paper: int, count: int) -> list[int]:
        citing = self.citers(paper)
        return citing[top(self.context.likeness[citing], count, above=-np.inf)].tolist()

    def cited_by_colleagues(self, paper: int) -> Reason | None:
        """Names the closest co-author among them, or else the one who is closest in subject."""
        citing = self.citers(paper)
        if not len(citing):
            return None
        bylines = self.corpus.bylines
        likeness = np.repeat(self.context.likeness[citing], row_sizes(bylines.indptr, citing))
        people, places = np.unique(columns_of(bylines, citing), return_inverse=True)
        closeness = dict(zip(people.tolist(), np.bincount(places, likeness).tolist(), strict=True))
        # That people cite their own paper is no further reason to read it.
        for person in (self.context.person, *self.authors(paper)):
            closeness.pop(person, None)
        colleagues = [
            person for person in people[self.corpus.ours[people]].tolist() if person in closeness
        ]

        if len(colleagues) > 1:
            co_author = self.closest_co_author(colleagues)
            if co_author is not None:
                kind = ReasonKind.COLLEAGUES_AND_CO_AUTHOR_CITED
                return Reason(kind, person=co_author, number=len(colleagues))
        co_author = self.closest_co_author(closeness)
        if co_author is not None:
            return Reason(ReasonKind.CO_AUTHOR_CITED, person=co_author)
        if len(colleagues) > 1:
            closest = max(colleagues, key=closeness.__getitem__)
            return Reason(ReasonKind.COLLEAGUES_CITED, person=closest, number=len(colleagues))
        return None

    def cited_by_theirs(self, citer: int) -> Reason | None:
        role = self.context.papers.get(citer)
        return Reason(CITED_BY_THEIRS[role], paper=citer) if role in CITED_BY_THEIRS else None

    def through_citer(self, citer: int) -> Reason | None:
        """How a paper that cites the one on offer is tied to the reader, other than by its text."""
        theirs = self.cited_by_theirs(citer)
        if theirs:
            return theirs
        if self.own.intersection(self.references(citer)):
            return Reason(ReasonKind.CITED_WITH_OWN, paper=citer)
        shared = self.builds_on(citer)
        if shared and shared.kind is ReasonKind.BUILDS_ON:
            return shared._replace(kind=ReasonKind.CITED_WITH_REFERENCES, paper=citer)
        author = self.by_author(citer) or self.by_second_degree(citer)
        return author and author._replace(kind=AS_CITER[author.kind], paper=citer)


def columns_of(matrix: Sparse, rows: Iterable[int]) -> Array:
    """The columns of these rows, end to end, without the cost of making a matrix of them."""
    if not isinstance(rows, np.ndarray):
        rows = np.fromiter(rows, int)
    return matrix.indices[places_of(matrix.indptr, rows)]
