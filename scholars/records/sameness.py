"""Tell a corrected record from a different work under the same id."""

import re
from math import inf
from typing import Any

from rapidfuzz import fuzz

from keywords.runtime.hashing import digest
from keywords.text.normalising import normalise
from scholars.records import Record
from scholars.records.fields import Fields
from scholars.records.name_keys import name_key

MADE_UP = "auto-"
NUMBERING = re.compile(r"\b(?:\d+|[ivx]+)\b")
# What a source puts in the place of a title when it takes a record down.
PLACEHOLDER = re.compile(
    r"(?:(?:this|the|item|record|paper|article|publication|title|entry|has|been|was|is) )*"
    r"(?:removed|deleted|withdrawn|redacted|suppressed|hidden|embargoed|unavailable|tombstone)"
    r"(?: (?:item|record|paper|article|publication|entry|(?:by|at|on|for|due)\b.*))?"
)


def is_placeholder(title: str) -> bool:
    """
    >>> is_placeholder("[Removed]"), is_placeholder("Hidden Markov models")
    (True, False)
    """
    return bool(PLACEHOLDER.fullmatch(normalise(title[:200])))


def made_up_id(record: Record) -> str:
    """An id for a record that came with none: the same each time the record is imported."""
    place = [record.year, normalise(record.venue), record.volume, record.issue, record.pages]
    first_author = [name_key(author.name) for author in record.authors[:1]]
    links = [record.doi.lower(), record.url, record.identifiers]
    return MADE_UP + digest([normalise(record.title), first_author, record.date, place, links])


def same_work(old: Fields, new: Fields, record_id: str) -> bool:
    """Weigh the fields that both records have: each speaks for or against.

    No field decides alone. Titles get corrected, "Editorial" is many works, and chapters carry
    their book's DOI. In doubt the answer is no, as keeping both records loses nothing.
    """
    # Where the id is made up, no source vouches for it, and another abstract is another work.
    other_abstract = inf if record_id.startswith(MADE_UP) else 1.5
    evidence = {  # how to compare, weight for, weight against
        "title": (titles_alike, 3, 2.75),
        "abstract": (texts_alike, 3, other_abstract),
        "doi": (equal, 1.5, 3),
        "url": (equal, 1.5, 0.5),
        "authors": (share_a_name, 1, 3),
        "year": (equal, 0.5, 1),
        "pages": (equal, 0.5, 1),
    }
    return 0 < sum(  # noqa: SIM300
        pro if agree(old[name], new[name]) else -con
        for name, (agree, pro, con) in evidence.items()
        if old.get(name) and new.get(name)
    )


def adds_only_a_title(old: Fields, new: Fields) -> bool:
    """Whether all else that could tell the new record's work from another is in the old too."""
    telling = {"abstract": texts_alike, "authors": share_a_name, "doi": equal, "pages": equal}
    slight = {"year": equal, "url": equal}  # a tombstone may have these where its record had none
    return all(
        agree(old[name], new[name]) if old.get(name) else name in slight
        for name, agree in (telling | slight).items()
        if new.get(name)
    )


def equal(first: Any, second: Any) -> bool:
    return str(first).lower() == str(second).lower()


def families(people: list[Fields]) -> list[str]:
    return [normalise(person.get("family", "")) for person in people]


def share_a_name(first: Any, second: Any) -> bool:
    return not set(families(first)).isdisjoint(families(second))


def titles_alike(first: Any, second: Any) -> bool:
    """Nearly equal, or one extends the other. Part I is not part II."""
    shorter, longer = sorted((normalise(first), normalise(second)), key=len)
    numbers = [set(NUMBERING.findall(title)) for title in (shorter, longer)]
    if numbers[0] - numbers[1] and numbers[1] - numbers[0]:
        return False
    return f" {shorter} " in f" {longer} " or fuzz.ratio(shorter, longer) >= 85


def texts_alike(first: Any, second: Any) -> bool:
    return fuzz.ratio(first[:1000].lower(), second[:1000].lower()) >= 85
