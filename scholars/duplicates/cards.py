"""A record as matching sees it. Each field is normalised only when it is first compared."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from scholars.duplicates.titles import read_title
from scholars.identity.names import fold

FIELDS = ("title", "authors", "year", "venue", "volume", "issue", "pages", "doi", "type", "url")
ABSTRACT_READ = 600  # characters
MIN_ABSTRACT = 100  # bytes; a shorter one may be "No abstract is available."
AUTHORS_READ = 30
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
HONORIFICS = {"dr", "prof", "professor", "دکتر", "پروفسور", "مهندس"}


class Name(NamedTuple):
    family: str  # its longest word, as catalogues disagree on where a particle goes
    words: list[str]
    initials: set[str]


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
        names = map(read_name, self.fields.get("authors", [])[:AUTHORS_READ])
        return [name for name in names if name]

    @property
    def first_author(self) -> str:
        name = next(filter(None, map(read_name, self.fields.get("authors", []))), None)
        return name.family if name else ""

    @cached_property
    def venue(self) -> list[str]:
        words = fold(self.text("venue")[:300]).split()
        return [word for word in words if word not in LINKING_WORDS and not word[0].isdigit()]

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
        return self.opening(ABSTRACT_READ)

    def opening(self, characters: int) -> str:
        written = self.text("abstract")[:characters]
        return fold(written).replace(" ", "") if len(written.encode()) >= MIN_ABSTRACT else ""

    @property
    def is_preprint(self) -> bool:
        """A record that names a journal is not one, though it may link to one."""
        if any(PREPRINT_SERVER.search(self.text(name)) for name in ("type", "venue")):
            return True
        by_link = PREPRINT_DOI.match(self.doi) or PREPRINT_SERVER.search(self.text("url"))
        return bool(by_link) and not self.venue

    @property
    def genre(self) -> str:
        kind = self.text("type")
        return next((name for name, words in GENRES.items() if words.search(kind)), kind and "text")


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text[:100])]


def read_name(person: Mapping[str, Any]) -> Name | None:
    family, given = (fold(person.get(part, "")).split() for part in ("family", "given"))
    family = [word for word in family if word not in HONORIFICS]
    if not family or family in (["anonymous"], ["anon"], ["et", "al"], ["others"], ["unknown"]):
        return None
    return Name(max(family, key=len), family + given, {word[0] for word in given})
