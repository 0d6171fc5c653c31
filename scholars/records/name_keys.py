"""How a name is shown, and the keys by which names and titles are compared."""

from collections.abc import Mapping
from typing import Any

from keywords.runtime.hashing import number_for
from keywords.text.normalising import HAN, normalise


def full_name(given: str, family: str) -> str:
    """
    >>> full_name("Pia", "Orlund"), full_name("岫嵐", "林")
    ('Pia Orlund', '林岫嵐')
    """
    if HAN.fullmatch(family + given):
        return family + given
    return f"{given} {family}".strip()


def name_key(name: str) -> str:
    """What the spellings of one name have in common.

    >>> name_key("ORLUND, Pía") == name_key("Pia Orlund")
    True
    >>> name_key("Xiao-Ming Li") == name_key("Xiaoming Li") != name_key("Li Xiaoming")
    True
    """
    family, _, given = name.partition(",")
    return normalise(full_name(given.strip(), family.strip())).replace(" ", "") or name


def name_parts(person: Mapping[str, Any]) -> list[str]:
    """A stored name as catalogues order it: family, then given."""
    return list(filter(None, (person.get("family"), person.get("given"))))


def work_key(title: str) -> int:
    """A number that copies of one work share. It is 0 for a title too short to tell them by."""
    words = normalise(title)
    return number_for(words) if len(words) >= 20 or len(words.encode()) >= 24 else 0
