"""The repository as matrices. Papers and people are known here by their rows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    column_counts,
    entries,
    positions_in,
    scale_columns,
    scale_rows,
)
from keywords.runtime.hashing import number_for
from recommender.corpus.sketches import Sketches

NO_YEAR = -1
ADVISORS_SHARE = 0.25
YEARS_TO_FIRST_CITATION = 2
HALF_LIFE_YEARS = 2
BY_PAPER = (
    "years",
    "rewritings",
    "recommendable",
    "outside",
    "bare",
    "sketches",
    "works",
    "venues",
)
BY_PERSON = ("written", "written_outside", "advised")


@dataclass(frozen=True)
class Rows:
    """The database keys of a matrix's rows."""

    pks: Array  # ascending

    def __len__(self) -> int:
        return len(self.pks)

    @property
    def present(self) -> Array:
        """Whether each row is still on the site."""
        return np.ones(len(self), bool)

    def find(self, pk: int) -> int | None:
        row = int(np.searchsorted(self.pks, pk))
        return row if row < len(self.pks) and self.pks[row] == pk else None

    def rows_of(self, pks: Iterable[int]) -> list[int]:
        """Those that are here, in ascending order."""
        rows = positions_in(self.pks, np.unique(np.fromiter(pks, np.int64)))
        return rows[rows >= 0].tolist()

    def keys(self, rows: Iterable[int]) -> list[int]:
        if not isinstance(rows, np.ndarray):
            rows = np.fromiter(rows, int)
        return self.pks[rows].tolist()


@dataclass(frozen=True)
class RemainingRows(Rows):
    """Rows of which some have left the site. Those are not found by their keys."""

    remains: Array

    @classmethod
    def of(cls, rows: Rows, departed: Iterable[int]) -> "RemainingRows":
        remains = np.ones(len(rows), bool)
        remains[list(departed)] = False
        return cls(rows.pks, remains)

    @property
    def present(self) -> Array:
        return self.remains

    def find(self, pk: int) -> int | None:
        row = super().find(pk)
        return row if row is not None and self.remains[row] else None

    def rows_of(self, pks: Iterable[int]) -> list[int]:
        return [row for row in super().rows_of(pks) if self.remains[row]]


@dataclass(frozen=True)
class Names:
    """Each word of each person's name."""

    keys: Array  # ascending
    people: Array

    @classmethod
    def of(cls, normalised_names: Iterable[str]) -> "Names":
        pairs = []
        for row, name in enumerate(normalised_names):
            pairs += [(number_for(word), row) for word in set(name.split())]
        keys, people = np.array(pairs, np.int64).reshape(-1, 2).T
        order = np.argsort(keys, kind="stable")
        return cls(keys[order], people[order].astype(np.int32))

    def shared_with(self, words: list[str], people: int) -> Array:
        """How many of these words each person's name has. An initial counts for less."""
        shared = np.zeros(people)
        for word in {*words, "".join(words)}:
            key = number_for(word)
            start, end = np.searchsorted(self.keys, [key, key + 1])
            shared[self.people[start:end]] += 1 if len(word) > 1 else 0.5
        return shared


