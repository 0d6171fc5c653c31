from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponse]


def limit_request_size(get_response: View) -> View:
    """Refuse a large body before Django spools it to disk. Only staff have files to send."""

    def middleware(request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH") or "0"
        size = int(declared) if declared.isdecimal() else 0
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and (
            size > settings.MAX_UPLOAD_BYTES or not request.user.is_staff
        ):
            return render(request, "413.html", {"limit": settings.MAX_UPLOAD_BYTES}, status=413)
        return get_response(request)

    return middleware
