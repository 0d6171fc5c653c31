"""Settings for sign-in, mail and the public address."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from collegia.hosting.variables import env

PUBLIC_URL = env.text("COLLEGIA_PUBLIC_URL").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and not (
    _public.scheme in ("http", "https") and _public.hostname and not _public.path
):
    raise ImproperlyConfigured("COLLEGIA_PUBLIC_URL should look like https://research.example.edu")
PUBLIC_HOSTS = [_public.hostname] if _public.hostname else []
if _public.scheme == "https":
    # Collegia speaks plain HTTP, so a proxy stands in front, and every request comes from it.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
if env.switch("COLLEGIA_HTTPS_ONLY"):
    if _public.scheme != "https":
        raise ImproperlyConfigured("COLLEGIA_HTTPS_ONLY needs an https COLLEGIA_PUBLIC_URL")
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
SIGN_IN_ONLY = env.switch("COLLEGIA_SIGN_IN_ONLY")

DEFAULT_FROM_EMAIL = env.text("COLLEGIA_EMAIL_FROM")
HAS_MAIL = bool(env.text("COLLEGIA_EMAIL_URL"))
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 20
if HAS_MAIL:
    if not (DEFAULT_FROM_EMAIL and PUBLIC_URL):
        raise ImproperlyConfigured(
            "COLLEGIA_EMAIL_URL needs COLLEGIA_EMAIL_FROM and COLLEGIA_PUBLIC_URL too"
        )
    globals().update(env.email_url("COLLEGIA_EMAIL_URL"))

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "feed"
LOGOUT_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "collegia.accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {"signup": "collegia.accounts.forms.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Collegia: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False  # or anyone could have the site write to any address
ACCOUNT_CHANGE_EMAIL = True

SOCIALACCOUNT_ADAPTER = "collegia.accounts.adapters.SocialAdapter"
SOCIALACCOUNT_FORMS = {"signup": "collegia.accounts.forms.SocialSignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # the form is where an address is admitted
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {}
for _provider, _prefix in (("orcid", "COLLEGIA_ORCID"), ("openid_connect", "COLLEGIA_OIDC")):
    if _client := env.str(f"{_prefix}_CLIENT_ID", ""):
        _app: dict[str, Any] = {"client_id": _client, "secret": env.str(f"{_prefix}_SECRET")}
        if _provider == "openid_connect":
            _app["provider_id"] = "university"
            _app["name"] = env.str("COLLEGIA_OIDC_NAME", "your university account")
            _app["settings"] = {"server_url": env.str("COLLEGIA_OIDC_URL")}
        SOCIALACCOUNT_PROVIDERS[_provider] = {"APPS": [_app]}
