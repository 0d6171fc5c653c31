"""Tokens, limits and imports."""

import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from collegia.api.common import rates
from collegia.api.common.errors import TooFast
from collegia.api.v1 import description
from collegia.models import ApiToken
from recommender.models import Feedback
from scholars.models import Job, Paper
from tests.records import record

LINES = b'{"id": "a", "title": "Reed beds"}\n{"id": "b"}\n'


def upload(program, content=LINES, **options):
    return program.post(
        "/api/v1/imports", {"file": SimpleUploadedFile("a.jsonl", content), **options}
    )


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner(api, sign_up):
    owner, other = sign_up("pia"), sign_up("ilo")
    made = owner.post("/feed/settings/tokens/", {"name": "<b>Laptop</b>"})
    secret = re.search(r"collegia_[\w-]+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    [stored] = ApiToken.objects.values()
    assert secret not in str(stored)
    listed, data = owner.get("/feed/settings/").text, owner.get("/feed/settings/data/")
    assert "&lt;b&gt;Laptop" in listed and "Laptop" not in other.get("/feed/settings/").text
    assert [token["name"] for token in data.json()["api_tokens"]] == ["<b>Laptop</b>"]
    assert not any(text in listed + data.text for text in (secret, stored["digest"]))

    signed = {"headers": {"Authorization": f"Bearer {secret}"}}
    revoke = f"/feed/settings/tokens/{stored['id']}/revoke/"
    assert other.post(revoke).status_code == 404
    assert api.get("/feed/settings/", **signed).status_code == 302
    assert api.call("GET", "/me/feedback", **signed).status_code == 200
    owner.post(revoke)
    refused = api.call("GET", "/papers", **signed)
    assert refused.status_code == 401 and refused["WWW-Authenticate"] == "Bearer"


def test_an_account_has_ten_tokens_at_most(sign_up):
    owner = sign_up("pia")
    statuses = [owner.post("/feed/settings/tokens/").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [302] and ApiToken.objects.count() == 10


def test_a_token_dies_with_its_account(with_token):
    inactive, deleted = with_token("pia"), with_token("ilo")
    inactive.user.is_active = False
    inactive.user.save()
    deleted.browser.post("/feed/settings/delete/")
    assert [p.call("GET", "/me/feedback").status_code for p in (inactive, deleted)] == [401, 401]


def test_a_session_counts_for_nothing(load, staff):
    load([record("a")])
    judged = staff.put("/api/v1/me/feedback/1", {"verdict": "saved"}, "application/json")
    assert judged.status_code == upload(staff).status_code == 401
    assert not (Feedback.objects.exists() or Job.objects.exists())


def test_on_a_closed_site_every_route_needs_a_token(api, with_token, settings):
    settings.SIGN_IN_ONLY = True
    for path, operations in [*description()["paths"].items(), ("/api/v1/openapi.json", ["get"])]:
        for method in operations:
            response = api.generic(method.upper(), re.sub(r"\{\w+\}", "1", path))
            assert response.status_code == 401 and "token" in response.json()["detail"]
    program = with_token("pia")
    assert program.read("/papers") == {"items": [], "next": None}
    assert api.get("/api/v1/docs").status_code == 302
    assert program.browser.get("/api/v1/docs").status_code == 200


def test_staff_preview_and_import(with_token, eager, settings):
    program = with_token("librarian", staff=True)
    first, second = (upload(program, preview=True, source="shelf").json()["id"] for _ in "12")
    job = program.read(f"/imports/{first}")
    assert job["awaits_import"] and "1 new" in job["message"] and len(job["rejections"]) == 1
    assert not Paper.objects.exists()
    confirmed = program.call("POST", f"/imports/{first}/confirm")
    assert confirmed.status_code == 202 and Paper.objects.get().source == "shelf"
    assert program.call("POST", f"/imports/{second}/discard").status_code == 204
    for path in (f"{first}/confirm", f"{second}/confirm", f"{confirmed.json()['id']}/discard"):
        assert program.call("POST", f"/imports/{path}").status_code == 409

    assert upload(program, b'{"title": "Tides"}', outside=True).status_code == 202
    assert Paper.objects.get(title="Tides").outside
    assert upload(program, b"").status_code == 422
    upload(program, b"\0\1\2")
    assert [job["state"] for job in program.every("/imports", limit=2)] == ["done"] * 4 + ["failed"]
    assert {path.suffix for path in settings.MEDIA_ROOT.iterdir()} == {".csv"}


class Unreadable:
    def read(self, *size):
        pytest.fail("the body was read")

    readline = read


def test_only_staff_may_send_a_large_body_and_others_are_not_read(api, with_token, settings, eager):
    reader, librarian = with_token("pia"), with_token("librarian", staff=True)

    def status(program, size):
        declared = {"CONTENT_LENGTH": str(size), "wsgi.input": Unreadable()}
        kind = "multipart/form-data; boundary=x"
        return program.generic("POST", "/api/v1/imports", CONTENT_TYPE=kind, **declared).status_code

    assert [status(api, 1000), status(reader, 1000)] == [401, 403]
    assert [status(api, 10**7), status(reader, 10**7), status(librarian, 2**32)] == [413] * 3
    assert reader.call("GET", "/imports").status_code == 403
    settings.MAX_LIBRARY_BYTES = 1000
    assert upload(librarian, LINES + b"\n" * 3_000_000, preview=True).status_code == 202


@pytest.fixture
def clock(monkeypatch, settings):
    settings.API_RATE = 6
    clock = SimpleNamespace(now=6020, time=lambda: clock.now)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def allowed(program, path="/papers", **options):
    return sum(program.call("GET", path, **options).status_code != 429 for _ in range(8))


def test_each_token_and_address_has_its_own_minute(api, with_token, clock):
    assert [allowed(program) for program in (api, with_token("pia"), with_token("ilo"))] == [6] * 3
    refused = api.call("GET", "/papers")
    assert refused["Retry-After"] == "40" and "6 a minute" in refused.json()["detail"]
    assert allowed(api, headers={"Authorization": "Bearer guess"}) == 0
    assert allowed(api, REMOTE_ADDR="192.0.2.1") == 6
    clock.now += 40
    assert allowed(api, "/people/search?q=pia") == 1


def test_forwarded_addresses_count_only_behind_the_proxy(api, clock, settings):
    def through(*addresses):
        return [allowed(api, headers={"X-Forwarded-For": given}) for given in addresses]

    assert through("192.0.2.1", "192.0.2.2") == [6, 0]
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert through("192.0.2.1", "192.0.2.2, 192.0.2.1", "192.0.2.2", "junk") == [6, 0, 6, 0]
    assert through("2001:db8::1", "2001:db8::2", "::ffff:192.0.2.1") == [6, 0, 0]


def test_requests_at_once_are_all_counted(clock, settings):
    settings.API_RATE = 40
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(rates.charge, [7] * 40, [1] * 40))
    with pytest.raises(TooFast):
        rates.charge(7, 1)


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (RuntimeError, 500)])
def test_a_failure_of_the_server_is_json_too(api, with_token, error, status):
    def fail(*query):
        raise error("secret")

    for program in (api, with_token("pia"))[: 1 + (status == 503)]:
        program.raise_request_exception = False
        with connection.execute_wrapper(fail):
            response = program.call("GET", "/papers")
        assert response.status_code == status and "secret" not in response.json()["detail"]
