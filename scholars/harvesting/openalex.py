"""Harvest an institution's works from OpenAlex."""

from typing import Any

from pydantic import BaseModel, ValidationError

from scholars.harvesting.errors import HarvestError, quoted
from scholars.harvesting.fetching import Fetcher, Response
from scholars.harvesting.haul import Haul, Listing
from scholars.readers.openalex import item_of

PER_PAGE = 100  # the most that OpenAlex gives
ADVICE = {
    401: "Check COLLEGIA_OPENALEX_KEY.",
    403: "Check COLLEGIA_OPENALEX_KEY, or wait: the rate limit may be reached.",
    429: "The day’s allowance may be used up; a free key in COLLEGIA_OPENALEX_KEY raises it.",
}


class Meta(BaseModel):
    count: int | None = None
    next_cursor: str | None


class Page(BaseModel):
    meta: Meta
    results: list[dict[str, Any]]


class Complaint(BaseModel):
    error: str = ""
    message: str = ""


def harvest_works(fetcher: Fetcher, base: str, ror: str, haul: Haul) -> None:
    """All of them each time: OpenAlex filters by date of change on paid plans alone."""
    arguments = {"filter": f"authorships.institutions.ror:{ror}", "per_page": str(PER_PAGE)}
    if fetcher.secret:
        arguments["api_key"] = fetcher.secret
    listing, cursor = Listing(haul), "*"
    while cursor:
        response = fetcher.get(f"{base.rstrip('/')}/works", arguments | {"cursor": cursor})
        page = page_of(response, fetcher.secret)
        cursor = (page.meta.next_cursor or "") if page.results else ""
        items = [item_of(work, line) for line, work in enumerate(page.results, 1)]
        listing.add_page(items, cursor, page.meta.count or 0)


def page_of(response: Response, key: str) -> Page:
    if response.status != 200:
        try:
            complaint = Complaint.model_validate_json(response.content)
        except ValidationError:
            complaint = Complaint()
        words = complaint.message or complaint.error
        reason = f": {quoted(words, key)}" if words else ""
        advice = ADVICE.get(response.status, "")
        raise HarvestError(f"OpenAlex answered {response.status_line}{reason}. {advice}".strip())
    try:
        return Page.model_validate_json(response.content)
    except ValidationError:
        raise HarvestError("The reply from OpenAlex is not a page of works.") from None
