"""What a record cites. One import can hold a million references, so they are plain data."""

from collections.abc import Iterable
from typing import Any, TypedDict, cast

from scholars.records.dates import year_in
from scholars.records.identifiers import DOI, clean_doi
from scholars.records.names import split_name
from scholars.records.text import clean_text

# A longer text is left out, as a title or an id that was cut short would be a wrong one.
MAX_TEXT = 1000
MAX_AUTHORS = 50
MAX_IDENTIFIERS = 10
TEXTS = ("id", "title", "venue", "volume", "pages")


class CitedAuthor(TypedDict, total=False):
    given: str
    family: str


class CitedWork(TypedDict, total=False):
    """No field is blank: what is not known is absent."""

    id: str  # in the source of the citing record
    doi: str
    identifiers: list[str]  # such as "pmid:123" and "openalex:W123"
    title: str
    year: int
    venue: str
    volume: str
    pages: str
    authors: list[CitedAuthor]


Reference = str | CitedWork  # a string is an id in the same source, or a DOI


def clean_references(values: Iterable[Any]) -> list[Reference]:
    """Whatever cannot be read is left out, so that it never costs the citing record.

    >>> clean_references([7, {"doi": "doi:10.1234/a"}, {"Title": " Mud ", "year": "soon"}, [], {}])
    ['7', '10.1234/a', {'title': 'Mud'}]
    """
    cleaned = (cited_work(one) if type(one) is dict else short_text(one) for one in values)
    return [reference for reference in cleaned if reference]


def cited_work(given: dict[Any, Any]) -> Reference:
    work: dict[str, Any] = {}
    for key, value in given.items():
        name = str(key).strip().lower()
        if value and name in CLEANERS and (cleaned := CLEANERS[name](value)):
            work[name] = cleaned
    if len(work) == 1 and (only := work.get("id") or work.get("doi")):
        return str(only)
    return cast(CitedWork, work)


def short_text(value: Any) -> str:
    text = clean_text(value)
    return text if type(text) is str and len(text) <= MAX_TEXT else ""


def valid_doi(value: Any) -> str:
    doi = clean_doi(short_text(value))
    return doi if DOI.fullmatch(doi) else ""


def valid_year(value: Any) -> int | None:
    year = value if type(value) is int else year_in(short_text(value)[:100])
    return year if year and 1000 <= year <= 2200 else None


def identifiers(value: Any) -> list[str]:
    values = value[:MAX_IDENTIFIERS] if type(value) is list else [value]
    return list(filter(None, map(short_text, values)))


def authors(value: Any) -> list[CitedAuthor]:
    if type(value) is str:
        value = value.split(";", MAX_AUTHORS)
    return list(filter(None, map(author, value[:MAX_AUTHORS]))) if type(value) is list else []


def author(value: Any) -> CitedAuthor:
    parts = value if type(value) is dict else {"name": value}
    given, family = short_text(parts.get("given")), short_text(parts.get("family"))
    if not family and (name := short_text(parts.get("name")) or given):
        given, family = split_name(name)
    if not family:
        return {}
    return {"given": given, "family": family} if given else {"family": family}


CLEANERS: dict[str, Any] = dict.fromkeys(TEXTS, short_text) | {
    "doi": valid_doi,
    "identifiers": identifiers,
    "year": valid_year,
    "authors": authors,
}


def names_of(reference: Reference) -> list[str]:
    """The id and the DOI by which it names a record, where it has them.

    >>> names_of("r3"), names_of({"doi": "10.1234/a", "title": "Mud"})
    (['r3'], ['10.1234/a'])
    """
    if isinstance(reference, str):
        return [reference]
    return [name for name in (reference.get("id"), reference.get("doi")) if name]
