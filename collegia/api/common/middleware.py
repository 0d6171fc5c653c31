"""What every request to the API passes before its body is read."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from ninja.errors import HttpError

from collegia.api.common.access import HOW_TO_SIGN
from collegia.api.common.errors import EXPECTED, explain, problem
from collegia.api.common.rates import count_request
from collegia.hosting.handlers import Handler
from collegia.hosting.middleware import declared_size
from collegia.models import ApiToken

PREFIX = "/api/v1/"
DOCS = "/api/v1/docs"
CAUSES = {405: "This route takes only {allowed}.", 500: "The server failed; its log says why."}


def guard_api(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PREFIX) or request.path_info == DOCS:
            return get_response(request)
        try:
            admit(request)
        except EXPECTED as error:
            response: HttpResponse = explain(request, error)
        else:
            response = as_json(get_response(request))
        patch_vary_headers(response, ["Authorization"])
        if "Authorization" in request.headers:
            add_never_cache_headers(response)
        return response

    return middleware


def admit(request: HttpRequest) -> None:
    """The user is the token's owner or no one: a session counts for nothing here."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    is_signed = scheme.lower() == "bearer"  # a proxy in front may use another scheme
    token = ApiToken.objects.with_secret(secret.strip()) if is_signed else None
    request.user = token.user if token else AnonymousUser()
    count_request(request, token)
    if is_signed and not token:
        raise HttpError(401, f"The token is unknown or revoked. {HOW_TO_SIGN}")
    if settings.SIGN_IN_ONLY and not token:
        raise HttpError(401, f"This site needs a token for every route. {HOW_TO_SIGN}")
    if request.user.is_staff:
        limit = settings.MAX_UPLOAD_BYTES
        exception = ""
    else:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        exception = ", except with a staff token"
    if declared_size(request) > limit:
        raise HttpError(413, f"A body may have up to {limit:,} bytes{exception}.")


def as_json(response: HttpResponse) -> HttpResponse:
    """For the errors that Django and Ninja word themselves."""
    if response.status_code < 400 or "json" in response.get("Content-Type", ""):
        return response
    allowed = response.get("Allow", "")
    cause = CAUSES.get(response.status_code, response.reason_phrase).format(allowed=allowed)
    response.content = problem(response.status_code, cause).content
    response["Content-Type"] = "application/json"
    return response
