"""A form that is sent twice, by a double click or a reload, acts once.

Django masks the CSRF token afresh for each page that it renders. The token and the other fields
therefore identify one sending of one form, and no template needs a key of its own. A request
without that field is never taken for a repeat.

A view that acts answers with a redirect, which is cached and given to any repeat. Other answers
(a form with errors, a search, a failure) changed nothing, so such a request may run again. A view
that acts and then shows a page must say so, with `shown_once`.
"""

import hashlib
import json
import time
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, UnreadablePostError
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from filelock import Timeout

from collegia.hosting.handlers import Handler, View
from scholars.database.locks import lock

SECONDS_TO_WAIT = 60
DOUBLE_CLICK_SECONDS = 2
SENT_BEFORE = "You had sent that before, so it was not done again. To repeat it, reload its page."


class Outcome(NamedTuple):
    location: str  # where a repeat leads
    notice: str  # what every repeat is told, if the view has something to say
    finished: float


class Sending(NamedTuple):
    arrived: float
    locks: ExitStack


def shown_once(response: HttpResponse, afterwards: str, notice: str) -> HttpResponse:
    """Mark a page that reports an action. A repeat is led to `afterwards`, and told `notice`."""
    response.outcome = Outcome(afterwards, notice, time.time())  # type: ignore[attr-defined]
    return response


class ActOnce:
    """It stands before the session's middleware, so that a repeat waits until that has saved."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        with ExitStack() as locks:
            request.sending = Sending(time.time(), locks)
            request.form_key = None
            response = self.get_response(request)
            if request.form_key and (outcome := outcome_of(request, response)):
                with suppress(OSError):  # a full disk must not make what was done look failed
                    caches["sent-forms"].set(request.form_key, tuple(outcome))
            return response

    def process_view(self, request: Any, view: View, *arguments: Any) -> HttpResponse | None:
        if getattr(view, "csrf_exempt", False) or not is_rendered_form(request):
            return None
        key = key_of(request)
        try:
            # Keys share 256 locks, so that their files do not pile up.
            request.sending.locks.enter_context(lock(f"form-{key[:2]}").acquire(SECONDS_TO_WAIT))
        except Timeout:
            return render(request, "503.html", status=503)
        if earlier := caches["sent-forms"].get(key):
            return answer_repeat(request, Outcome(*earlier), request.sending.arrived)
        request.form_key = key
        return None


def is_rendered_form(request: HttpRequest) -> bool:
    try:
        return request.method == "POST" and "csrfmiddlewaretoken" in request.POST
    except UnreadablePostError:  # an upload that broke off, which the CSRF check refuses
        return False


def key_of(request: HttpRequest) -> str:
    """It is keyed with the site's secret, as a field may hold a password."""
    files = []
    for name in request.FILES:
        for upload in request.FILES.getlist(name):
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append([name, upload.name, digest.hexdigest()])
    sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def outcome_of(request: HttpRequest, response: HttpResponse) -> Outcome | None:
    """None if the request may run again."""
    if marked := getattr(response, "outcome", None):
        return marked
    if not isinstance(response, HttpResponseRedirect) or is_signing_in(request, response):
        return None
    return Outcome(response.url, "", time.time())


def is_signing_in(request: HttpRequest, response: HttpResponseRedirect) -> bool:
    """These steps must run again: on a double click the browser drops the first answer, and
    the session's new cookie with it."""
    is_elsewhere = not url_has_allowed_host_and_scheme(response.url, request.get_host())
    if is_elsewhere or response.url.startswith(reverse(settings.LOGIN_URL)):
        return True
    old_session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return request.session.session_key != old_session and request.user.is_authenticated


def answer_repeat(request: HttpRequest, earlier: Outcome, arrived: float) -> HttpResponse:
    """A double click needs no remark: the first click's messages are waiting in the session."""
    if earlier.notice:
        messages.info(request, earlier.notice)
    elif arrived > earlier.finished + DOUBLE_CLICK_SECONDS:
        messages.info(request, SENT_BEFORE)
    return HttpResponseRedirect(earlier.location)
