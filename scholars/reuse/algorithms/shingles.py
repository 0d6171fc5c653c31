"""A text as its shingles: each run of three stemmed words, or of six Chinese characters.

Stop words, numbers and punctuation are skipped. Unlike a build's analysis, this tells no language
and segments no Chinese: a passage must read the same wherever it is pasted, and reading is cheap.
"""

import zlib
from array import array
from functools import lru_cache

import numpy as np

from keywords.numerics.matrices import Array
from keywords.text.language import MAX_WORD
from keywords.text.reuse_terms import CHARACTER, TOKEN, reuse_term
from scholars.reuse.algorithms.boilerplate import without_boilerplate

VERSION = 1  # raise it when a text's shingles or the rules of matching change
WORDS, CHARACTERS = 3, 6
CHARACTER_WEIGHT = 0.25  # of a word
MIXER = np.uint64(0x9E3779B97F4A7C15)

Span = tuple[int, int]


@lru_cache(maxsize=200_000)
def code_of(token: str) -> int:
    """Zero for a word that is skipped, and odd for a character of an unspaced script."""
    stem = reuse_term(token)
    return zlib.crc32(stem.encode()) << 2 | 2 | bool(CHARACTER.match(token)) if stem else 0


def codes_in(text: str) -> bytes:
    return array("Q", filter(None, map(code_of, TOKEN.findall(text)))).tobytes()


# What stands between two spaces recurs, and is looked up far faster than it is read.
remembered_codes_in = lru_cache(maxsize=200_000)(codes_in)


def shingles_of(codes: Array) -> tuple[Array, Array]:
    """The shingle that starts at each word, as 32 bits, and the place of its last word."""
    unspaced = codes & 1
    padded = np.concatenate([codes, np.zeros(CHARACTERS, np.uint64)])
    mixed = np.zeros(len(codes), np.uint64)
    for step in range(CHARACTERS if unspaced.any() else WORDS):
        longer = (mixed + padded[step : step + len(codes)]) * MIXER
        mixed = longer if step < WORDS else np.where(unspaced, longer, mixed)
    last = np.arange(len(codes)) + np.where(unspaced, CHARACTERS - 1, WORDS - 1)
    return (mixed >> 33 << 1 | unspaced).astype(np.uint32), last


def fingerprint(text: str) -> Array:
    """The text's distinct shingles, in ascending order.

    >>> np.array_equal(fingerprint("Terns nest on shingle"), fingerprint("A tern nests in shingle"))
    True
    """
    parts = without_boilerplate(text).split()
    codes = [remembered_codes_in(p) if len(p) < MAX_WORD else codes_in(p) for p in parts]
    shingles, last = shingles_of(np.frombuffer(b"".join(codes), np.uint64))
    return np.unique(shingles[last < len(last)])


def weights(shingles: Array) -> Array:
    """How many words of text each stands for."""
    return np.where(shingles & 1, np.float32(CHARACTER_WEIGHT), np.float32(1))


def size(shingles: Array) -> float:
    return len(shingles) - (1 - CHARACTER_WEIGHT) * np.count_nonzero(shingles & 1)


class Shingled:
    """A text that knows where each of its shingles stands."""

    def __init__(self, text: str) -> None:
        tokens = TOKEN.finditer(without_boilerplate(text))
        words = [token for token in tokens if code_of(token[0])]
        shingles, last = shingles_of(np.array([code_of(word[0]) for word in words], np.uint64))
        self.text = text
        self.spans = [word.span() for word in words]
        self.last = last
        self.shingles = shingles

    def runs(self, shared: Array) -> list[Span]:
        """The first and last words of these shingles. Those that overlap or touch are one run."""
        runs: list[Span] = []
        found = np.isin(self.shingles, shared) & (self.last < len(self.last))
        for first in np.flatnonzero(found).tolist():
            last = int(self.last[first])
            if runs and first <= runs[-1][1] + 1:
                start, end = runs.pop()
                runs.append((start, max(end, last)))
            else:
                runs.append((first, last))
        return runs

    def passages(self, shared: Array) -> list[Span]:
        """Where the runs start and end in the text as written."""
        return [(self.spans[first][0], self.spans[last][1]) for first, last in self.runs(shared)]

    def share(self, shared: Array) -> float:
        """How much of the text those passages are, leaving out boilerplate and skipped words."""
        words = sum(last - first + 1 for first, last in self.runs(shared))
        return round(words / max(len(self.spans), 1), 4)
