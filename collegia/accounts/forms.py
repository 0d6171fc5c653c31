"""Sign-up forms that admit only an invited address, or one at an allowed domain."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.core import context
from allauth.socialaccount import forms as social_forms
from django.core.exceptions import ValidationError

from collegia.accounts import admission


class AdmittedEmail(account_forms.BaseSignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.invitation = admission.invitation_of(context.request)
        if self.invitation:
            self.initial["email"] = self.invitation.email
            self.fields["email"].disabled = True

    def clean_email(self) -> str:
        domains = admission.open_domains()
        domain = self.cleaned_data["email"].rpartition("@")[2].lower()
        if not (self.invitation or domain in domains):
            raise ValidationError(f"Use your address at {' or '.join(domains)}.")
        return super().clean_email()


class SignupForm(AdmittedEmail, account_forms.SignupForm):
    pass


class SocialSignupForm(AdmittedEmail, social_forms.SignupForm):
    pass
