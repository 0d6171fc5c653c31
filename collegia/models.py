"""Who may sign up, and who has asked for which profile."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from scholars.models import Scholar

INVITATION_LASTS = timedelta(days=14)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(created__gt=timezone.now() - INVITATION_LASTS)


class Invitation(models.Model):
    """Deleted once it is used."""

    email = models.EmailField(unique=True)
    token = models.TextField(unique=True, default=secrets.token_urlsafe)
    scholar = models.ForeignKey(Scholar, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.email

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class AllowedDomain(models.Model):
    """Anyone who verifies an address at exactly this domain may sign up."""

    name = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """A request for a profile, until staff decide on it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
    scholar = models.ForeignKey(Scholar, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.user} as {self.scholar}"