@dataclass(frozen=True)
class Corpus:
    """The repository's visible papers and its researchers, less the texts."""

    papers: Rows
    people: Rows
    names: Names
    ours: Array  # whether a person is on the staff list, if there is one
    years: Array
    recommendable: Array
    outside: Array
    bare: Array  # outside works that we cite, with only a title for text. They are not analysed
    rewritings: Array  # how often each paper's text had lost words
    sketches: Sketches
    works: Array  # a number for each title, shared by versions; 0 for one too short to go by
    venues: Sparse  # papers by the words of their venue, 0 or 1
    written: Sparse  # W: people by the repository's own papers
    written_outside: Sparse
    advised: Sparse
    citations: Sparse  # citing by cited
    untitled: Sparse  # papers by the cited works that have no row, where several cite one
    author_names: Sparse  # papers, also outside ones, by their authors' initial and family name

    @property
    def titles(self) -> Array:
        return self.sketches.titles

    @cached_property
    def references(self) -> Sparse:
        """Papers by all that they cite. The first columns are the papers' rows."""
        return sparse.hstack([self.citations, self.untitled], format="csr")

    @cached_property
    def first_cited(self) -> Array:
        """The year of the university's earliest paper that cites each, or NO_YEAR."""
        citing, cited = scale_rows(
            self.citations, ~self.outside & (self.years != NO_YEAR)
        ).nonzero()
        never = np.iinfo(np.int32).max
        years = np.full(len(self.years), never, np.int32)
        np.minimum.at(years, cited, self.years[citing])
        return np.where(years == never, NO_YEAR, years)

    @cached_property
    def cited_outside(self) -> Array:
        """Whether each is an outside work that the university cites."""
        return self.outside & (~self.outside @ self.citations > 0)

    @cached_property
    def ages(self) -> Array:
        """Years before the newest papers. An undated paper counts as a little older than its
        first citation, or else as middling."""
        dated = self.years[(self.years != NO_YEAR) & ~self.cited_outside]
        if not len(dated):
            return np.zeros(len(self.years), np.float32)
        # A few mistyped years far in the future must not make every other paper old.
        now = np.quantile(dated, 0.995, method="lower")
        by_citation = self.first_cited - YEARS_TO_FIRST_CITATION
        guesses = np.where(self.first_cited == NO_YEAR, np.median(dated), by_citation)
        years = np.where(self.years == NO_YEAR, guesses, self.years)
        return np.clip(now - years, 0, 100).astype(np.float32)

    @cached_property
    def recency(self) -> Array:
        return (0.5 ** (self.ages / HALF_LIFE_YEARS)).astype(np.float32)

    @cached_property
    def credit(self) -> Sparse:
        """How much each paper says about each person. A supervised thesis says a little."""
        return self.written.maximum(self.advised * ADVISORS_SHARE)

    @cached_property
    def bylines(self) -> Sparse:
        return self.written.T.tocsr()

    @cached_property
    def outside_bylines(self) -> Sparse:
        return self.written_outside.T.tocsr()

    @cached_property
    def citers(self) -> Sparse:
        return self.citations.T.tocsr()

    @cached_property
    def by_work(self) -> Array:
        return np.argsort(self.works)

    def of_works(self, works: Array) -> Array:
        """The rows of all papers that are one of these works."""
        known = works[works > 0]
        starts, ends = np.searchsorted(self.works, [known, known + 1], sorter=self.by_work)
        spans = (self.by_work[start:end] for start, end in zip(starts, ends, strict=True))
        return np.concatenate([np.zeros(0, int), *spans])

    def papers_of(self, person: int) -> Array:
        return entries(self.written, person)[0]

    @cached_property
    def unconnected(self) -> Array:
        """Papers with no known author that neither cite nor are cited: only their text speaks."""
        links = [self.bylines, self.outside_bylines, self.citers, self.references]
        return ~np.any([np.diff(matrix.indptr) for matrix in links], axis=0)

    def analysed(self) -> "Corpus":
        """Without the bare works. Phrases, topics and communities are found in this."""
        return self.only(np.flatnonzero(~self.bare)) if self.bare.any() else self

    def text_rows(self, rows: Array) -> Array:
        """Where the analysed ones among these papers stand among all that are analysed."""
        return (np.cumsum(~self.bare) - 1)[rows[~self.bare[rows]]]

    def only(self, rows: Array, anonymous: Array | bool = False) -> "Corpus":
        """As if it held these papers alone, and the anonymous ones had no byline or references."""
        signed = np.ones(len(rows)) * ~np.asarray(anonymous)
        citations = scale_rows(self.citations[rows], signed)
        is_left_out = column_counts(citations) > 1
        is_left_out[rows] = False
        untitled = [scale_rows(self.untitled[rows], signed), citations[:, is_left_out]]
        return replace(
            self,
            papers=Rows(self.papers.pks[rows]),
            **{name: getattr(self, name)[rows] for name in BY_PAPER},
            **{name: scale_columns(getattr(self, name)[:, rows], signed) for name in BY_PERSON},
            citations=citations[:, rows],
            untitled=sparse.hstack(untitled, format="csr"),
            author_names=scale_rows(self.author_names[rows], signed),
        )
