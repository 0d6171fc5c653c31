"""Invitations, allowed domains and claims. What people read is not shown here, or anywhere."""

import re

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.core.validators import DomainNameValidator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from collegia.accounts.admission import full_address, invite
from collegia.accounts.claims import give_profile
from collegia.models import AllowedDomain, Claim, Invitation
from collegia.pages.common.staff_access import staff_only
from recommender.models import Reader
from recommender.personal.interests import unlink_profile
from scholars.models import Scholar, StaffMember

MAX_INVITATIONS = 50


class InvitationForm(forms.Form):
    addresses = forms.CharField(
        label="E-mail addresses",
        widget=forms.Textarea({"rows": 3}),
        help_text=f"Up to {MAX_INVITATIONS}. Those on the staff list get their profile at once.",
    )

    def clean_addresses(self) -> list[str]:
        words = re.split(r"[\s,;<>]+", self.cleaned_data["addresses"].lower())
        found = list(dict.fromkeys(word for word in words if "@" in word))
        if not 0 < len(found) <= MAX_INVITATIONS:
            raise forms.ValidationError(f"Give 1 to {MAX_INVITATIONS} e-mail addresses.")
        for address in found:
            forms.EmailField(error_messages={"invalid": "One is no e-mail address."}).clean(address)
        return found


class DomainForm(forms.Form):
    domain = forms.CharField(max_length=200, help_text="Such as example.edu. Subdomains are apart.")

    def clean_domain(self) -> str:
        name = self.cleaned_data["domain"].lower().removeprefix("@")
        DomainNameValidator()(name)
        return name


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def accounts(request: HttpRequest) -> HttpResponse:
    invitations = InvitationForm(request.POST if "addresses" in request.POST else None)
    domains = DomainForm(request.POST if "domain" in request.POST else None)
    if invitations.is_valid():
        for address in invitations.cleaned_data["addresses"]:
            send_invitation(request, address)
    elif domains.is_valid():
        AllowedDomain.objects.get_or_create(name=domains.cleaned_data["domain"])
    else:
        users = Paginator(User.objects.select_related("reader__scholar").order_by("-pk"), 30)
        waiting = Invitation.objects.open().order_by("-pk")
        context = {
            "invitation_form": invitations,
            "domain_form": domains,
            "invitations": [(i, full_address(request, i.get_absolute_url())) for i in waiting],
            "domains": AllowedDomain.objects.order_by("name"),
            "claims": Claim.objects.select_related("user", "scholar").order_by("pk"),
            "page": users.get_page(request.GET.get("accounts")),
        }
        return render(request, "staff/accounts.html", context)
    return redirect("staff-accounts")


def send_invitation(request: HttpRequest, address: str) -> None:
    if User.objects.filter(email__iexact=address).exists():
        messages.error(request, f"{address} has an account already.")
        return
    listed = list(StaffMember.objects.filter(email__iexact=address)[:2])
    try:
        invite(request, address, listed[0].scholar if len(listed) == 1 else None)
    except OSError as error:
        messages.error(request, f"The mail to {address} was not sent ({error}). Copy its link.")


@staff_only
@require_POST
@transaction.atomic
def decide_claim(request: HttpRequest, pk: int) -> HttpResponse:
    claim = Claim.objects.select_for_update().filter(pk=pk).first()
    if claim is None or not showed_profile(request, claim.scholar):
        messages.error(request, "Nothing was done: that claim has been changed or answered since.")
    elif "approve" not in request.POST:
        claim.delete()
    elif not give_profile(claim.user, claim.scholar):
        messages.error(request, f"{claim.scholar} belongs to another account. Unlink that first.")
    return redirect("staff-accounts")


def showed_profile(request: HttpRequest, scholar: Scholar | None) -> bool:
    """Whether this is the person whom the page showed. A script need not say whom it saw."""
    if "profile" not in request.POST:
        return True
    return scholar is not None and request.POST["profile"] == str(scholar.current().pk)


@staff_only
@require_POST
def unlink(request: HttpRequest, pk: int) -> HttpResponse:
    reader = Reader.objects.filter(user=pk).first()
    if not showed_profile(request, reader.scholar if reader else None):
        messages.error(request, "Nothing was done: that account’s profile has changed since.")
        return redirect("staff-accounts")
    unlink_profile(pk)
    return redirect("staff-accounts")


@staff_only
@require_POST
def withdraw(
    request: HttpRequest, pk: int, model: type[Invitation | AllowedDomain]
) -> HttpResponse:
    deleted, _ = model.objects.filter(pk=pk).delete()
    if not deleted:
        messages.error(request, "Nothing was done: it has been used, replaced or removed since.")
    return redirect("staff-accounts")
