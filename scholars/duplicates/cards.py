"""A record as matching sees it. Each field is normalised only when it is first compared."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from scholars.duplicates.titles import read_title
from scholars.identity.names import fold

FIELDS = ("title", "authors", "year", "venue", "volume", "issue", "pages", "doi", "type", "url")
ABSTRACT_READ = 600  # characters
OPENING = 60  # letters of it
MIN_ABSTRACT = 100  # bytes; a shorter one may be "No abstract is available."
AUTHORS_READ = 30
NUMBER = re.compile(r"\d+")
LINKING_WORDS = {"of", "the", "and", "for", "in", "on", "de", "la", "et", "und", "fur", "der"}
PREPRINT_SERVER = re.compile(
    r"rxiv\b|^corr\b|\bssrn\b|\bresearch ?square"
    r"|\bpre-?prints?\b|\b(?:working|discussion) ?paper|\bposted.content|\bsubmitted ?version"
    r"|预印本",
    re.I,
)
# arXiv, SSRN, Research Square, Preprints.org, ChemRxiv, TechRxiv, OSF, and bioRxiv and medRxiv.
PREPRINT_DOI = re.compile(r"10\.(?:(?:48550|2139|21203|20944|26434|36227|312\d\d)/|1101/\d)")
GENRES = {
    "thesis": re.compile(r"thesis|dissertation|学位论文|پایان", re.I),
    "material": re.compile(r"data ?set|software|poster|slides|presentation|video", re.I),
}
# Spreadsheets turn "1-9" into a date, "62 p" is a length, and "Suppl-29" has lost its first page.
NOT_PAGES = re.compile(
    r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^\d+ ?(?:p|pp|pages)\b|^[a-z]+-\d+$"
)
ARTICLE_NUMBER = re.compile(r"[a-oq-rt-z]{1,2}\d{4,}", re.I)
NO_ONE = {"", "anon", "anonymous", "et al", "others", "unknown"}
HONORIFICS = {"dr", "prof", "professor", "دکتر", "پروفسور", "مهندس"}


class Name(NamedTuple):
    family: str  # its longest word, as catalogues disagree on where a particle goes
    words: list[str]
    given: list[str]


class Card:
    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields = fields
        self.title = read_title(fields["title"])
        self.year: int | None = fields.get("year")
        self.doi: str = fields.get("doi", "").lower()

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    @cached_property
    def authors(self) -> list[Name]:
        return list(names_in(self.fields.get("authors", [])[:AUTHORS_READ]))

    @property
    def first_author(self) -> str:
        return next((name.family for name in names_in(self.fields.get("authors", []))), "")

    @property
    def venue(self) -> list[str]:
        return read_venue(self.text("venue")[:300])

    @property
    def volume(self) -> int | None:
        return next(iter(numbers_in(self.text("volume"))), None)

    @property
    def issue(self) -> int | None:
        return next(iter(numbers_in(self.text("issue"))), None)

    @cached_property
    def pages(self) -> tuple[int, int] | None:
        """
        >>> Card({"title": "Peat", "pages": "S617-20; discussion 621"}).pages
        (617, 620)
        """
        written = self.text("pages").lower()
        if not (numbers := numbers_in(written)) or NOT_PAGES.search(written):
            return None
        first, last = str(numbers[0]), str(numbers[:2][-1])
        return int(first), max(int(first), int(first[: -len(last)] + last))

    @property
    def has_article_number(self) -> bool:
        return bool(ARTICLE_NUMBER.fullmatch(self.text("pages")))

    @cached_property
    def abstract(self) -> str:
        return self.letters_of_abstract(ABSTRACT_READ)

    @cached_property
    def opening(self) -> str:
        return self.letters_of_abstract(2 * OPENING)[:OPENING]

    def letters_of_abstract(self, characters: int) -> str:
        written = self.text("abstract")
        is_real = len(written.encode()) >= MIN_ABSTRACT
        return fold(written[:characters]).replace(" ", "") if is_real else ""

    @property
    def is_preprint(self) -> bool:
        """A record that names a journal is not one, though it may link to one."""
        if names_a_preprint(self.text("type")) or names_a_preprint(self.text("venue")):
            return True
        if self.venue:
            return False
        return bool(PREPRINT_DOI.match(self.doi)) or names_a_preprint(self.text("url"))

    @property
    def genre(self) -> str:
        kind = self.text("type")
        return next((name for name, words in GENRES.items() if words.search(kind)), kind and "text")


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in NUMBER.findall(text[:100])]


def names_in(people: list[Mapping[str, Any]]) -> Iterator[Name]:
    names = (read_name(person.get("family", ""), person.get("given", "")) for person in people)
    return filter(None, names)


@lru_cache(maxsize=50_000)
def read_name(family: str, given: str) -> Name | None:
    words = [word for word in fold(family).split() if word not in HONORIFICS]
    if " ".join(words) in NO_ONE:
        return None
    first_names = fold(given).split()
    return Name(max(words, key=len), words + first_names, first_names)


@lru_cache(maxsize=10_000)
def read_venue(written: str) -> list[str]:
    words = fold(written).split()
    return [word for word in words if word not in LINKING_WORDS and not word[0].isdigit()]


@lru_cache(maxsize=10_000)
def names_a_preprint(text: str) -> bool:
    return bool(PREPRINT_SERVER.search(text))
