"""Tell a corrected record from a different work that happens to carry the same id."""

import re
from math import inf

from rapidfuzz import fuzz

from keywords.digests import digest
from scholars.identity.names import fold, name_key
from scholars.records import Record

MADE_UP = "auto-"
NUMBERING = re.compile(r"\b(?:\d+|[ivx]+)\b")


def made_up_id(record: Record) -> str:
    """An id for a record that came with none: the same each time the record is imported."""
    place = [record.year, fold(record.venue), record.volume, record.issue, record.pages]
    first_author = [name_key(author.name) for author in record.authors[:1]]
    links = [record.doi.lower(), record.url, record.identifiers]
    return MADE_UP + digest([fold(record.title), first_author, record.date, place, links])


def same_work(old: Record, new: Record) -> bool:
    """Weigh the fields that both records have: each speaks for or against.

    No field decides alone. Titles get corrected, "Editorial" is many works, and chapters carry
    their book's DOI. In doubt the answer is no, as keeping both records loses nothing.
    """
    # Where the id is made up, no source vouches for it, and another abstract is another work.
    other_abstract = inf if new.id.startswith(MADE_UP) else 1.5
    names = [{fold(author.family) for author in record.authors} for record in (old, new)]
    evidence = [  # whether both have it, whether they agree, weight for, weight against
        (True, titles_alike(old.title, new.title), 3, 2.75),
        (old.abstract and new.abstract, texts_alike(old.abstract, new.abstract), 3, other_abstract),
        (old.doi and new.doi, old.doi.lower() == new.doi.lower(), 1.5, 3),
        (old.url and new.url, old.url == new.url, 1.5, 0.5),
        (all(names), names[0] & names[1], 1, 3),
        (old.year and new.year, old.year == new.year, 0.5, 1),
        (old.pages and new.pages, old.pages == new.pages, 0.5, 1),
    ]
    return sum(pro if agree else -con for both, agree, pro, con in evidence if both) > 0


def titles_alike(first: str, second: str) -> bool:
    """Nearly equal, or one extends the other. Part I is not part II."""
    shorter, longer = sorted((fold(first), fold(second)), key=len)
    numbers = [set(NUMBERING.findall(title)) for title in (shorter, longer)]
    if numbers[0] - numbers[1] and numbers[1] - numbers[0]:
        return False
    return f" {shorter} " in f" {longer} " or fuzz.ratio(shorter, longer) >= 85


def texts_alike(first: str, second: str) -> bool:
    return fuzz.ratio(first[:1000].lower(), second[:1000].lower()) >= 85
