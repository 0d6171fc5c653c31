"""Whether two spellings can be one person's name."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from keywords.text.normalising import HAN, normalise
from scholars.records.name_keys import full_name, name_key

PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le ten ter van von zu".split()  # noqa: SIM905
)
SUFFIXES = frozenset(["jr", "sr", "ii", "iii", "phd", "dr", "prof"])
RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
FAMILY_THEN_INITIALS = re.compile(r"(.*[a-z]) ((?:[A-Z][.\- ]*){1,3})")
SPELLED_OUT_UMLAUT = re.compile(r"(?<=[aou])e(?=\w)")


class Reading(NamedTuple):
    family: str  # its last word
    given: tuple[str, ...]  # all the other words

    @property
    def block(self) -> str:
        """Names are compared only within a block."""
        return f"{self.family} {self.given[0][0]}" if self.given else self.family

    @property
    def is_full(self) -> bool:
        return bool(self.given and len(self.given[0]) > 1) or bool(HAN.fullmatch(self.family))


class Spelling(NamedTuple):
    key: str
    readings: tuple[Reading, ...]  # the plain one first
    blocks: frozenset[str]  # of those

    @property
    def words(self) -> frozenset[str]:
        return frozenset([self.readings[0].family, *self.readings[0].given])

    @property
    def fullness(self) -> tuple[int, int]:
        given = self.readings[0].given
        return sum(len(word) > 1 for word in given), len(given)


class Match(IntEnum):
    NONE = 0
    LOOSE = 1  # in another order, or with a name shortened or a second surname left out
    PARTIAL = 2  # one has a middle name or initial that the other lacks
    CLOSE = 3  # word for word, though one may have initials


@lru_cache(maxsize=200_000)
def spelling_of(given: str, family: str) -> Spelling:
    """
    >>> spelling_of("Pia van der", "Orlund") == spelling_of("", "Orlund, Pia")
    True
    >>> spelling_of("", "Tesk BR").readings[0]
    Reading(family='tesk', given=('b', 'r'))
    """
    key = name_key(full_name(given, family))
    if HAN.fullmatch(key):
        return Spelling(key, (Reading(key, ()),), frozenset([key]))
    first, last = given_and_family_words(given, family)
    *others, surname = (first + last) or [key]

    readings = [Reading(surname, tuple(others))]
    if others and all(len(word) > 1 for word in others):
        # The family name may have been written first.
        readings.append(Reading(others[0], (*others[1:], surname)))
        readings.append(Reading("".join(others), (surname,)))
    if first and len(last) > 1:  # either of two surnames may stand alone
        readings += [Reading(last[0], tuple(first)), Reading(surname, tuple(first))]
    readings.append(Reading(SPELLED_OUT_UMLAUT.sub("", surname), tuple(others)))
    blocks = frozenset(reading.block for reading in readings)
    return Spelling("".join([*others, surname]), tuple(dict.fromkeys(readings)), blocks)


def given_and_family_words(given: str, family: str) -> tuple[list[str], list[str]]:
    """Normalised, with each initial as a word, and without particles."""
    if not given:
        family, _, given = family.partition(",")
    if not given and (initials := FAMILY_THEN_INITIALS.fullmatch(family)):
        family, given = initials.groups()
    if not (family.isupper() and len(given) > 2):
        given = RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), given)
    first, last = words(given), words(family)
    # "Van" and "Bin" are given names too, when they come first. The last word always stays.
    first = first[:1] + [word for word in first[1:] if word not in PARTICLES]
    kept = []
    for place, word in enumerate(last):
        comes_first = place == 0 and not first
        if word not in PARTICLES or comes_first or place == len(last) - 1:
            kept.append(word)
    return first, kept


def words(name: str) -> list[str]:
    return [word for word in normalise(name).split() if word not in SUFFIXES]


def match(first: Spelling, second: Spelling) -> Match:
    """
    >>> pia = spelling_of("Pia M.", "Orlund")
    >>> [match(pia, spelling_of(g, "Orlund")).name for g in ("P.M.", "Pia", "Pia K.", "Per")]
    ['CLOSE', 'PARTIAL', 'NONE', 'NONE']
    """
    if first.key == second.key:
        return Match.CLOSE
    if plain := readings_match(first.readings[0], second.readings[0]):
        return plain
    crossed = [(one, second.readings[0]) for one in first.readings[1:]]
    crossed += [(first.readings[0], other) for other in second.readings[1:]]
    return Match.LOOSE if any(readings_match(*pair) for pair in crossed) else Match.NONE


def readings_match(first: Reading, second: Reading) -> Match:
    if first.block != second.block:
        return Match.NONE
    if "".join(first.given) == "".join(second.given):
        return Match.CLOSE
    result = Match.CLOSE if len(first.given) == len(second.given) else Match.PARTIAL
    for pair in zip(first.given, second.given, strict=False):
        shorter, longer = sorted(pair, key=len)
        if not longer.startswith(shorter) or (shorter != longer and len(shorter) in (2, 3)):
            return Match.NONE
        if len(shorter) > 1 and shorter != longer:
            result = Match.LOOSE
    return result
