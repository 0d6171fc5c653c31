"""Harvest an institution's works from OpenAlex."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from keywords.runtime.batches import batched
from scholars.formats.openalex import item_of
from scholars.protocols.errors import AllowanceSpent, HarvestError, ToldToWait, quoted
from scholars.protocols.fetching import Fetcher, Response
from scholars.protocols.listing import Listing
from scholars.protocols.spool import RecordSpool

PER_PAGE = 100  # the most that OpenAlex gives
IDS_A_QUESTION = 50
NOT_A_PAGE = "The reply from OpenAlex is not a page of works."
ADVICE = {
    401: "Check COLLEGIA_OPENALEX_KEY.",
    403: "Check COLLEGIA_OPENALEX_KEY, or wait: the rate limit may be reached.",
    429: "The day’s allowance may be used up; a free key in COLLEGIA_OPENALEX_KEY raises it.",
}


class Meta(BaseModel):
    count: int | None = None
    next_cursor: str | None = None


class Page(BaseModel):
    meta: Meta
    results: list[dict[str, Any]]


class Complaint(BaseModel):
    error: str = ""
    message: str = ""


class OpenAlexClient:
    def __init__(self, fetcher: Fetcher, base: str, ror: str, spool: RecordSpool) -> None:
        self.fetcher = fetcher
        self.spool = spool
        self.address = f"{base.rstrip('/')}/works"
        self.institution = f"authorships.institutions.ror:{ror}"

    def harvest(self) -> None:
        """All works each time: OpenAlex filters by date of change on paid plans alone."""
        listing = Listing(self.spool)
        cursor = "*"
        while cursor:
            page = self.page(self.institution, cursor)
            cursor = (page.meta.next_cursor or "") if page.results else ""
            items = [item_of(work, line) for line, work in enumerate(page.results, 1)]
            listing.add_page(items, cursor, page.meta.count or 0)

    def ask_about(self, ids: list[str]) -> Iterator[tuple[str, bool]]:
        """A work that OpenAlex no longer ties to the institution counts as gone."""
        for some in batched(ids, IDS_A_QUESTION):
            page = self.page(f"{self.institution},openalex:{'|'.join(some)}", "*")
            found = {item_of(work).id for work in page.results}
            yield from ((one, one in found) for one in some)

    def ids_in_any_set(self) -> set[str]:
        """OpenAlex has no sets, so it has listed them all."""
        return self.spool.listed

    def page(self, filters: str, cursor: str) -> Page:
        arguments = {"filter": filters, "per_page": str(PER_PAGE), "cursor": cursor}
        page = page_of(ask(self.fetcher, self.address, arguments), self.fetcher.secret)
        # Taking this for the last page would make all later works look as if they had gone.
        if "next_cursor" not in page.meta.model_fields_set:
            raise HarvestError(NOT_A_PAGE)
        return page


def ask(fetcher: Fetcher, address: str, arguments: dict[str, str]) -> Response:
    """The fetcher's secret is the API key."""
    key = {"api_key": fetcher.secret} if fetcher.secret else {}
    try:
        return fetcher.get(address, arguments | key)
    except ToldToWait:
        raise AllowanceSpent(has_key=bool(key)) from None


def check_status(response: Response, key: str) -> None:
    if response.status != 200:
        try:
            complaint = Complaint.model_validate_json(response.content)
        except ValidationError:
            complaint = Complaint()
        words = complaint.message or complaint.error
        reason = f": {quoted(words, key)}" if words else ""
        advice = ADVICE.get(response.status, "")
        raise HarvestError(f"OpenAlex answered {response.status_line}{reason}. {advice}".strip())


def page_of(response: Response, key: str) -> Page:
    check_status(response, key)
    try:
        return Page.model_validate_json(response.content)
    except ValidationError:
        raise HarvestError(NOT_A_PAGE) from None
