"""The repository as matrices. Papers and people are known here by their rows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    entries,
    positions_in,
    scale_columns,
    scale_rows,
)
from keywords.runtime.hashing import number_for

NO_YEAR = -1
ADVISORS_SHARE = 0.25
BY_PAPER = ("years", "recommendable", "outside", "titles", "works", "venues")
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
    titles: Array  # a number for each, whatever its case and punctuation
    works: Array  # the same, but shared by versions, and 0 for a title too short to go by
    venues: Sparse  # papers by the words of their venue, 0 or 1
    written: Sparse  # W: people by the repository's own papers
    written_outside: Sparse
    advised: Sparse
    citations: Sparse  # citing by cited

    @cached_property
    def ages(self) -> Array:
        """Years before the newest papers. An undated paper counts as middling."""
        dated = self.years[self.years != NO_YEAR]
        if not len(dated):
            return np.zeros(len(self.years), np.float32)
        # A few mistyped years far in the future must not make every other paper old.
        now = np.quantile(dated, 0.995, method="lower")
        years = np.where(self.years == NO_YEAR, np.median(dated), self.years)
        return np.clip(now - years, 0, 100).astype(np.float32)

    @cached_property
    def credit(self) -> Sparse:
        """How much each paper says about each person. A supervised thesis says a little."""
        return self.written.maximum(self.advised * ADVISORS_SHARE)

    @cached_property
    def bylines(self) -> Sparse:
        return self.written.T.tocsr()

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
        """Papers with no known author and no citation, such as outside ones: only text speaks."""
        return (np.diff(self.bylines.indptr) == 0) & (np.diff(self.citers.indptr) == 0)

    def only(self, rows: Array, anonymous: Array | bool = False) -> "Corpus":
        """As if it held these papers alone, and the anonymous ones had no byline or references."""
        signed = np.ones(len(rows)) * ~np.asarray(anonymous)
        return replace(
            self,
            papers=Rows(self.papers.pks[rows]),
            **{name: getattr(self, name)[rows] for name in BY_PAPER},
            **{name: scale_columns(getattr(self, name)[:, rows], signed) for name in BY_PERSON},
            citations=scale_rows(self.citations[rows][:, rows], signed),
        )
