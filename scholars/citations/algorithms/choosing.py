"""Decide which recorded paper a cited work is, if any."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scholars.citations.algorithms.traits import KIND_BITS, Kind, Traits, can_be_one, differ


class Candidate(NamedTuple):
    """A recorded paper that has some key. They sort with the one to prefer first."""

    hidden: bool
    outside: bool
    pk: int
    title: int  # the number for the one that its page shows
    traits: Traits  # of the record that gave it the key


class Choice(NamedTuple):
    paper: int | None = None
    ambiguous: bool = False


def choose(traits: Traits, keys: Iterable[int], holders: Mapping[int, list[Candidate]]) -> Choice:
    """The surest kind of key that finds anything decides."""
    held = [key for key in keys if key in holders]
    for kind in sorted({key & KIND_BITS for key in held}):
        having = (one for key in held if key & KIND_BITS == kind for one in holders[key])
        found = sorted(one for one in having if may_be(kind, traits, one))
        if found:
            shown = [one for one in found if not one.hidden]
            return Choice(ambiguous=True) if are_different(kind, shown) else Choice(found[0].pk)
    return Choice()


def may_be(kind: int, traits: Traits, candidate: Candidate) -> bool:
    """In doubt, a work is taken for the one that is off the site, and so stays off it."""
    theirs = candidate.traits
    if kind <= Kind.DOI:
        return True
    if candidate.hidden and kind == Kind.LONG_TITLE:
        is_far_apart = traits.year and theirs.year and abs(traits.year - theirs.year) > 1
        return not (is_far_apart or differ(traits.author, theirs.author))
    if candidate.hidden and kind == Kind.PLACE:
        theirs = theirs._replace(title=0)
    return can_be_one(kind, traits, theirs)


def are_different(kind: int, candidates: list[Candidate]) -> bool:
    """Copies that are not folded, and versions, have one title."""
    if kind >= Kind.SHORT_TITLE:
        return len({one.pk for one in candidates}) > 1
    if kind == Kind.LONG_TITLE:
        return len({one.traits.author for one in candidates} - {""}) > 1
    return len({one.title for one in candidates} - {0}) > 1
