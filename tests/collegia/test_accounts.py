import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.providers.oauth2.client import OAuth2Client
from allauth.socialaccount.providers.orcid.views import OrcidOAuth2Adapter
from django.test import Client
from django.utils import timezone

from collegia.models import Claim, Invitation
from recommender.models import Reader
from scholars.identity.staff_list import replace_staff
from scholars.models import Scholar
from scholars.records import StaffEntry
from tests.records import record

ORCID = "0000-0002-1825-0097"
PASSWORD = "redshank and curlew"


def sign_up_as(browser, email):
    return browser.post("/accounts/signup/", {"email": email, "password1": PASSWORD}, follow=True)


def signed_in(browser):
    return browser.get("/feed/").status_code == 200


def invitation_link(admin_client, email="pia@example.org"):
    admin_client.post("/staff/accounts/", {"addresses": email})
    return Invitation.objects.get(email=email.lower()).get_absolute_url()


def test_sign_up_is_closed_by_default_and_the_demo_door_is_shut(built, client, django_user_model):
    built([record("1", by="bo")])
    assert "by invitation" in sign_up_as(client, "pia@example.org").text
    assert client.post("/accounts/demo/").status_code == 404
    assert "sample researcher" not in client.get("/").text
    assert not django_user_model.objects.exists()


def test_an_invitation_admits_its_address_once(admin_client, client, django_user_model):
    link = invitation_link(admin_client, "Pia@Example.org")
    assert link in admin_client.get("/staff/accounts/").text
    second = Client()
    for browser in (client, second):
        browser.get(link)
    sign_up_as(client, "someone.else@example.org")
    assert signed_in(client) and django_user_model.objects.last().email == "pia@example.org"
    assert client.get(link).status_code == 404
    assert "by invitation" in sign_up_as(second, "bo@example.org").text
    second.post("/accounts/login/", {"login": "PIA@example.org", "password": PASSWORD})
    assert signed_in(second)


def test_an_old_or_withdrawn_invitation_admits_no_one(admin_client, client):
    link = invitation_link(admin_client)
    client.get(link)
    admin_client.post(f"/staff/invitations/{Invitation.objects.get().pk}/")
    assert "by invitation" in sign_up_as(client, "pia@example.org").text
    link = invitation_link(admin_client)
    Invitation.objects.update(created=timezone.now() - timedelta(days=15))
    assert client.get(link).status_code == 404


def test_an_invitation_is_mailed_and_brings_a_listed_persons_profile(
    built, admin_client, client, mail
):
    replace_staff([StaffEntry("Bo", "Tesk", email="Bo@example.org")])
    built([record("1", by="bo")])
    link = invitation_link(admin_client, "bo@example.org")
    assert f"https://research.example.org{link}" in mail[0].body
    client.get(link)
    sign_up_as(client, "bo@example.org")
    assert Reader.objects.get(user__email="bo@example.org").profile.name == "Bo Tesk"


def test_an_allowed_domain_admits_only_verified_addresses_at_it(
    admin_client, client, mail, settings
):
    admin_client.post("/staff/accounts/", {"domain": "@Example.org"})
    for address in ("x@example.com", "x@notexample.org", "x@example.org.example.com"):
        assert "Use your address at example.org" in sign_up_as(client, address).text
    sign_up_as(client, "pia@example.org")
    credentials = {"login": "pia@example.org", "password": PASSWORD}
    client.post("/accounts/login/", credentials)
    assert not signed_in(client)
    client.post(re.search(r"/accounts/confirm-email/\S+", mail[0].body)[0])
    client.post("/accounts/login/", credentials)
    assert signed_in(client)
    settings.HAS_MAIL = False
    assert "by invitation" in sign_up_as(Client(), "bo@example.org").text


def test_sign_in_is_rate_limited(admin_user, client):
    for _ in range(5):
        client.post("/accounts/login/", {"login": "admin", "password": "wrong"})
    answer = client.post("/accounts/login/", {"login": "admin", "password": "password"})
    assert "Too many" in answer.text and not signed_in(client)


def test_without_mail_a_reset_says_what_to_do(db, client):
    assert "changepassword" in client.get("/accounts/password/reset/").text


