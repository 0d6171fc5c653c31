"""What guards every page."""

from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from collegia.hosting.handlers import Handler

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
)


def content_security_policy(get_response: Handler) -> Handler:
    """A view that needs another policy sets the header itself."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Signing in elsewhere is a form that redirects, perhaps through several hosts.
        leaves = settings.SOCIALACCOUNT_PROVIDERS and request.path.startswith("/accounts/")
        if not settings.DEBUG:
            response.setdefault("Content-Security-Policy", POLICY + (" https:" if leaves else ""))
        return response

    return middleware


class SignInOnly(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view: Any, *arguments: Any
    ) -> HttpResponseBase | None:
        # Django would read the session even for an open view, and so make it vary by cookie.
        is_closed = settings.SIGN_IN_ONLY and getattr(view, "login_required", True)
        return super().process_view(request, view, *arguments) if is_closed else None


class RefuseNullCharacters(MiddlewareMixin):
    """PostgreSQL can neither store nor look for them."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DataError) and "NUL" in str(error):
            return render(request, "400.html", {"cause": "It holds a null character."}, status=400)
        return None


def limit_request_size(get_response: Handler) -> Handler:
    """Refuse a large body before Django spools it to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = declared_size(request)
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:  # only then is the session read
            limit = limit_for(request)
            if size > limit:
                return render(request, "413.html", {"limit": limit}, status=413)
        return get_response(request)

    return middleware


def declared_size(request: HttpRequest) -> int:
    declared = request.META.get("CONTENT_LENGTH") or "0"
    return int(declared) if declared.isdecimal() else 0


def limit_for(request: HttpRequest) -> int:
    if request.user.is_staff:
        return settings.MAX_UPLOAD_BYTES
    if request.user.is_authenticated:
        return settings.MAX_LIBRARY_BYTES
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE
