"""Mark the words of a text that match a query."""

from bisect import bisect_left
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from keywords.runtime.hashing import number_for, number_for_pair
from keywords.text.matching import words_with_spans

SNIPPET = 260  # characters
LEAD = 50  # characters before the first match
MAX_READ = 4000  # characters

Span = tuple[int, int]  # start and end


class Piece(NamedTuple):
    text: str
    marked: bool = False


def matches(text: str, stems: Collection[str]) -> list[Span]:
    """Where words with these stems stand. Those that touch are one."""
    spans: list[Span] = []
    for start, end, stem in words_with_spans(text[:MAX_READ]):
        if stem not in stems:
            continue
        if spans:
            last_start, last_end = spans[-1]
            if not text[last_end:start].strip(" -"):
                spans[-1] = (last_start, end)
                continue
        spans.append((start, end))
    return spans


def spans_of_terms(text: str, keys: list[int]) -> list[list[Span]]:
    """Where each of these words and word pairs stands, in their order, less those not found."""
    words = words_with_spans(text[:MAX_READ])
    keyed = [(word, number_for(word.stem)) for word in words]
    spans: dict[int, list[Span]] = {key: [] for key in keys}
    for word, key in keyed:
        if key in spans:
            spans[key].append((word.start, word.end))
    for (first, first_key), (second, second_key) in pairwise(keyed):
        key = number_for_pair(first_key, second_key)
        if key in spans:
            spans[key].append((first.start, second.end))
    return [found for found in spans.values() if found]


def pieces(text: str, spans: list[Span], start: int = 0) -> list[Piece]:
    """The text from `start` on, cut at the spans, which are in order."""
    result = []
    for begin, end in spans:
        if start < end and begin < len(text):
            begin = max(begin, start)
            result.append(Piece(text[start:begin]))
            result.append(Piece(text[begin:end], marked=True))
            start = end
    result.append(Piece(text[start:]))
    return [piece for piece in result if piece.text]


def highlighted(text: str, stems: Collection[str]) -> list[Piece]:
    """
    >>> [tuple(piece) for piece in highlighted("Birds of salt marshes", {"salt", "marsh"})]
    [('Birds of ', False), ('salt marshes', True)]
    """
    return pieces(text, matches(text, stems))


def snippet(text: str, stems: Collection[str]) -> list[Piece]:
    """The stretch with most matches."""
    spans = matches(text, stems)
    start = snippet_start(text, spans)
    end = start + SNIPPET
    space = text.find(" ", end, end + LEAD)
    if space >= 0:
        end = space
    shown = pieces(text[:end], spans, start)
    if start:
        shown.insert(0, Piece("… "))
    if end < len(text):
        shown.append(Piece(" …"))
    return shown


def snippet_start(text: str, spans: list[Span]) -> int:
    """At a word shortly before the densest matches, or 0 if those come early."""
    if not spans:
        return 0
    starts = [start for start, _ in spans]

    def matches_shown(first: int) -> int:
        return bisect_left(starts, starts[first] + SNIPPET - LEAD) - first

    first_match = starts[max(range(len(starts)), key=matches_shown)]
    if first_match <= 2 * LEAD:
        return 0
    space = text.find(" ", first_match - LEAD, first_match)
    return space + 1 if space >= 0 else first_match - LEAD
