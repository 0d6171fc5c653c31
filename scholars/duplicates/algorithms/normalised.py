"""A record as matching sees it. Each field is normalised only when it is first compared."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from keywords.text.normalising import normalise
from scholars.duplicates.algorithms.symbols import Sign, signs_in
from scholars.duplicates.algorithms.titles import read_title
from scholars.records.identifiers import DOI, handles_in

FIELDS = (
    "title", "authors", "year", "date", "type", "venue", "volume", "issue", "pages", "doi", "url",
    "identifiers",
)  # fmt: skip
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
VAGUE_TYPES = {"", "text", "other", "misc", "generic"}
PART_TYPE = re.compile(
    r"chap|section|part\b|article|paper|contribution|\bin(?:book|coll|proc)", re.I
)
BOOK_TYPE = re.compile(r"book(?!.?review)|monograph|^proceedings$", re.I)
CONFERENCE_TYPE = re.compile(r"conference|proceedings", re.I)
ISO_DATE = re.compile(r"\d{4}(?:-\d\d){1,2}")
MAY_HOLD_A_HANDLE = re.compile("handle|hdl")  # far quicker than reading each link
SITE = re.compile(r"https?://(?:www\.)?([^/]+)/(.*?)/?", re.I)
# Spreadsheets turn "1-9" into a date, "62 p" is a length, and "Suppl-29" has lost its first page.
NOT_PAGES = re.compile(
    r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^\d+ ?(?:p|pp|pages)\b|^[a-z]+-\d+$"
)
ARTICLE_NUMBER = re.compile(r"[a-oq-rt-z]{1,2}\d{4,}|\d{6,}", re.I)
NO_ONE = {"", "anon", "anonymous", "et al", "others", "unknown"}
HONORIFICS = {"dr", "prof", "professor", "دکتر", "پروفسور", "مهندس"}


class Name(NamedTuple):
    family: str  # its longest word, as catalogues disagree on where a particle goes
    words: list[str]
    given: list[str]


class Pages(NamedTuple):
    start: int
    end: int


class Link(NamedTuple):
    site: str
    path: str


class NormalisedRecord:
    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields = fields
        # Two DOIs may differ in a single mark, so one that stands for a title is not read as one.
        doi_for_title = DOI.fullmatch(self.text("title"))
        self.is_only_a_doi = doi_for_title is not None
        self.title = read_title("" if doi_for_title else self.text("title"))
        self.year: int | None = fields.get("year") or None
        self.doi = (self.text("doi") or (doi_for_title[1] if doi_for_title else "")).lower()
        self.pages = read_pages(self.text("pages"))

    def text(self, name: str) -> str:
        return self.fields.get(name) or ""

    def items(self, name: str) -> list[Any]:
        return self.fields.get(name) or []

    @cached_property
    def signs(self) -> set[Sign]:
        return signs_in(self.title.written)

    @cached_property
    def authors(self) -> list[Name]:
        names = map(name_of, self.items("authors")[:AUTHORS_READ])
        return [name for name in names if name]

    @property
    def first_author(self) -> str:
        for person in self.items("authors"):
            if name := name_of(person):
                return name.family
        return ""

    @property
    def date(self) -> str:
        """Many systems fill in an unknown month or day with 01, so those are left off."""
        found = ISO_DATE.match(self.text("date"))
        return found[0].removesuffix("-01").removesuffix("-01") if found else ""

    @property
    def link(self) -> Link | None:
        found = SITE.fullmatch(self.text("url").lower())
        return Link(*found.groups()) if found else None

    @property
    def handles(self) -> set[str]:
        links = [*self.items("identifiers"), self.text("url")]
        return handles_in(links) if MAY_HOLD_A_HANDLE.search(" ".join(links).lower()) else set()

    @property
    def venue(self) -> list[str]:
        return read_venue(self.text("venue")[:300])

    @property
    def volume(self) -> int | None:
        return first_number(self.text("volume"))

    @property
    def issue(self) -> int | None:
        return first_number(self.text("issue"))

    @property
    def page_count(self) -> int:
        return self.pages.end - self.pages.start + 1 if self.pages else 0

    @property
    def starts_on_page_one(self) -> bool:
        """As does every text that is online first, and the first of many an issue."""
        return self.pages is not None and self.pages.start == 1

    @property
    def has_article_number(self) -> bool:
        return bool(ARTICLE_NUMBER.fullmatch(self.text("pages")))

    @cached_property
    def abstract(self) -> str:
        return self.letters_of_abstract(ABSTRACT_READ)

    @property
    def opening(self) -> str:
        return self.letters_of_abstract(2 * OPENING)[:OPENING]

    def letters_of_abstract(self, characters: int) -> str:
        written = self.text("abstract")
        is_real = len(written.encode()) >= MIN_ABSTRACT
        return normalise(written[:characters]).replace(" ", "") if is_real else ""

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
        if kind.lower() in VAGUE_TYPES:
            return ""
        return next((name for name, words in GENRES.items() if words.search(kind)), "text")

    @property
    def is_book(self) -> bool:
        return bool(BOOK_TYPE.search(self.text("type"))) and not self.is_part

    @property
    def is_part(self) -> bool:
        """A chapter or an article, as against the book that holds it."""
        return bool(PART_TYPE.search(self.text("type")))

    @property
    def is_from_a_conference(self) -> bool:
        return bool(CONFERENCE_TYPE.search(self.text("type")))


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in NUMBER.findall(text[:100])]


def first_number(text: str) -> int | None:
    found = NUMBER.search(text[:100])
    return int(found[0]) if found else None


def read_pages(written: str) -> Pages | None:
    """
    >>> read_pages("S617-20; discussion 621")
    Pages(start=617, end=620)
    """
    if not written:
        return None
    numbers = numbers_in(written)
    if not numbers or NOT_PAGES.search(written.lower()):
        return None
    start = numbers[0]
    if len(numbers) == 1:
        return Pages(start, start)
    # The last page may give only the digits that differ from the first's.
    ending = str(numbers[1])
    end = int(str(start)[: -len(ending)] + ending)
    return Pages(start, max(start, end))


def name_of(person: Mapping[str, Any]) -> Name | None:
    return read_name(person.get("family") or "", person.get("given") or "")


@lru_cache(maxsize=50_000)
def read_name(family: str, given: str) -> Name | None:
    words = [word for word in normalise(family).split() if word not in HONORIFICS]
    if " ".join(words) in NO_ONE:
        return None
    first_names = normalise(given).split()
    return Name(max(words, key=len), words + first_names, first_names)


@lru_cache(maxsize=10_000)
def read_venue(written: str) -> list[str]:
    words = normalise(written).split()
    return [word for word in words if word not in LINKING_WORDS and not word[0].isdigit()]


@lru_cache(maxsize=10_000)
def names_a_preprint(text: str) -> bool:
    return bool(PREPRINT_SERVER.search(text))
