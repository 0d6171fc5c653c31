"""Ask OpenAlex about works, within its limits, and pay for each request before it is made.

Only what is free to all is used. Filters on the date when a work was added or changed take a paid
plan, and following a cursor takes a key, so lists go by publication date and by page number.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Protocol
from urllib.parse import quote

import httpx

from scholars.formats.json_paths import text_at
from scholars.formats.openalex import item_of, open_access_link, short_ids
from scholars.protocols.addresses import web_url
from scholars.protocols.errors import HarvestError
from scholars.protocols.fetching import Fetcher, Response
from scholars.protocols.openalex import NOT_A_PAGE, PER_PAGE, Page, ask, check_status, page_of
from scholars.records import Record
from scholars.records.identifiers import clean_doi

# In credits, of which 10,000 are one US dollar. A work that is asked for by itself is free.
LIST_COST = 1
SEARCH_COST = 10
ALLOWANCE_WITHOUT_KEY = 1000
ALLOWANCE_WITH_KEY = 10_000

MAX_VALUES = 100  # in one filter
MAX_VALUES_BYTES = 3400  # which leaves room for the rest in an address of 4,094
MAX_PAGES = 100
MAX_DOI_BYTES = 900
WORK_ID = re.compile(r"W\d{1,15}")
# In a filter, these would be read as operators or as the name of another filter.
FILTER_SYNTAX = re.compile(r"[,|\"+!*\s]|[a-z]:")

NOT_PAPERS = ("paratext", "peer-review", "supplementary-materials")
NOT_NEWS = (*NOT_PAPERS, "erratum", "retraction", "libguides", "dataset")

IDENTITY = ("id", "doi", "ids", "title", "type", "publication_year", "is_retracted")
LINKS = ("primary_location", "best_oa_location", "open_access")
DESCRIPTION = (*IDENTITY, *LINKS, "publication_date", "language", "biblio", "authorships")
ABSTRACT = "abstract_inverted_index"
REFERENCES = "referenced_works"
EVERYTHING = (*DESCRIPTION, ABSTRACT, REFERENCES)


class Meter(Protocol):
    def charge(self, credits: int) -> None:
        """Raises if the request must not be made."""

    def note_remaining(self, credits: int) -> None:
        """What OpenAlex says is left of the day's allowance."""


class MeteredFetcher(Fetcher):
    """Every request passes the meter, also one that is tried again or redirected."""

    def __init__(self, base: str, key: str, meter: Meter) -> None:
        super().__init__([web_url(base).raw_host.decode()], key)
        self.base = web_url(base)
        self.meter = meter

    def request(self, url: httpx.URL) -> Response:
        if (url.scheme, url.netloc) != (self.base.scheme, self.base.netloc):
            raise HarvestError("OpenAlex redirected to another host, which is not followed.")
        self.meter.charge(cost_of(url))
        response = super().request(url)
        remaining = response.headers.get("X-RateLimit-Remaining", "")
        if remaining.isdecimal() and response.status == 200:
            self.meter.note_remaining(int(remaining[:9]))
        return response


def cost_of(url: httpx.URL) -> int:
    if "search" in url.params:
        return SEARCH_COST
    return LIST_COST if "filter" in url.params else 0


@dataclass(frozen=True)
class FoundWork:
    """A work as OpenAlex gave it, with the fields that were asked for."""

    data: dict[str, Any]

    @property
    def id(self) -> str:
        return next(filter(WORK_ID.fullmatch, short_ids(self.data, "id")), "")

    @property
    def doi(self) -> str:
        return clean_doi(text_at(self.data, "doi")).lower()

    @property
    def references(self) -> list[str]:
        cited = filter(WORK_ID.fullmatch, short_ids(self.data, REFERENCES))
        return [one for one in dict.fromkeys(cited) if one != self.id]

    @property
    def open_access_url(self) -> str:
        return open_access_link(self.data)

    def record(self) -> Record | None:
        """None if it has no title, or is a cover, a referee's report or the like."""
        if not self.id or text_at(self.data, "type") in NOT_PAPERS:
            return None
        item = item_of(self.data)
        return item if isinstance(item, Record) else None


