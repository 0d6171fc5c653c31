"""What someone sees whose sign-in has ended, or whose page is too old to send a form."""

from urllib.parse import parse_qs, urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from collegia.hosting.handlers import Handler


def lead_to_sign_in(get_response: Handler) -> Handler:
    """Django's own redirect suits only a link. htmx would draw the sign-in page inside another,
    and afterwards the browser would ask for a fragment, or for an address that takes only forms."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_action = request.method == "POST" or is_htmx(request)
        if is_action and demands_sign_in(request, response):
            return to_sign_in(request)
        return response

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A browser that lost its cookies fails this check before anything asks who it is."""
    view = request.resolver_match.func if request.resolver_match else None
    is_private = hasattr(view, "login_url")  # which `login_required` leaves on a view
    is_closed = settings.SIGN_IN_ONLY and getattr(view, "login_required", True)
    if (is_private or is_closed) and not request.user.is_authenticated:
        return to_sign_in(request)
    return render(request, "403_csrf.html", {"page": page_behind(request)}, status=403)


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def demands_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    if not isinstance(response, HttpResponseRedirect):
        return False
    target = urlsplit(response.url)
    comes_back = parse_qs(target.query).get("next") == [request.get_full_path()]
    return target.path == reverse(settings.LOGIN_URL) and comes_back


def to_sign_in(request: HttpRequest) -> HttpResponse:
    query = {"ended": "form" if request.method == "POST" else "page"}
    if page := page_behind(request):
        query["next"] = page
    address = f"{reverse(settings.LOGIN_URL)}?{urlencode(query)}"
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def page_behind(request: HttpRequest) -> str:
    """The path and query of the page of this site that sent the request, if it is known."""
    address = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return ""
    path = urlsplit(address)._replace(scheme="", netloc="").geturl()
    return path if url_has_allowed_host_and_scheme(path, None) else ""
