"""The decorator for pages that only staff may open."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from filelock import Timeout

from collegia.hosting.handlers import View


def staff_only(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise PermissionDenied
        try:
            return view(request, **arguments)
        except Timeout:
            busy = "Nothing was changed: an import or build is using the records. Try again soon."
            messages.error(request, busy)
            return redirect("staff")

    return never_cache(login_required(checked))
