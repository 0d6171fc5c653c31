"""What a reference or a record says about which work it means, and the keys that it is found by."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from keywords.runtime.hashing import number_for
from keywords.text.normalising import normalise
from scholars.records import QUALIFIER, Reference, clean_doi

# Even one that could never be registered is matched with the record that has it.
LOOSE_DOI = re.compile(r"(?:(?:info:|urn:)?doi[:/ ] ?)?(10\.[\d.]+/\S+)", re.I)
OPENALEX = re.compile(r"(?:openalex:\s*|(?:https?://)?openalex\.org/(?:works/)?)(W\d{1,18})", re.I)
BARE_OPENALEX = re.compile(r"W\d{1,18}")
PMID = re.compile(r"(?:pmid:\s*|(?:https?://)?pubmed\.ncbi\.nlm\.nih\.gov/)(\d{1,12})/?", re.I)
PARTICLES = re.compile(r"^(?:van(?:de[rn]?)?|von|de)(?=...)")
NUMBER = re.compile(r"\d+")
SMALL_WORDS = frozenset({"a", "and", "de", "der", "for", "fur", "in", "of", "on", "the", "und"})
LONG_TITLE = 24  # bytes. A shorter one, such as "Editorial", says little by itself


class Kind(IntEnum):
    """Of key, the surest first. A key holds its kind in its lowest bits."""

    ID = 0
    DOI = 1
    OPENALEX = 2
    PMID = 3
    LONG_TITLE = 4
    SHORT_TITLE = 5  # with the year and first author
    PLACE = 6  # the first author, year, volume and first page


KIND_BITS = 7


class Traits(NamedTuple):
    """In normal form. What is not known is blank or 0."""

    doi: str = ""
    openalex: str = ""
    pmid: str = ""
    title: int = 0  # a number for it
    year: int = 0
    author: str = ""  # the first one's family name
    venue: str = ""  # its initials, which an abbreviation keeps

    @property
    def has_identifier(self) -> bool:
        return bool(self.doi or self.openalex or self.pmid)

    def filled_from(self, other: "Traits") -> "Traits":
        if self == other:
            return self
        return Traits._make([own or theirs for own, theirs in zip(self, other, strict=True)])


class Naming(NamedTuple):
    """One way in which a work is named."""

    traits: Traits
    keys: list[int]  # the surest first
    fields: Mapping[str, Any]  # as they were written


def key_for(kind: Kind, text: str) -> int:
    return number_for(text) & ~KIND_BITS | kind


def id_key(source: str, local_id: str) -> int:
    return key_for(Kind.ID, f"{source}{QUALIFIER}{local_id}")


def fields_of(reference: Reference) -> Mapping[str, Any]:
    return {"id": reference} if isinstance(reference, str) else reference


def id_keys(fields: Mapping[str, Any], source: str) -> list[int]:
    """Of the records that a reference may name by id: in the citing source, or else in one that it
    spells out."""
    given = fields.get("id")
    if not given:
        return []
    own = id_key(source, given)
    return [own, key_for(Kind.ID, given)] if QUALIFIER in given else [own]


def naming_of(fields: Mapping[str, Any], source: str, *, indexed: bool = False) -> Naming:
    """An id that is itself a DOI or the like names the same work in every source.

    >>> one = naming_of({"id": "https://doi.org/10.1234/AB"}, "scopus")
    >>> one.keys == naming_of({"doi": "10.1234/ab"}, "pure").keys
    True
    """
    given = fields.get("id", "")
    own_doi = doi_from(given)
    doi = doi_from(fields.get("doi", "")) or own_doi
    openalex, pmid = numbers_in([given] if given and not own_doi else [], indexed)
    keys = [] if own_doi or openalex or pmid else id_keys(fields, source)[-1:]
    if identifiers := fields.get("identifiers"):
        listed = numbers_in(identifiers, False)
        openalex, pmid = openalex or listed[0], pmid or listed[1]
    for kind, text in ((Kind.DOI, doi), (Kind.OPENALEX, openalex), (Kind.PMID, pmid)):
        if text:
            keys.append(key_for(kind, text))

    year, authors = fields.get("year") or 0, fields.get("authors")
    author = family_name(authors[0].get("family", "")) if authors else ""
    words = real_title(fields.get("title", ""))
    title = number_for(words) if words else 0
    if len(words.encode()) >= LONG_TITLE:
        keys.append(title & ~KIND_BITS | Kind.LONG_TITLE)
    elif words:
        keys.append(key_for(Kind.SHORT_TITLE, f"{words} {year} {author}"))
    if author and year and (place := place_of(fields.get("volume", ""), fields.get("pages", ""))):
        keys.append(key_for(Kind.PLACE, f"{author} {year} {place}"))
    venue = initials(fields.get("venue", ""))
    return Naming(Traits(doi, openalex, pmid, title, year, author, venue), keys, fields)


def doi_from(text: str) -> str:
    if "10." not in text:
        return ""
    match = LOOSE_DOI.fullmatch(clean_doi(text))
    return match[1].lower() if match else ""


def numbers_in(identifiers: list[str], indexed: bool) -> tuple[str, str]:
    """The OpenAlex id and the PMID. A bare "W12" is OpenAlex's only in an index's record."""
    openalex = pmid = ""
    for text in identifiers:
        if match := OPENALEX.fullmatch(text):
            openalex = openalex or match[1].upper()
        elif match := PMID.fullmatch(text):
            pmid = pmid or match[1].lstrip("0")
        elif indexed and BARE_OPENALEX.fullmatch(text):
            openalex = openalex or text
    return openalex, pmid


def squeezed(text: str) -> str:
    """Sources differ on hyphens and spaces too."""
    return normalise(text).replace(" ", "")


def family_name(written: str) -> str:
    """
    >>> {family_name(name) for name in ("van der Tesk", "VANDERTESK", "Tesk")}
    {'tesk'}
    """
    return PARTICLES.sub("", squeezed(written), count=1)


def real_title(title: str) -> str:
    """In normal form. A DOI that stands in for a title is none."""
    return squeezed(title) if title and not doi_from(title) else ""


def place_of(volume: str, pages: str) -> str:
    """
    >>> place_of("V12", "101-109"), place_of("12", "")
    ('12 101', '')
    """
    number, page = NUMBER.search(volume), NUMBER.search(pages)
    return f"{number[0].lstrip('0')} {page[0].lstrip('0')}" if number and page else ""


@lru_cache(maxsize=50_000)
def initials(venue: str) -> str:
    """
    >>> initials("The Journal of Coastal Ecology"), initials("J COAST ECOL")
    ('jce', 'jce')
    """
    return "".join(word[0] for word in normalise(venue).split() if word not in SMALL_WORDS)


def differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def have_other_identifiers(one: Traits, other: Traits) -> bool:
    """An index may list one DOI twice, so where both have a DOI it decides."""
    if one.doi and other.doi:
        return one.doi != other.doi
    return differ(one.pmid, other.pmid) or differ(one.openalex, other.openalex)


def look_alike(kind: int, one: Traits, other: Traits) -> bool:
    """Whether two that share a title or a place agree in the rest, identifiers aside."""
    if kind == Kind.PLACE:
        same_venue = one.venue.startswith(other.venue) or other.venue.startswith(one.venue)
        return same_venue and not differ(one.title, other.title)
    if kind == Kind.LONG_TITLE:
        return not (differ(one.year, other.year) or differ(one.author, other.author))
    return True


def can_be_one(kind: int, one: Traits, other: Traits) -> bool:
    """Whether two that share a key of this kind name the same work."""
    if kind <= Kind.PMID:
        return not differ(one.doi, other.doi)
    return look_alike(kind, one, other) and not have_other_identifiers(one, other)
