"""The decorator for pages that belong to one reader."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from collegia.accounts.readers import reader_of
from collegia.hosting.handlers import View
from recommender.personal.interests import TooMany


def private(view: View) -> View:
    """The view is given the signed-in reader, and reaches private data only through them."""

    @wraps(view)
    def with_reader(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, reader_of(request), **arguments)
        except TooMany as error:
            messages.error(request, str(error))
            return redirect("interests")

    return never_cache(login_required(with_reader))


def back(request: HttpRequest, otherwise: str = "feed") -> HttpResponse:
    target = request.POST.get("next", "")
    safe = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if safe else otherwise)
