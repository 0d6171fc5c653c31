"""Which routes need a token. The middleware has already found its owner."""

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from collegia.accounts.readers import reader_of
from recommender.models import Reader

HOW_TO_SIGN = "Make one on your settings page, and send it as “Authorization: Bearer TOKEN”."


class Token(HttpBearer):
    openapi_description = HOW_TO_SIGN

    def __call__(self, request: HttpRequest) -> object:
        if not request.user.is_authenticated:
            raise HttpError(401, f"This route needs a token. {HOW_TO_SIGN}")
        return super().__call__(request)

    def authenticate(self, request: HttpRequest, token: str) -> object:
        return request.user


class StaffToken(Token):
    openapi_description = "The token of a member of staff."

    def authenticate(self, request: HttpRequest, token: str) -> object:
        if not request.user.is_staff:
            raise HttpError(403, "This route needs the token of a member of staff.")
        return request.user


def owner(request: HttpRequest) -> Reader:
    reader = reader_of(request)
    assert reader, "only routes that need a token have an owner"
    return reader