def test_a_claim_needs_staff_and_a_profile_has_one_owner(built, sign_up, admin_client):
    built([record("1", by="bo")])
    scholar = Scholar.objects.get()
    for name in ("bo", "impostor"):
        sign_up(name).post(f"{scholar.get_absolute_url()}claim/")
    assert not Reader.objects.exclude(scholar=None).exists()
    assert "2 claims to a profile" in admin_client.get("/staff/").text
    first, second = (f"/staff/claims/{claim.pk}/" for claim in Claim.objects.order_by("pk"))
    admin_client.post(first, {"approve": ""})
    assert "belongs to another" in admin_client.post(second, {"approve": ""}, follow=True).text
    admin_client.post(second)
    owner = Reader.objects.get(scholar=scholar).user
    assert owner.username == "bo" and not Claim.objects.exists()
    assert "to a profile" not in admin_client.get("/staff/").text
    admin_client.post(f"/staff/accounts/{owner.pk}/unlink/")
    assert not Reader.objects.exclude(scholar=None).exists()


@pytest.fixture
def through_orcid(monkeypatch):
    """Go to ORCID and come back as this person. Only its two answers are made up."""

    def through_orcid(browser, orcid, process="login"):
        def complete_login(adapter, request, *_, **__):
            name = {"given-names": {"value": "Bo"}, "family-name": {"value": "Tesk"}}
            answer = {"orcid-identifier": {"path": orcid}, "person": {"name": name}}
            return adapter.get_provider().sociallogin_from_response(request, answer)

        monkeypatch.setattr(
            OAuth2Client, "get_access_token", lambda *_, **__: {"access_token": "t"}
        )
        monkeypatch.setattr(OrcidOAuth2Adapter, "complete_login", complete_login)
        sent_to = browser.post("/accounts/orcid/login/", {"process": process}).url
        [state] = parse_qs(urlsplit(sent_to).query)["state"]
        return browser.get(
            "/accounts/orcid/login/callback/", {"code": "c", "state": state}, follow=True
        )

    return through_orcid


def test_a_matching_orcid_claims_a_profile_and_a_matching_name_does_not(
    built, sign_up, admin_client, client, through_orcid
):
    built([record("1", authors=[{"given": "Bo", "family": "Tesk", "orcid": ORCID}])])
    assert "by invitation" in through_orcid(client, ORCID).text
    through_orcid(sign_up("namesake"), "0000-0001-5109-3700", "connect")
    assert not Reader.objects.exclude(scholar=None).exists()

    client.get(invitation_link(admin_client, "bo@example.org"))
    through_orcid(client, ORCID)
    client.post("/accounts/3rdparty/signup/", {"email": "bo@example.org"})
    assert signed_in(client)
    assert Reader.objects.exclude(scholar=None).get().user.email == "bo@example.org"


def test_connecting_an_orcid_later_claims_the_profile(built, sign_up, through_orcid):
    built([record("1", authors=[{"family": "Tesk", "orcid": ORCID}])])
    assert "You are <bdi>Tesk" in through_orcid(sign_up("bo"), ORCID, "connect").text


def test_sign_in_settings_reach_the_site_and_bad_ones_get_one_sentence(installation):
    installation.env |= {
        "COLLEGIA_OIDC_CLIENT_ID": "id",
        "COLLEGIA_OIDC_SECRET": "secret",
        "COLLEGIA_OIDC_URL": "https://login.example.org",
        "COLLEGIA_OIDC_NAME": "Wren ID",
        "COLLEGIA_EMAIL_URL": "smtp+tls://user:pass@mail.example.org:587",
    }
    failed = installation.run("build")
    assert "COLLEGIA_EMAIL_FROM" in failed.stderr and failed.stderr.count("\n") == 1
    installation.env |= {
        "COLLEGIA_EMAIL_FROM": "a@example.org",
        "COLLEGIA_PUBLIC_URL": "http://r.example.org/",
    }
    script = (
        "from django.test import Client; from django.conf import settings as s;"
        "page = Client().get('/accounts/login/', HTTP_HOST='r.example.org');"
        "print(s.EMAIL_HOST, s.EMAIL_USE_TLS, page.text)"
    )
    shown = installation.run("shell", "--no-imports", "-c", script).stdout
    assert shown.startswith("mail.example.org True") and "Wren ID" in shown and "rcid" not in shown
