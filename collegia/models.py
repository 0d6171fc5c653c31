"""Who may sign up, who has asked for which profile, and whose programs may use the API."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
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


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def issue(self, user: User, name: str) -> str:
        """The secret, which is stored nowhere. Its prefix lets scanners for leaks know it."""
        secret = f"collegia_{secrets.token_urlsafe()}"
        self.create(user=user, name=name, digest=digest_of(secret))
        return secret

    def with_secret(self, secret: str) -> "ApiToken | None":
        alive = self.filter(user__is_active=True).select_related("user")
        return alive.filter(digest=digest_of(secret)).first()


def digest_of(secret: str) -> str:
    """A secret of 256 random bits needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


class ApiToken(models.Model):
    """Lets a program act as its owner in the API, and nowhere else."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.TextField()
    digest = models.TextField(unique=True)
    created = models.DateTimeField(auto_now_add=True)

    objects = ApiTokenQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
