"""Sign-up is closed, but for those invited and those at an allowed domain."""

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

from collegia.models import AllowedDomain, Invitation
from scholars.models import Scholar

SESSION_KEY = "invitation"


def invitation_of(request: HttpRequest) -> Invitation | None:
    """The one whose link this browser has followed."""
    return Invitation.objects.open().filter(token=request.session.get(SESSION_KEY, "")).first()


def open_domains() -> list[str]:
    """Without mail no address can be verified, so no domain is open."""
    domains = AllowedDomain.objects.order_by("name").values_list("name", flat=True)
    return list(domains) if settings.HAS_MAIL else []


def is_open(request: HttpRequest) -> bool:
    return bool(invitation_of(request) or open_domains())


def full_address(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def invite(request: HttpRequest, email: str, scholar: Scholar | None) -> None:
    """Replaces any earlier invitation to the address. Raises OSError if its mail is not sent."""
    Invitation.objects.filter(email=email).delete()
    invitation = Invitation.objects.create(email=email, scholar=scholar)
    if settings.HAS_MAIL:
        context = {"link": full_address(request, invitation.get_absolute_url())}
        body = render_to_string("mail/invitation.txt", context, request)
        send_mail("Your reading list on Collegia", body, None, [email])
