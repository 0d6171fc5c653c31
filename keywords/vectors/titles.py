"""Texts that are read for the words of their title alone, which is far quicker than analysis."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, distinct, incidence, positions_in, with_gaps
from keywords.numerics.ragged import KeyRows, row_of_each
from keywords.runtime.hashing import number_for, number_for_pair
from keywords.text.detection import parts_of
from keywords.text.types import BREAK
from keywords.vectors.features import Features

BREAK_KEY = 0
TITLE_WEIGHT = 2  # as in an analysed text


def stem_keys(title: str) -> list[int]:
    """In order. A last break keeps pairs from reaching into the next title."""
    [parts] = parts_of([title])
    stems = "".join(f"{part.language.stems(part.text)} {BREAK} " for part in parts)
    return list(map(key_of, stems.split()))


@lru_cache(maxsize=200_000)
def key_of(stem: str) -> int:
    return BREAK_KEY if stem == BREAK else number_for(stem)


def with_titles(features: Features, titles: KeyRows, is_title: Array) -> tuple[Sparse, Array]:
    """Term counts and the terms' keys, with these titles in the rows that `is_title` marks, and
    the analysed texts in the others. `titles` has a row for every one.

    A title's words join the terms. Its word pairs count only if analysed texts have them too.
    """
    if not is_title.any():
        return features.term_counts, features.term_keys
    words, word_ids = np.unique(titles.keys, return_inverse=True)
    keys = distinct(features.term_keys, words[words != BREAK_KEY])
    shape = (len(is_title), len(keys))

    following = np.roll(titles.keys, -1)
    is_pair = (titles.keys != BREAK_KEY) & (following != BREAK_KEY)
    pairs = number_for_pair(titles.keys[is_pair], following[is_pair])
    order = np.argsort(pairs)  # they are found far quicker in order
    rows = row_of_each(titles.starts)
    rows = np.concatenate([rows, rows[is_pair][order]])
    terms = np.concatenate([positions_in(keys, words)[word_ids], positions_in(keys, pairs[order])])
    of_titles = incidence(np.column_stack([rows, terms])[terms >= 0], shape)

    counts = with_gaps(features.term_counts, is_title)
    columns = np.searchsorted(keys, features.term_keys).astype(np.int32)
    counts = sparse.csr_array((counts.data, columns[counts.indices], counts.indptr), shape)
    return counts + TITLE_WEIGHT * of_titles, keys
