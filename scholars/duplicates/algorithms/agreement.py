"""Whether two records agree on a field: True, False, or None where that cannot be told."""

from itertools import product
from typing import Any

from rapidfuzz import fuzz

from scholars.duplicates.algorithms.normalised import Name, NormalisedRecord, numbers_in

LONG_RANGE = 4  # pages; shorter texts, such as a meeting's abstracts, can share all of theirs


def equal(first: Any, second: Any) -> bool | None:
    return first == second if first and second else None


def may_be_one_name(first: str, second: str) -> bool:
    """Two letters may be initials that are run together."""
    shorter, longer = sorted((first, second), key=len)
    return longer.startswith(shorter if len(shorter) > 2 else shorter[0])


def same_person(first: Name, second: Name) -> bool:
    if first.family == second.family:
        given = list(product(first.given, second.given))
        return not given or any(may_be_one_name(*words) for words in given)
    # Given and family names may be swapped or run together, and accented letters lost.
    return (
        first.family in second.words
        or second.family in first.words
        or "".join(first.words) == "".join(second.words)
        or fuzz.ratio(first.family, second.family) >= 82
    )


def shared_authors(first: NormalisedRecord, second: NormalisedRecord) -> float | None:
    """The share of the shorter byline that is in the longer, which may be all that it lists."""
    fewer, more = sorted((first.authors, second.authors), key=len)
    if not fewer:
        return None
    if fewer == more:
        return 1
    return sum(any(same_person(name, other) for other in more) for name in fewer) / len(fewer)


def same_venue(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    if not (first.venue and second.venue):
        return None
    if first.venue == second.venue:
        return True
    return abbreviates(first.venue, second.venue) or abbreviates(second.venue, first.venue)


def abbreviates(short: list[str], full: list[str]) -> bool:
    """
    >>> abbreviates(["j", "natl", "marsh"], ["journal", "national", "marshes", "london"])
    True
    >>> abbreviates(["jnm"], ["journal", "national", "marshes"])
    True
    """
    if len(short) == 1 and len(full) > 1 and len(short[0]) > 1:
        initials = "".join(word[0] for word in full)
        if short[0] in initials:
            return True
    remaining = iter(full)  # each search goes on where the last ended, so the order must fit
    return all(any(shortens(word, other) for other in remaining) for word in short)


def shortens(word: str, other: str) -> bool:
    """It starts alike, and its letters are in the other in the same order."""
    letters = iter(other)
    return word[0] == other[0] and all(letter in letters for letter in word)


def same_volume(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    """Some catalogues put the year where they know no volume."""
    if first.volume != second.volume and (
        first.volume == first.year or second.volume == second.year
    ):
        return None
    return equal(first.volume, second.volume)


def same_issue(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    """Some catalogues put the issue in the venue: "Coastal Notes, Volume 4, Number 2"."""
    if first.text("venue") != second.text("venue"):
        ours, theirs = numbers_in(first.text("venue")), numbers_in(second.text("venue"))
        if len(ours) == len(theirs) and sorted(ours) != sorted(theirs):
            return False
    return equal(first.issue, second.issue)


def same_pages(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    if not (first.pages and second.pages):
        return None
    ours, theirs = first.pages, second.pages
    if ours.start == theirs.start or ours.end == theirs.end:
        return True
    if first.has_article_number != second.has_article_number:
        return None
    # One text may begin on the page where another ends, but not inside it.
    return None if ours.start < theirs.end and theirs.start < ours.end else False


def same_page_range(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    """The same first and last of several pages, which two texts hardly share by chance."""
    is_telling = first.page_count >= LONG_RANGE and not first.starts_on_page_one
    return is_telling and first.pages == second.pages


def same_date(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    """As far as both go. A year alone is no date."""
    shorter, longer = sorted((first.date, second.date), key=len)
    return longer.startswith(shorter) if "-" in shorter else None


def same_link(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    """One work has links to many sites, but seldom two to one site."""
    ours, theirs = first.link, second.link
    if ours and theirs and ours.site == theirs.site:
        return ours.path == theirs.path
    return None


def same_handle(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    """Where each also has a handle of its own, the one in common is their collection's."""
    ours, theirs = first.handles, second.handles
    if not (ours and theirs):
        return None
    return ours <= theirs or theirs <= ours


def book_and_part(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    return (first.is_book and second.is_part) or (second.is_book and first.is_part)


def same_type(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    return False if book_and_part(first, second) else equal(first.genre, second.genre)


def same_abstract(first: NormalisedRecord, second: NormalisedRecord) -> bool | None:
    """Between the two bounds lies an abstract that was revised."""
    length = min(len(first.abstract), len(second.abstract))
    if not length:
        return None
    likeness = fuzz.ratio(first.abstract[:length], second.abstract[:length])
    if likeness >= 90:
        return True
    if likeness < 70:
        return False
    return None
