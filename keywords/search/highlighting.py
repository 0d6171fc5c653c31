"""Mark the words of a text that match a query."""

from bisect import bisect_left
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from keywords.runtime.hashing import number_for, number_for_pair
from keywords.text.matching import words_with_spans

SNIPPET = 260  # characters
LEAD = 50
MAX_READ = 4000


class Piece(NamedTuple):
    text: str
    marked: bool = False


def matches(text: str, stems: Collection[str]) -> list[tuple[int, int]]:
    """Where they start and end. Those that touch are one."""
    spans: list[tuple[int, int]] = []
    for start, end, stem in words_with_spans(text[:MAX_READ]):
        if stem in stems:
            touches = spans and not text[spans[-1][1] : start].strip(" -")
            spans.append((spans.pop()[0] if touches else start, end))
    return spans


def spans_of_terms(text: str, keys: list[int]) -> list[list[tuple[int, int]]]:
    """Where each of these words and word pairs stands, in their order, less those not found."""
    words = [(a, b, number_for(stem)) for a, b, stem in words_with_spans(text[:MAX_READ])]
    pairs = [(a[0], b[1], number_for_pair(a[2], b[2])) for a, b in pairwise(words)]
    spans: dict[int, list[tuple[int, int]]] = {key: [] for key in keys}
    for start, end, key in words + pairs:
        spans.get(key, []).append((start, end))
    return list(filter(None, spans.values()))


def pieces(text: str, spans: list[tuple[int, int]], start: int = 0) -> list[Piece]:
    """The text from `start` on, cut at the spans, which are in order."""
    result = []
    for begin, end in spans:
        if start < end and begin < len(text):
            begin = max(begin, start)
            result += [Piece(text[start:begin]), Piece(text[begin:end], marked=True)]
            start = end
    return [piece for piece in [*result, Piece(text[start:])] if piece.text]


def highlighted(text: str, stems: Collection[str]) -> list[Piece]:
    """
    >>> [tuple(piece) for piece in highlighted("Birds of salt marshes", {"salt", "marsh"})]
    [('Birds of ', False), ('salt marshes', True)]
    """
    return pieces(text, matches(text, stems))


def snippet(text: str, stems: Collection[str]) -> list[Piece]:
    """The stretch with most matches."""
    spans = matches(text, stems)
    starts = [start for start, _ in spans]
    best = max(
        range(len(spans)),
        key=lambda n: bisect_left(starts, starts[n] + SNIPPET - LEAD) - n,
        default=0,
    )
    start = starts[best] - LEAD if spans and starts[best] > 2 * LEAD else 0
    start = start and max(text.find(" ", start, start + LEAD) + 1, start)
    end = start + SNIPPET
    end = max(text.find(" ", end, end + LEAD), end)
    shown = pieces(text[:end], spans, start)
    return [Piece("… ")] * bool(start) + shown + [Piece(" …")] * (end < len(text))
