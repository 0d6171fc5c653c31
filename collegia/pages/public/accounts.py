"""Invitations, claims, the demo's sign-in and password resets."""

import secrets
from datetime import timedelta

from allauth.account.views import PasswordResetView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from collegia.accounts import admission
from collegia.accounts.claims import ask_for_profile
from collegia.models import Invitation
from collegia.pages.common.reader_access import private
from recommender.models import Reader
from recommender.personal.own_papers import link_profile
from recommender.personal.visits import EARLIEST
from scholars.models import Scholar


@login_not_required
@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not Invitation.objects.open().filter(token=token).exists():
        return render(request, "account/invitation_gone.html", status=404)
    request.session[admission.SESSION_KEY] = token
    return redirect("account_signup")


@private
@require_POST
def claim(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    scholar = get_object_or_404(Scholar.objects.researchers(), pk=pk)
    ask_for_profile(reader, scholar)
    messages.success(request, f"Staff have been asked to confirm that you are {scholar}.")
    return redirect("feed")


@require_POST
def try_the_demo(request: HttpRequest) -> HttpResponse:
    """Each visitor gets an account of their own, as the sample's busiest researcher, who last
    looked before the sample's news came."""
    scholar = Scholar.objects.researchers().order_by("-paper_count", "pk").first()
    if not (settings.DEMO and scholar):
        raise Http404
    user = User.objects.create_user(f"visitor-{secrets.token_hex(4)}")
    reader = link_profile(user.pk, scholar)
    reader.visited, reader.build_seen = timezone.now() - timedelta(weeks=1), EARLIEST
    reader.save(update_fields=["visited", "build_seen"])
    login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    return redirect("feed")


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponseBase:
    if settings.HAS_MAIL:
        return PasswordResetView.as_view()(request)
    return render(request, "account/no_mail.html")