class OpenAlexLookup:
    def __init__(self, base: str, key: str, meter: Meter) -> None:
        self.fetcher = MeteredFetcher(base, key, meter)
        self.address = f"{base.rstrip('/')}/works"

    def close(self) -> None:
        self.fetcher.close()

    def by_doi(self, dois: Sequence[str], fields: Sequence[str]) -> list[FoundWork]:
        dois = [doi.lower() for doi in dois if len(quote(doi, safe="")) <= MAX_DOI_BYTES]
        awkward = list(filter(FILTER_SYNTAX.search, dois))
        listed = self.having("doi", [doi for doi in dois if doi not in awkward], fields)
        return listed + [work for doi in awkward if (work := self.alone(f"doi:{doi}", fields))]

    def having(
        self, name: str, values: Sequence[str], fields: Sequence[str], *conditions: str
    ) -> list[FoundWork]:
        """The works that have one of these values under a filter's name."""
        return [
            work
            for some in alternatives(values)
            for work in self.listed([f"{name}:{some}", *conditions], fields, pages=3)
        ]

    def citing(self, ids: Sequence[str], first: date, last: date, pages: int) -> list[FoundWork]:
        """The newest of the papers that were published between two days and cite any of these."""
        return [
            work
            for some in alternatives(ids)
            for work in self.listed(
                [f"cites:{some}", *news_between(first, last)],
                EVERYTHING,
                pages,
                sort="publication_date:desc",
            )
        ]

    def about(self, phrases: Sequence[str], first: date, last: date) -> list[FoundWork]:
        """A page of papers with the first phrase and one of the others, the best match first."""
        words = (" ".join(re.findall(r"\w+", phrase.lower())) for phrase in phrases)
        leading, *others = (f'"{phrase[:60]}"' for phrase in words)
        search = f"{leading} AND ({' OR '.join(others)})" if others else leading
        return self.listed(news_between(first, last), EVERYTHING, pages=1, search=search)

    def retracted(self, first: date, last: date) -> list[FoundWork]:
        """All retracted works that were published between two days."""
        filters = ["is_retracted:true", *published_between(first, last)]
        opening = self.page(filters, IDENTITY, 1)
        if (opening.meta.count or 0) > MAX_PAGES * PER_PAGE and first < last:
            middle = first + (last - first) // 2
            return self.retracted(first, middle) + self.retracted(middle + timedelta(1), last)
        return self.listed(filters, IDENTITY, MAX_PAGES, opening)

    def listed(
        self,
        filters: list[str],
        fields: Sequence[str],
        pages: int,
        opening: Page | None = None,
        **arguments: str,
    ) -> list[FoundWork]:
        page = opening or self.page(filters, fields, 1, **arguments)
        results = list(page.results)
        for number in range(2, pages + 1):
            if len(page.results) < PER_PAGE or len(results) >= (page.meta.count or 0):
                break
            page = self.page(filters, fields, number, **arguments)
            results += page.results
        works = {work.id: work for work in map(FoundWork, results) if work.id}
        return list(works.values())

    def page(self, filters: list[str], fields: Sequence[str], number: int, **more: str) -> Page:
        arguments = {
            "filter": ",".join(filters),
            "select": ",".join(fields),
            "per_page": str(PER_PAGE),
            "page": str(number),
        }
        return page_of(ask(self.fetcher, self.address, arguments | more), self.fetcher.secret)

    def alone(self, name: str, fields: Sequence[str]) -> FoundWork | None:
        address = f"{self.address}/{quote(name, safe=':')}"
        response = ask(self.fetcher, address, {"select": ",".join(fields)})
        if response.status in (400, 404):
            return None
        check_status(response, self.fetcher.secret)
        try:
            return FoundWork(dict(json.loads(response.content)))
        except (ValueError, TypeError, RecursionError):
            raise HarvestError(NOT_A_PAGE) from None


def published_between(first: date, last: date) -> list[str]:
    return [f"from_publication_date:{first}", f"to_publication_date:{last}"]


def news_between(first: date, last: date) -> list[str]:
    return [*published_between(first, last), f"type:!{'|'.join(NOT_NEWS)}"]


def alternatives(values: Iterable[str]) -> Iterator[str]:
    """The values joined into as few filters as OpenAlex takes.

    >>> [some.count("|") + 1 for some in alternatives(f"W{n}" for n in range(150))]
    [100, 50]
    """
    some: list[str] = []
    size = 0
    for value in values:
        added = len(quote(f"{value}|", safe=""))
        if len(some) == MAX_VALUES or size + added > MAX_VALUES_BYTES:
            yield "|".join(some)
            some, size = [], 0
        some.append(value)
        size += added
    if some:
        yield "|".join(some)
