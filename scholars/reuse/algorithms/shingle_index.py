"""The fingerprints of all texts in one array, which can be a file mapped into memory."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array

SIEVE_SHIFT = 8  # a sieve tells shingles by their first 24 bits
AT_ONCE = 2_000_000  # shingles


class Entry(NamedTuple):
    day: int  # see `ages`
    pk: int
    work: int  # the same for records of one work
    fingerprint: Array


class ShingleIndex:
    """The earliest text comes first. A row is a place in that order.

    The array holds the number of texts, their days, keys, works and lengths, and their shingles.
    """

    def __init__(self, packed: Array) -> None:
        self.packed = packed
        head = 1 + 4 * int(packed[0])
        self.days, self.pks, self.works, lengths = packed[1:head].reshape(4, -1)
        self.starts = np.concatenate([[0], lengths.cumsum(dtype=np.int64)])
        self.shingles = packed[head:]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "ShingleIndex":
        ordered = sorted(entries, key=lambda entry: (entry.day, entry.pk))
        count = np.array([len(ordered)], np.uint32)
        head = np.array(
            [(entry.day, entry.pk, entry.work, len(entry.fingerprint)) for entry in ordered],
            np.uint32,
        )
        fingerprints = [entry.fingerprint for entry in ordered]
        return cls(np.concatenate([count, head.T.ravel(), *fingerprints]))

    def __len__(self) -> int:
        return len(self.pks)

    def __getitem__(self, row: int) -> Array:
        return self.shingles[self.starts[row] : self.starts[row + 1]]

    def rows_of(self, pks: Iterable[int]) -> Array:
        return np.flatnonzero(np.isin(self.pks, list(pks)))

    def entries_without(self, left_out: Iterable[int]) -> Iterator[Entry]:
        rows = np.delete(np.arange(len(self)), self.rows_of(left_out))
        days, pks, works = self.days.tolist(), self.pks.tolist(), self.works.tolist()
        for row in rows.tolist():
            yield Entry(days[row], pks[row], works[row], self[row])

    def holders(self, texts: Iterable[Array], *, shared_only: bool) -> tuple[Array, Array]:
        """Each shingle of these texts, once with each row that holds it, sorted by both.

        A few other shingles pass the sieve with them. `shared_only` leaves out those of one row.
        """
        wanted = np.zeros(1 << (32 - SIEVE_SHIFT), bool)
        amount = 0
        for text in texts:
            wanted[text >> SIEVE_SHIFT] = True
            amount += len(text)
        # Most shingles are in one text. Taking a range at a time drops them before they add up.
        edges = np.linspace(0, len(wanted), 2 + amount // (2 * AT_ONCE), dtype=int)
        found = []
        for low, high in pairwise(edges):
            sieve = np.zeros_like(wanted)
            sieve[low:high] = wanted[low:high]
            keys = self.sifted(sieve)
            if shared_only:
                repeated = np.zeros(len(keys) + 1, bool)
                repeated[1:-1] = (keys[1:] >> 32) == (keys[:-1] >> 32)
                keys = keys[repeated[1:] | repeated[:-1]]
            found.append(keys)
        keys = np.concatenate(found)
        return (keys >> 32).astype(np.uint32), keys.astype(np.int32)

    def sifted(self, sieve: Array) -> Array:
        """Sorted keys, each with a shingle in its upper half and a row in its lower."""
        found = [np.empty(0, np.uint64)]
        for start in range(0, len(self.shingles), AT_ONCE):
            shingles = self.shingles[start : start + AT_ONCE]
            places = np.flatnonzero(sieve[shingles >> SIEVE_SHIFT])
            rows = np.searchsorted(self.starts, places + start, "right") - 1
            found.append(shingles[places].astype(np.uint64) << 32 | rows.astype(np.uint64))
        return np.sort(np.concatenate(found))
