"""Privacy switches, the digest, the Atom feed's address, and one's own data."""

import secrets

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from filelock import Timeout

from collegia.accounts.admission import full_address
from collegia.models import Claim
from collegia.pages.common.forms import ChangesOnly
from collegia.pages.common.reader_access import private
from recommender.models import Reader
from recommender.personal.digests import UNSUBSCRIBE
from recommender.personal.feedback import count_opened
from recommender.personal.personal_data import personal_data
from scholars.identity.opting_out import set_opted_out


class PreferencesForm(ChangesOnly, forms.Form):
    count_opened = forms.BooleanField(
        required=False,
        label="Learn a little from the papers that I open",
        help_text="Turning this off also forgets what you have opened.",
    )
    wants_digest = forms.BooleanField(required=False, label="E-mail me a few papers each week")
    opted_out = forms.BooleanField(
        required=False, label="Take me out of profiles, graphs, suggestions and exports"
    )

    def __init__(self, reader: Reader, data: QueryDict | None) -> None:
        stored = {"count_opened": reader.count_opened, "wants_digest": reader.wants_digest}
        super().__init__(data, initial=stored)
        digest = self.fields["wants_digest"]
        if settings.HAS_MAIL and reader.user.email:
            digest.help_text = f"To {reader.user.email}. No paper comes twice."
        else:
            digest.disabled = True
            digest.help_text = (
                "This takes a mail server on the site, and an address on your account."
            )
        if profile := reader.profile:
            opt_out = self.fields["opted_out"]
            opt_out.initial = profile.opted_out
            opt_out.help_text = format_html(
                "The name <bdi>{}</bdi> stays on your papers as plain text, "
                "and your own feed goes on working.",
                profile,
            )
        else:
            del self.fields["opted_out"]


@private
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest, reader: Reader) -> HttpResponse:
    form = PreferencesForm(reader, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        path = reverse("atom", args=[reader.feed_token]) if reader.feed_token else ""
        context = {"reader": reader, "form": form, "atom": path and full_address(request, path)}
        return render(request, "feed/preferences.html", context)

    changes = form.changes
    if "count_opened" in changes:
        count_opened(reader, changes["count_opened"])
    if "wants_digest" in changes:
        Reader.objects.filter(pk=reader.pk).update(wants_digest=changes["wants_digest"])
    try:
        if "opted_out" in changes and reader.profile:
            set_opted_out(reader.profile, changes["opted_out"])
        messages.success(request, "Saved.")
    except Timeout:
        messages.error(
            request, "Your public profile is unchanged: the site is busy. Try again soon."
        )
    return redirect("preferences")


@private
@require_POST
def atom_address(request: HttpRequest, reader: Reader) -> HttpResponse:
    if "first" in request.POST and reader.feed_token:
        messages.info(request, "You have an address already, so it was kept.")
        return redirect("preferences")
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
