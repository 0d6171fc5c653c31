"""Privacy switches, the digest, the Atom feed's address, and one's own data."""

import secrets

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from filelock import Timeout

from collegia.accounts.admission import full_address
from collegia.models import Claim
from collegia.pages.reading.access import private
from recommender.digests import UNSUBSCRIBE
from recommender.models import Reader
from recommender.reading.feedback import count_opened
from recommender.reading.personal_data import personal_data
from scholars.identity.opting_out import set_opted_out


@private
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest, reader: Reader) -> HttpResponse:
    can_mail = bool(settings.HAS_MAIL and reader.user.email)
    if request.method != "POST":
        path = reverse("atom", args=[reader.feed_token]) if reader.feed_token else ""
        context = {
            "reader": reader,
            "can_mail": can_mail,
            "atom": path and full_address(request, path),
        }
        return render(request, "feed/preferences.html", context)

    count_opened(reader, "count_opened" in request.POST)
    if can_mail:
        Reader.objects.filter(pk=reader.pk).update(wants_digest="wants_digest" in request.POST)
    try:
        if (scholar := reader.profile) and scholar.opted_out != ("opted_out" in request.POST):
            set_opted_out(scholar, not scholar.opted_out)
        messages.success(request, "Saved.")
    except Timeout:
        messages.error(
            request, "Your public profile is unchanged: the site is busy. Try again soon."
        )
    return redirect("preferences")


@private
@require_POST
def atom_address(request: HttpRequest, reader: Reader) -> HttpResponse:
    reader.feed_token = "" if "revoke" in request.POST else secrets.token_urlsafe()
    reader.save(update_fields=["feed_token"])
    return redirect("preferences")


@private
@require_safe
def download(request: HttpRequest, reader: Reader) -> HttpResponse:
    user = User.objects.filter(pk=reader.user_id)
    data = {
        **user.values(
            "username", "email", "first_name", "last_name", "date_joined", "last_login"
        ).get(),
        "sign_ins": list(
            user.exclude(socialaccount=None).values(
                "socialaccount__provider", "socialaccount__extra_data"
            )
        ),
        "asked_to_be": list(
            Claim.objects.filter(user=reader.user_id).values_list("scholar__name", flat=True)
        ),
        "api_tokens": list(reader.user.api_tokens.values("name", "created")),
        **personal_data(reader),
    }
    headers = {"Content-Disposition": 'attachment; filename="collegia.json"'}
    return JsonResponse(
        data, headers=headers, json_dumps_params={"indent": 2, "ensure_ascii": False}
    )


@private
@require_POST
def delete(request: HttpRequest, reader: Reader) -> HttpResponse:
    """The last member of staff keeps their sign-in, or no one could run the site."""
    user = reader.user
    if user.is_staff and User.objects.filter(is_staff=True).count() == 1:
        reader.delete()
        messages.success(request, "Your reading data is deleted. The only staff sign-in stays.")
    else:
        logout(request)
        user.delete()
        messages.success(request, "Your account and all its data are deleted.")
    return redirect("home")


@login_not_required
@csrf_exempt  # a mail program posts here by itself; the signature is the permission
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        reader = Reader.objects.filter(pk=UNSUBSCRIBE.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":  # never on GET, which mail scanners follow
        reader.update(wants_digest=False)
    return render(request, "feed/unsubscribe.html", {"done": not reader.filter(wants_digest=True)})
