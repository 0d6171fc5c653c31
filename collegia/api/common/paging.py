"""Pages of a list. The cursor is an id or a place, so a deep page costs what the first does."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import Field, Schema
from pydantic import BaseModel

from collegia.accounts.admission import full_address
from collegia.presenters.network.query import LARGEST_KEY

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)
MAX_LIMIT = 100


class Paging(Schema):
    limit: int = Field(20, ge=1, le=MAX_LIMIT, description="The most items on a page.")
    cursor: int = Field(0, ge=0, le=LARGEST_KEY, description="As “next” gives it.")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The address of the next page, or null on the last.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"PageOf{params[0].__name__}"


def by_id(
    request: HttpRequest, paging: Paging, rows: QuerySet[Row], describe: Callable[[Row], Any]
) -> dict[str, Any]:
    """For a whole table. Rows that come or go meanwhile make no other row repeat or go missing."""
    found = list(rows.filter(pk__gt=paging.cursor).order_by("pk")[: paging.limit + 1])
    shown = found[: paging.limit]
    following = address(request, shown[-1].pk) if len(found) > len(shown) else None
    return {"items": list(map(describe, shown)), "next": following}


def by_place(
    request: HttpRequest,
    paging: Paging,
    keys: Sequence[int],
    describe: Callable[[list[int]], Iterable[Any]],
) -> dict[str, Any]:
    """For a ranked list. `describe` leaves out what has left the site since it was ranked."""
    end = paging.cursor + paging.limit
    following = address(request, end) if end < len(keys) else None
    return {"items": list(describe(list(keys[paging.cursor : end]))), "next": following}


def address(request: HttpRequest, cursor: int) -> str:
    parameters = request.GET.copy()
    parameters["cursor"] = str(cursor)
    return full_address(request, f"{request.path}?{parameters.urlencode()}")
