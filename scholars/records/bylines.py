"""Find the same people in two bylines of one work, and put together what is known of each."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from rapidfuzz import fuzz

from keywords.text.normalising import normalise
from scholars.records.fields import Fields
from scholars.records.name_keys import full_name, name_key
from scholars.records.spelling import Match, match, spelling_of

SourceId = tuple[str, str]  # a source, and the id that it gives a person
Fit = Callable[[Fields, Fields], bool]

RESPELLED = 75  # likeness of two names, out of 100
MAX_COMPARISONS = 10_000  # of names that are not equal, as a byline may have thousands


def key_of(person: Fields) -> str:
    return name_key(full_name(person.get("given", ""), person.get("family", "")))


def as_written(person: Fields) -> tuple[str | None, ...]:
    return person.get("given"), person.get("family"), person.get("orcid")


def family_and_initial(person: Fields) -> tuple[str, str]:
    return normalise(person.get("family", "")), normalise(person.get("given", ""))[:1]


def ids_of(person: Fields, source: str) -> list[SourceId]:
    """In a record, a person has that source's `id`. In a work of several, they have `ids`."""
    if "ids" in person:
        return [(own_source, own_id) for own_source, own_id in person["ids"]]
    return [(source, person["id"])] if "id" in person else []


def with_ids(person: Fields, ids: Iterable[SourceId]) -> Fields:
    rest = {key: value for key, value in person.items() if key not in ("id", "ids")}
    distinct = [list(pair) for pair in dict.fromkeys(ids)]
    return rest | {"ids": distinct} if distinct else rest


def qualified(people: list[Fields], source: str) -> list[Fields]:
    """A record's byline, with ids that keep their meaning outside that record."""
    return [with_ids(person, ids_of(person, source)) for person in people]


def as_in_source(person: Fields, source: str) -> Fields:
    """With only the id that this source gives them, as a record has it."""
    own_ids = [own_id for own_source, own_id in ids_of(person, source) if own_source == source]
    rest = with_ids(person, [])
    return rest | {"id": own_ids[0]} if own_ids else rest


def align(first: list[Fields], second: list[Fields]) -> dict[int, int]:
    """For each place in the first byline, that of the same person in the second, if any.

    >>> pia, bo = {"given": "Pia", "family": "Orlund"}, {"given": "Bo", "family": "Tesk"}
    >>> align([pia, bo], [{"given": "B.", "family": "Tesk"}, pia | {"family": "Ørlundt"}])
    {0: 1, 1: 0}
    >>> align([pia, bo], [pia, {"given": "Ilo", "family": "Vash"}])
    {0: 0}
    """
    if list(map(as_written, first)) == list(map(as_written, second)):
        return {place: place for place in range(len(first))}
    alignment = Alignment(first, second)
    alignment.pair_by(lambda person: person.get("orcid"))
    alignment.pair_by(key_of)
    alignment.pair_where(share_an_id)
    alignment.pair_within(family_and_initial, names_fit)
    alignment.pair_where(names_fit)
    alignment.pair_where(is_respelled)
    return dict(sorted(alignment.places.items()))


class Alignment:
    """Each step pairs some of the people who are still alone."""

    def __init__(self, first: list[Fields], second: list[Fields]) -> None:
        self.first, self.second = dict(enumerate(first)), dict(enumerate(second))
        self.places: dict[int, int] = {}

    def pair(self, place: int, other_place: int) -> None:
        self.places[place] = other_place
        del self.first[place], self.second[other_place]

    def pair_by(self, key: Callable[[Fields], Hashable]) -> None:
        waiting = defaultdict(list)
        for place, person in reversed(self.second.items()):
            waiting[key(person)].append(place)
        for place, person in list(self.first.items()):
            if (own := key(person)) and waiting[own]:
                self.pair(place, waiting[own].pop())

    def pair_where(self, fit: Fit) -> None:
        self.pair_among(list(self.first), set(self.second), fit)

    def pair_within(self, key: Callable[[Fields], Hashable], fit: Fit) -> None:
        """Compares only those with the same key, which the longest byline can afford."""
        places, other_places = defaultdict(list), defaultdict(set)
        for place, person in self.first.items():
            places[key(person)].append(place)
        for place, person in self.second.items():
            other_places[key(person)].add(place)
        for own, group in places.items():
            self.pair_among(group, other_places[own], fit)

    def pair_among(self, places: list[int], other_places: set[int], fit: Fit) -> None:
        is_affordable = len(places) * len(other_places) <= MAX_COMPARISONS
        for place in places:
            others = self.second.keys() & (
                other_places if is_affordable else other_places & {place}
            )
            fitting = [one for one in sorted(others) if fit(self.first[place], self.second[one])]
            if fitting:
                self.pair(place, min(fitting, key=lambda other: abs(other - place)))


def share_an_id(first: Fields, second: Fields) -> bool:
    return not set(ids_of(first, "")).isdisjoint(ids_of(second, ""))


def have_other_orcids(first: Fields, second: Fields) -> bool:
    return "orcid" in first and "orcid" in second and first["orcid"] != second["orcid"]


def names_fit(first: Fields, second: Fields) -> bool:
    one, other = (spelling_of(p.get("given", ""), p.get("family", "")) for p in (first, second))
    return match(one, other) != Match.NONE and not have_other_orcids(first, second)


def is_respelled(first: Fields, second: Fields) -> bool:
    likeness = fuzz.ratio(key_of(first), key_of(second))
    return likeness >= RESPELLED and not have_other_orcids(first, second)


def replacements(first: list[Fields], second: list[Fields]) -> dict[int, int]:
    """Where a name has left the first byline and an unlike one has come, taken in order."""
    same = align(first, second)
    left = [place for place in range(len(first)) if place not in same]
    came = sorted(set(range(len(second))) - set(same.values()))
    return dict(zip(left, came, strict=False))


def abbreviates(short: Fields, full: Fields) -> bool:
    """Whether the first gives only initials where the second spells the given name out."""
    initials, words = (normalise(person.get("given", "")).split() for person in (short, full))
    if any(len(word) > 1 for word in initials) or all(len(word) == 1 for word in words):
        return False
    return all(word.startswith(initial) for initial, word in zip(initials, words, strict=False))


def enriched(people: list[Fields], others: list[Fields], *, keep_names: bool) -> list[Fields]:
    """With the ids, ORCIDs, affiliations and full given names that another byline has for them.

    Both bylines have qualified ids.
    """
    result = list(people)
    for place, other_place in align(people, others).items():
        person, other = people[place], others[other_place]
        details = {key: other[key] for key in ("orcid", "affiliation") if key in other}
        result[place] = with_ids(details | person, ids_of(person, "") + ids_of(other, ""))
        if not keep_names and abbreviates(person, other) and names_fit(person, other):
            result[place]["given"] = other["given"]
    return result
