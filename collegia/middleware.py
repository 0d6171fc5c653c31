from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponse]


def limit_request_size(get_response: View) -> View:
    """Refuse a large body before Django spools it to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH") or "0"
        size = int(declared) if declared.isdecimal() else 0
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and size > (limit := limit_for(request)):
            return render(request, "413.html", {"limit": limit}, status=413)
        return get_response(request)

    return middleware


def limit_for(request: HttpRequest) -> int:
    if request.user.is_staff:
        return settings.MAX_UPLOAD_BYTES
    if request.user.is_authenticated:
        return settings.MAX_LIBRARY_BYTES
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE
