"""Every failure is JSON with one sentence on its cause."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel

from collegia.presenters.network.query import BadQuery

logger = logging.getLogger(__name__)
SECONDS_TO_RECOVER = 10
DATABASE_AWAY = (OperationalError, InterfaceError)
EXPECTED = (
    HttpError,
    Http404,
    ValidationError,
    BadQuery,
    SuspiciousOperation,
    MultiPartParserError,
    *DATABASE_AWAY,
)


class Problem(BaseModel):
    detail: str


class TooFast(HttpError):
    def __init__(self, rate: int, seconds: int) -> None:
        super().__init__(429, f"The limit of {rate:,} a minute is used up. Wait {seconds} s.")
        self.seconds = seconds


def problem(status: int, detail: str) -> JsonResponse:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": str(SECONDS_TO_RECOVER)}}
    return JsonResponse({"detail": detail}, status=status, headers=headers.get(status))


def explain(request: HttpRequest, error: Any) -> JsonResponse:
    """For an error of an EXPECTED kind."""
    response = problem(*status_and_cause(error))
    if isinstance(error, TooFast):
        response["Retry-After"] = error.seconds
    return response


def status_and_cause(error: Exception) -> tuple[int, str]:
    if isinstance(error, DATABASE_AWAY):
        logger.error("The database did not answer the API: %s", error)
        return 503, "The database is away. Try again soon."
    match error:
        case HttpError():
            return error.status_code, error.message
        case Http404():
            return 404, str(error)
        case ValidationError():
            return 422, " ".join(f"{field_of(found)}: {found['msg']}." for found in error.errors)
        case BadQuery():
            return 422, str(error)
        case RequestDataTooBig():
            return 413, "The body is too large for this route."
    return 400, f"The request cannot be read: {error}"


def field_of(error: dict[str, Any]) -> str:
    return next(part for part in reversed(error["loc"]) if isinstance(part, str))
