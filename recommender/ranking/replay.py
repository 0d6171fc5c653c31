"""Replay the repository's past: hide a year, and see what its researchers went on to want."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, entries, incidence, top
from keywords.vectors.weighting import tf_idf
from recommender.corpus.matrices import NO_YEAR, Corpus
from scholars.network.ties import small_teams

TOP = 10
DISCOUNTS = 1 / np.log2(np.arange(2, TOP + 2))
NEXT_PAPERS_A_PERSON = 3
NEAREST_TO_NEXT_PAPER = 5
NEXT_CO_AUTHOR_BONUS = 0.5


class Task(Enum):
    NEXT_CITATION = "the earlier papers that they cited next"
    NEXT_READING = "the earlier papers closest to what they wrote next, and by whom they wrote with"
    NEXT_PAPER = "their own next papers, shown with no byline among all of that year's"


@dataclass(frozen=True)
class Replay:
    """One hidden year. Nothing of it reaches `shown`, but the bare texts in NEXT_PAPER."""

    corpus: Corpus
    year: int
    task: Task

    @cached_property
    def past(self) -> Array:
        """An outside work is known from when the university first cited it, and not before: that
        it is here at all says that someone will cite it."""
        corpus = self.corpus
        known_from = np.where(corpus.outside, corpus.first_cited, corpus.years)
        return np.flatnonzero((known_from != NO_YEAR) & (known_from < self.year))

    @cached_property
    def hidden(self) -> Array:
        return np.flatnonzero((self.corpus.years == self.year) & ~self.corpus.outside)

    @cached_property
    def rows(self) -> Array:
        """The papers that are shown, as rows of the whole corpus."""
        return np.union1d(self.past, self.hidden) if self.task is Task.NEXT_PAPER else self.past

    def shown(self) -> Corpus:
        return self.corpus.only(self.rows, anonymous=np.isin(self.rows, self.hidden))

    def offered(self) -> Array:
        """Which of the papers shown are to be ranked."""
        is_hidden = np.isin(self.rows, self.hidden)
        return is_hidden if self.task is Task.NEXT_PAPER else ~is_hidden

    def next_papers(self) -> Sparse:
        return small_teams(self.corpus.written[:, self.hidden])

    def people(self, limit: int) -> list[int]:
        """Some of those who had published, and who then wanted something."""
        wants = self.next_papers()
        if self.task is Task.NEXT_CITATION:
            wants = wants @ self.corpus.citations[self.hidden][:, self.past]
        published = np.diff(self.corpus.written[:, self.past].indptr) > 0
        found = np.flatnonzero(published & (np.diff(wants.indptr) > 0))
        return np.random.default_rng(self.year).permutation(found)[:limit].tolist()

    def wanted(self, people: list[int], counts: Sparse) -> Sparse:
        """People by the papers shown. It may hold some that they knew already."""
        own = self.next_papers()[people]
        if self.task is Task.NEXT_CITATION:
            return binary(own @ self.corpus.citations[self.hidden][:, self.past])
        if self.task is Task.NEXT_PAPER:
            places = list(enumerate(np.searchsorted(self.rows, self.hidden)))
            return own @ incidence(places, (len(self.hidden), len(self.rows)))
        return self.closest_to_next_papers(people, own, counts)

    def closest_to_next_papers(self, people: list[int], own: Sparse, counts: Sparse) -> Sparse:
        """People by past papers. `own` has their papers of the hidden year."""
        terms = tf_idf(counts)
        earlier = terms[self.past].T.tocsr()
        written = self.corpus.written[:, self.past]
        pairs = []
        for row, person in enumerate(people):
            next_papers, _ = entries(own, row)
            own_earlier, _ = entries(written, person)
            for paper in self.hidden[next_papers[:NEXT_PAPERS_A_PERSON]]:
                closeness = (terms[[paper]] @ earlier).toarray()[0]
                authors, _ = entries(self.corpus.bylines, paper)
                closeness[np.unique(written[authors].indices)] *= 1 + NEXT_CO_AUTHOR_BONUS
                closeness[own_earlier] = 0
                pairs += [(row, near) for near in top(closeness, NEAREST_TO_NEXT_PAPER)]
        return sparse.csr_array(incidence(pairs, (len(people), len(self.past))))


def replays(corpus: Corpus, task: Task, years: int, people: int) -> list[tuple[Replay, list[int]]]:
    """The latest years in which anyone wanted anything, the earliest first, with those people."""
    found: list[tuple[Replay, list[int]]] = []
    all_years = np.unique(corpus.years[(corpus.years != NO_YEAR) & ~corpus.outside]).tolist()
    latest_first = all_years[1:][::-1]  # the first year has no past
    for year in latest_first[: 3 * years]:
        if len(found) == years:
            break
        replay = Replay(corpus, year, task)
        readers = replay.people(people)
        if len(readers) >= TOP:
            found.append((replay, readers))
    return found[::-1]


def ndcg(hits: Array, wanted: int) -> float:
    """nDCG@10 of a list, given which of its places hold one of the `wanted` papers.

    >>> round(ndcg(np.array([False, True]), wanted=1), 3)
    0.631
    """
    gain = hits[:TOP] @ DISCOUNTS[: len(hits)]
    ideal = DISCOUNTS[: max(wanted, 1)].sum()
    return float(gain / ideal)
