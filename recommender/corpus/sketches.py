"""What a build reads from each title and each outside byline.

A repository cites many times more works than it holds, so a build reads only those that have
changed since the last one.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np

from keywords.numerics.matrices import Array
from keywords.numerics.ragged import KeyRows
from keywords.runtime.hashing import number_for
from keywords.text.normalising import normalise
from keywords.vectors.titles import stem_keys
from scholars.records.name_keys import full_name, work_key

MAX_NAMES = 20  # of a longer byline, the first half of these and the last


@dataclass(frozen=True)
class Sketches:
    """A row for each paper."""

    digests: Array  # of all that the rest follows from
    titles: Array  # a number for each, whatever its case and punctuation
    works: Array  # the same, but 0 for a title too short to go by
    stems: KeyRows  # of a title that is not analysed
    names: KeyRows  # of an outside paper's authors

    @classmethod
    def of(
        cls, digests: Array, titles: Sequence[str], is_bare: Array, bylines: Sequence[str]
    ) -> "Sketches":
        """`bylines` are as they are stored, in JSON."""
        marked = zip(titles, is_bare.tolist(), strict=True)
        return cls(
            digests=digests,
            titles=np.array([number_for(normalise(title)) for title in titles], np.int64),
            works=np.array([work_key(title) for title in titles], np.int64),
            stems=KeyRows.of(stem_keys(title) if bare else [] for title, bare in marked),
            names=KeyRows.of(map(name_keys, bylines)),
        )

    def __getitem__(self, rows: Array) -> "Sketches":
        return Sketches(*(getattr(self, field.name)[rows] for field in fields(self)))

    def joined(self, other: "Sketches") -> "Sketches":
        return Sketches(
            digests=np.concatenate([self.digests, other.digests]),
            titles=np.concatenate([self.titles, other.titles]),
            works=np.concatenate([self.works, other.works]),
            stems=self.stems.joined(other.stems),
            names=self.names.joined(other.names),
        )


def name_keys(byline: str) -> list[int]:
    people = json.loads(byline)
    if len(people) > MAX_NAMES:
        people = people[: MAX_NAMES // 2] + people[-MAX_NAMES // 2 :]
    names = (full_name(one.get("given", ""), one.get("family", "")) for one in people)
    return [short_name_key(name) for name in names if name]


@lru_cache(maxsize=200_000)
def short_name_key(name: str) -> int:
    """The first initial and the last word, since reference lists seldom give more.

    >>> short_name_key("Pía A. van Orlund") == short_name_key("P. Orlund")
    True
    """
    words = normalise(name).split()
    return number_for(f"{words[0][0]} {words[-1]}" if len(words) > 1 else "".join(words))
