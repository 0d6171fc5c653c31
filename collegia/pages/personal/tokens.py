"""Make and revoke one's own API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from collegia.accounts.admission import full_address
from collegia.models import ApiToken
from collegia.pages.common.reader_access import private
from collegia.pages.common.repeats import shown_once
from recommender.models import Reader
from scholars.records import clean_text

MAX_TOKENS = 10
MAX_NAME = 100
MADE_ALREADY = (
    "That token is made, and is shown only once. If you missed it, revoke it and make another."
)


@private
@require_POST
def make(request: HttpRequest, reader: Reader) -> HttpResponse:
    """It answers with the secret itself: a redirect would have to store it on the way."""
    if reader.user.api_tokens.count() >= MAX_TOKENS:
        messages.error(request, f"You can have {MAX_TOKENS} tokens. Revoke one first.")
        return redirect("preferences")
    name = clean_text(request.POST.get("name", ""))[:MAX_NAME] or "Unnamed"
    secret = ApiToken.objects.issue(reader.user, name)
    context = {"name": name, "secret": secret, "origin": full_address(request, "/")}
    page = render(request, "feed/new_token.html", context)
    return shown_once(page, afterwards=reverse("preferences"), notice=MADE_ALREADY)


@private
@require_POST
def revoke(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    get_object_or_404(reader.user.api_tokens, pk=pk).delete()
    messages.success(request, "The token is revoked.")
    return redirect("preferences")
