"""What a build holds for the map, and how it follows from the build before."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from keywords.numerics.matrices import Array, Sparse, row_sums
from recommender.corpus.communities import Communities
from recommender.corpus.matrices import Corpus, Rows
from scholars.network.groups import one_hot
from scholars.network.layout import Layout, place_everyone
from scholars.network.ties import small_teams

UNKNOWN = -1


@dataclass(frozen=True)
class Affiliations:
    """Each person's, from the newest of their papers that gives one."""

    names: Sequence[str] = ()
    of_person: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # or UNKNOWN
    papers: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # the row that gives it


@dataclass(frozen=True)
class NetworkMap:
    layout: Layout = field(default_factory=Layout)
    affiliations: Affiliations = field(default_factory=Affiliations)


def largest(matrix: Sparse) -> Array:
    """The column of each row's largest value, the first on a tie, or UNKNOWN for an empty row."""
    entries = matrix.tocoo()
    order = np.lexsort((-entries.col, entries.data))
    columns = np.full(matrix.shape[0], UNKNOWN, np.int32)
    np.put(columns, entries.row[order], entries.col[order])
    return columns


def carried_over(layout: Layout, before: Rows, now: Rows) -> Layout:
    """The same places, by the rows that people have now."""
    _, old, new = np.intersect1d(before.pks, now.pks, assume_unique=True, return_indices=True)
    return layout.only(old).moved_to(new, len(now))


def layout_of(corpus: Corpus, ties: Sparse, communities: Communities, before: Layout) -> Layout:
    """Someone who is known only from huge bylines has no place."""
    written = small_teams(corpus.written)
    rows = np.flatnonzero(row_sums(written))
    closest = largest(communities.members)
    written_on = written @ one_hot(communities.topics.of_paper)
    subjects = np.where(closest == UNKNOWN, largest(written_on), closest)
    layout = place_everyone(ties[rows][:, rows], subjects[rows], before.only(rows))
    return layout.moved_to(rows, len(corpus.people))
