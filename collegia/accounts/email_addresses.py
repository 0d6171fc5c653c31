"""Give allauth the address of an account that was made on the command line."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver


@receiver(user_logged_in)
def store_email_address(user: User, **_: Any) -> None:
    """Its page of addresses would otherwise do this, on a GET."""
    if user.email:
        EmailAddress.objects.get_or_create(user=user, email=user.email.lower())
