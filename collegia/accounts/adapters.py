"""Collegia's rules, at the places where django-allauth asks for them."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.stages import EmailVerificationStage
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.urls import reverse

from collegia.accounts import admission
from collegia.accounts.claims import claim_by_orcid, give_profile


class Verification(EmailVerificationStage):
    """An admin made on the command line has no address to verify."""

    def handle(self) -> tuple[Any, bool]:
        return (None, True) if self.login.user.is_superuser else super().handle()


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.is_open(request)

    def get_login_stages(self) -> list[str]:
        return [f"{__name__}.Verification"]

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user = super().save_user(request, user, form)
        invitation = admission.invitation_of(request)
        if invitation and invitation.email == user.email:
            # The link went to this address, or staff handed it over themselves.
            self.stash_verified_email(request, user.email)
            if invitation.scholar:
                give_profile(user, invitation.scholar)
            invitation.delete()
        return user

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        claim_by_orcid(user)
        return super().post_login(request, user, **options)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return reverse("staff" if request.user.is_staff else "feed")


class SocialAdapter(DefaultSocialAccountAdapter):
    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        claim_by_orcid(socialaccount.user)
        return reverse("preferences")
