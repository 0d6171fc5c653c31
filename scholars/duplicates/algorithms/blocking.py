"""Choose the few pairs worth comparing: those that share a key."""

from collections.abc import Iterable, Mapping
from zlib import adler32, crc32

import numpy as np
from numpy.typing import NDArray

from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.duplicates.algorithms.titles import Title, nearness

TITLE_END = 28  # bytes
SHORT_END = 12
MAX_BLOCK = 20
NEIGHBOURS = 1
Numbers = NDArray[np.int64]
ENTRY = np.dtype((np.int64, 2))  # a key and the id of a record that has it


def keys_of(record: NormalisedRecord) -> set[int]:
    """A slip in one field, or at one end of the title, leaves other keys as they were."""
    title = record.title.letters
    if record.is_only_a_doi:
        of_title = []
    elif record.title.is_stock:
        setting = f" {record.first_author} {record.year} {record.volume} {record.issue}"
        of_title = [title + setting.encode()]
    else:
        of_title = [title, title[:TITLE_END], title[-TITLE_END:]]
        if len(title) < 2 * TITLE_END:  # its ends overlap, so one slip could spoil both
            author = f" {record.first_author}".encode()
            of_title += [title[:SHORT_END] + author, title[-SHORT_END:] + author]
    place = f"{record.pages.start} {record.first_author} {record.year}" if record.pages else ""
    # Even for a title, odd for the rest.
    keys = {checksum(key) & ~1 for key in of_title}
    for other in (place, record.doi, record.opening, *record.handles):
        if other:
            keys.add(checksum(other.encode()) | 1)
    return keys


def checksum(key: bytes) -> int:
    """A stable 63-bit number, faster to make than a digest. A collision costs one comparison."""
    return (crc32(key) << 31) ^ adler32(key)


def worth_comparing(
    entries: Numbers, wanted: Numbers, titles: Mapping[int, Title]
) -> set[tuple[int, int]]:
    """Most titles that begin or end alike go on differently. Where `titles` has both, such a pair
    is dismissed without its records being read."""
    of_title = entries[:, 0] % 2 == 0
    pairs = set(candidates(entries[~of_title], wanted))
    for first, second in candidates(entries[of_title], wanted):
        if first not in titles or second not in titles or nearness(titles[first], titles[second]):
            pairs.add((first, second))
    return pairs


def sorted_columns(entries: Numbers) -> tuple[Numbers, Numbers]:
    """The keys and the ids, in the order of the keys and then of the ids."""
    keys, ids = entries.T
    order = np.lexsort((ids, keys))
    return keys[order], ids[order]


def candidates(entries: Numbers, wanted: Numbers) -> list[tuple[int, int]]:
    """Pairs of ids, the lower first, that share a key and of which one or both are `wanted`.

    A key that very many share says little, so there each record meets only its neighbours: the
    work stays linear, and a hundred exact copies are still chained together.

    >>> candidates(np.array([[7, 1], [7, 2], [7, 3], [8, 4]]), np.array([3, 4]))
    [(1, 3), (2, 3)]
    """
    keys, ids = sorted_columns(entries)
    _, sizes = np.unique(keys, return_counts=True)
    size_of_block = np.repeat(sizes, sizes)
    is_wanted = np.isin(ids, wanted)
    pairs = []
    places = np.flatnonzero(size_of_block > 1)
    for step in range(1, MAX_BLOCK):
        if step == NEIGHBOURS + 1:
            places = places[size_of_block[places] <= MAX_BLOCK]
        places = places[places + step < len(keys)]
        places = places[keys[places] == keys[places + step]]
        chosen = places[is_wanted[places] | is_wanted[places + step]]
        pairs.append(np.column_stack([ids[chosen], ids[chosen + step]]))
    firsts, seconds = np.concatenate(pairs).T.tolist()
    return sorted(set(zip(firsts, seconds, strict=True)))


def pairs_across(incoming: Numbers, stored: Numbers) -> list[tuple[int, int]]:
    """Each incoming id with the first few stored ids under each of its keys."""
    keys, ids = sorted_columns(stored)
    incoming_keys, incoming_ids = incoming.T
    starts = np.searchsorted(keys, incoming_keys, "left")
    ends = np.minimum(np.searchsorted(keys, incoming_keys, "right"), starts + MAX_BLOCK)
    pairs = set()
    for own, start, end in zip(incoming_ids.tolist(), starts, ends, strict=True):
        for other in ids[start:end].tolist():
            pairs.add((own, other))
    return sorted(pairs)


def entries_of(records: Iterable[tuple[int, NormalisedRecord]]) -> Numbers:
    keys: list[int] = []
    ids: list[int] = []
    for id, record in records:
        own = keys_of(record)
        keys += own
        ids += [id] * len(own)
    return np.column_stack([np.array(keys, np.int64), np.array(ids, np.int64)])
