"""From a format's raw values to a record: the one path that every foreign format takes.

A draft maps a field to all the values found for it, best first. Besides the record's fields it
may hold `subtitle`, `first_page`, `last_page`, `links` (identifiers of any kind), `keyword_lists`
and `citations` (both still to be split), `entity` (what it describes, if that is no paper), and
the keys that `statuses` reads.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from scholars.formats.errors import describe
from scholars.formats.markup import plain
from scholars.formats.people import person
from scholars.formats.statuses import status_of
from scholars.records import QUALIFIER, Deletion, Item, Record, Rejection, clean_text
from scholars.records.dates import from_solar_hijri, iso_date, year_in
from scholars.records.identifiers import DOI_IN_TEXT, HANDLE, doi_in
from scholars.records.model import given_fields, lower_case

Draft = dict[str, list[Any]]
FieldTable = Mapping[str, tuple[str, ...]]

AS_GIVEN = ("id", "type", "volume", "issue", "pages", "language", "indexed", "unconfirmed")
KEYWORD_SEPARATOR = re.compile(r"[;；|\n]")
ARABIC_SCRIPT = re.compile(r"[\u0600-\u06ff]")
NO_ABSTRACT = "[No abstract available]"


def table(**fields: str) -> FieldTable:
    """Where each field of a draft comes from: a format's keys, best first, between spaces."""
    return {field: tuple(keys.split()) for field, keys in fields.items()}


def gather(fields: FieldTable, values_of: Callable[[str], list[Any] | None]) -> Draft:
    draft: Draft = {}
    for field, keys in fields.items():
        for key in keys:
            if values := values_of(key):
                draft[field] = draft[field] + values if field in draft else values
    return draft


def validate(fields: dict[str, Any], line: int, blank: frozenset[str] | None) -> Item:
    try:
        return Record.model_validate({**fields, "line": line, "blank": blank})
    except ValidationError as error:
        return deletion_in(fields, line) or Rejection(line, describe(error))


def deletion_in(fields: dict[str, Any], line: int) -> Deletion | None:
    """An id and a hidden status are enough to withdraw a record: that takes no title."""
    given = given_fields(fields)
    if clean_text(given.get("title")) or lower_case(given.get("status")) != "hidden":
        return None
    record_id, source = clean_text(given.get("id", "")), clean_text(given.get("source", ""))
    if not (record_id and isinstance(record_id, str) and isinstance(source, str)):
        return None
    if source:
        record_id = record_id.removeprefix(source + QUALIFIER)
    return Deletion(record_id, line, source)


def finish(draft: Draft, line: int, blank: frozenset[str] | None = None) -> Item:
    draft = {field: values for field, values in draft.items() if values}
    if "entity" in draft:
        reason = f"it is not a paper: its entity type is {draft['entity'][0]}"
        return Rejection(line, reason, not_a_paper=True)
    fields = {field: draft[field][0] for field in AS_GIVEN if field in draft}
    title = title_of(draft)
    fields["title"] = title
    for field in ("abstract", "venue"):
        if field in draft and draft[field][0] != NO_ABSTRACT:
            fields[field] = plain(draft[field][0])
    if "pages" not in draft and "first_page" in draft:
        fields["pages"] = "-".join(draft["first_page"][:1] + draft.get("last_page", [])[:1])
    for field in ("authors", "advisors"):
        if field in draft:
            people = (person(one) if isinstance(one, str) else one for one in draft[field])
            fields[field] = [one for one in people if one]
    keywords = draft.get("keywords", []) + split_keywords(draft.get("keyword_lists", ()))
    if keywords:
        fields["keywords"] = distinct(map(plain, keywords))
    if "subjects" in draft:
        fields["subjects"] = distinct(map(plain, draft["subjects"]))
    references = draft.get("references", []) + dois_in(draft.get("citations", ()))
    if references:
        fields["references"] = distinct_references(references)
    fields["status"] = status_of(draft, title)
    add_dates(fields, draft)
    add_identifiers(fields, draft)
    return validate(fields, line, blank)


def title_of(draft: Draft) -> str:
    title = plain(draft["title"][0]).strip() if "title" in draft else ""
    subtitle = plain(draft["subtitle"][0]).strip() if "subtitle" in draft else ""
    if title and subtitle.lower() not in title.lower():
        separator = " " if title.endswith(("?", "!")) else ": "
        return title.rstrip(" :") + separator + subtitle
    return title


def without_full_stop(titles: list[str]) -> list[str]:
    """For catalogues that end every title with one."""
    return [title if title.endswith("..") else title.removesuffix(".") for title in titles]


def distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(str.strip, values)))


def distinct_references(references: list[Any]) -> list[Any]:
    """A DOI or an id that comes twice is kept once. Descriptions are not compared."""
    names = distinct(one for one in references if isinstance(one, str))
    return names + [one for one in references if not isinstance(one, str)]


def split_keywords(lists: Iterable[str]) -> list[str]:
    """Commas separate keywords only where nothing stronger does."""
    keywords: list[str] = []
    for text in map(plain, lists):
        parts = KEYWORD_SEPARATOR.split(text)
        keywords += parts if len(parts) > 1 else re.split("[,，،]", text)
    return keywords


def dois_in(citations: Iterable[str]) -> list[str]:
    return [doi_in(found) for text in citations for found in DOI_IN_TEXT.findall(text)]


def add_dates(fields: dict[str, Any], draft: Draft) -> None:
    dates = [text.strip()[:100] for text in draft.get("date", ())]
    years = (year_in(text[:100]) for text in (*draft.get("year", ()), *dates))
    year = next((year for year in years if year and year <= 2200), None)
    if year is None:
        return
    language = fields.get("language", "").lower()
    persian = language.startswith(("fa", "per")) or ARABIC_SCRIPT.search(fields["title"])
    if persian and not language.startswith("ar"):
        year = from_solar_hijri(year)
    fields["year"] = year
    fields["date"] = next((day for day in map(iso_date, dates) if str(year) in day), "")


def add_identifiers(fields: dict[str, Any], draft: Draft) -> None:
    links = [link.strip() for link in (*draft.get("url", ()), *draft.get("links", ()))]
    # A publisher's address may hold a DOI, but with more after it.
    candidates = (link for link in links if "doi." in link or not link.startswith("http"))
    dois = map(doi_in, [*draft.get("doi", ()), *candidates])
    fields["doi"] = next((doi for doi in dois if doi), "")
    pages = [link for link in links if link.startswith(("http://", "https://"))]
    handles = [f"hdl:{found[1]}" for found in map(HANDLE.search, links) if found]
    # The first, but a PDF only where there is nothing else.
    fields["url"] = min(pages, key=lambda link: link.lower().endswith(".pdf"), default="")
    identifiers = draft.get("identifiers", []) + handles
    if identifiers:
        fields["identifiers"] = distinct(identifiers)


def prefixed(scheme: str, values: list[str] | None) -> list[str]:
    return [f"{scheme}:{value}" for value in values or ()]
