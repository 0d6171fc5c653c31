"""An action happens once, to what was on the screen, or says that it did not."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from playwright.sync_api import expect

from collegia.accounts.claims import give_profile
from collegia.models import ApiToken, Claim, Invitation
from collegia.pages.common import repeats
from recommender.models import Library, Reader
from scholars.identity.decisions import merge
from scholars.models import Scholar
from tests.browsing import sign_in, submit_sign_in
from tests.pages import OpenForm
from tests.records import planted, record, write_lines
from tests.visitors import Visitor

SETTINGS, ACCOUNTS = "/feed/settings/", "/staff/accounts/"
SEARCH = "/feed/interests/?q=marsh"


@pytest.fixture
def people(built):
    built([record(name, f"Salt marsh {name}", name) for name in ("ada", "bo", "cy")])
    return [Scholar.objects.get(ids__local_id=name) for name in ("ada", "bo", "cy")]


def profile_of(browser):
    return Reader.objects.get(pk=browser.reader.pk).profile


def test_approving_grants_no_profile_that_was_claimed_since(people, staff, sign_up):
    me = sign_up("me")
    me.post(f"/researchers/{people[0].pk}/claim/")
    page = OpenForm(staff, ACCOUNTS, "Approve")
    me.post(f"/researchers/{people[1].pk}/claim/")
    assert "Nothing was done" in page.submit().text
    assert profile_of(me) is None and Claim.objects.get().scholar == people[1]

    OpenForm(staff, ACCOUNTS, "Approve").submit()
    assert profile_of(me) == people[1]


def test_approving_grants_no_profile_that_the_claimed_one_was_merged_into(people, staff, sign_up):
    me = sign_up("me")
    me.post(f"/researchers/{people[1].pk}/claim/")
    page = OpenForm(staff, ACCOUNTS, "Approve")
    merge(people[0], people[1])
    assert "Nothing was done" in page.submit().text
    OpenForm(staff, ACCOUNTS, "Approve").submit()
    assert profile_of(me) == people[0]


def test_unlinking_takes_away_only_the_profile_that_was_shown(people, staff, sign_up):
    me = sign_up("me", "ada")
    page = OpenForm(staff, ACCOUNTS, "Unlink")
    give_profile(me.reader.user, people[1])
    assert "Nothing was done" in page.submit().text and profile_of(me) == people[1]
    OpenForm(staff, ACCOUNTS, "Unlink").submit()
    assert profile_of(me) is None


def test_withdrawing_an_invitation_that_is_used_says_so(staff):
    Invitation.objects.create(email="pia@example.org")
    page = OpenForm(staff, ACCOUNTS, "Withdraw")
    Invitation.objects.all().delete()
    assert "Nothing was done" in page.submit().text


def test_an_old_page_does_not_replace_an_atom_address(sign_up):
    me = sign_up("me")
    first, second = (OpenForm(me, SETTINGS, "Make an address") for _ in "12")
    assert first.submit().context["atom"] == second.submit().context["atom"] != ""


def test_reloading_the_new_token_makes_no_second_one(sign_up):
    me = sign_up("me")
    page = OpenForm(me, SETTINGS, "Make a token")
    secret = page.submit(name="Laptop").context["secret"]
    again = page.submit(name="Laptop").text
    assert ApiToken.objects.count() == 1
    assert "shown only once" in again and secret not in again

    page.submit(name="Phone")  # after going back
    OpenForm(me, SETTINGS, "Make a token").submit(name="Laptop")  # in another tab
    assert ApiToken.objects.count() == 3


def test_a_double_click_acts_once_and_a_later_repeat_is_told(people, sign_up, monkeypatch):
    monkeypatch.setattr(repeats, "DOUBLE_CLICK_SECONDS", 3600)
    me = sign_up("me")
    page = OpenForm(me, SEARCH, "Add to interest")
    page.submit(follow=False).client.cookies.pop("messages", None)  # this answer is dropped
    second = page.submit()
    assert second.redirect_chain == [(SEARCH, 302)]
    assert [str(message)[:8] for message in second.context["messages"]] == ["Added to"]

    monkeypatch.setattr(repeats, "DOUBLE_CLICK_SECONDS", 0)
    assert "not done again" in page.submit().text
    assert me.reader.interests.count() == 1


def test_a_refused_form_and_another_file_of_the_same_name_are_no_repeats(people, sign_up):
    page = OpenForm(sign_up("me"), "/feed/interests/", "Upload")
    assert all(page.submit().context["form"].errors for _ in "12")
    for title in ("Reeds", "Peats"):
        page.submit(file=SimpleUploadedFile("a.bib", f"@misc{{a, title = {{{title}}}}}".encode()))
        assert title in str(Library.objects.get().records)


def test_a_double_click_signs_in_though_the_first_answer_is_dropped(client, django_user_model):
    user = django_user_model.objects.create_user("pia", "pia@example.org", "curlew and redshank")
    user.emailaddress_set.create(email=user.email, verified=True, primary=True)
    page = OpenForm(client, "/accounts/login/", "Sign in")
    for _ in "12":
        page.client = Client()
        page.submit(login="pia", password="curlew and redshank")
    assert page.client.get(SETTINGS).status_code == 200


def test_one_form_sent_to_several_processes_at_once_acts_once(installation):
    with installation.serving("serve", "--only", "web") as server, Visitor(server.url) as admin:
        page = lxml.html.fromstring(admin.sign_in(server.password).get(SETTINGS).text)
        fields = {"csrfmiddlewaretoken": page.forms[0].fields["csrfmiddlewaretoken"], "name": "A"}
        with ThreadPoolExecutor(8) as pool:
            answers = pool.map(lambda _: admin.post(f"{SETTINGS}tokens/", data=fields), range(8))
        assert sorted(answer.status_code for answer in answers) == [200] + [302] * 7
        assert installation.count("collegia_apitoken") == 1


@pytest.mark.parametrize("has_cookies", [True, False])
@pytest.mark.parametrize("is_htmx", [True, False])
def test_an_ended_sign_in_leads_to_signing_in_and_back_to_the_page(db, has_cookies, is_htmx):
    headers = {"Referer": f"http://testserver{SEARCH}"}
    if is_htmx:
        headers = {"HX-Request": "true", "HX-Current-URL": headers["Referer"]}
    client = Client(enforce_csrf_checks=not has_cookies)
    answer = client.post("/feed/papers/1/", {"verdict": "saved"}, headers=headers)
    assert answer.has_header("Location") != is_htmx
    assert parse_qs(urlsplit(answer.url).query)["next"] == [SEARCH]
    assert "was not done" in client.get(answer.url).text


@pytest.mark.parametrize(
    "page", ["", "https://example.org/feed/", "http://testserver//example.org"]
)
def test_signing_in_again_leads_to_no_other_site_and_to_no_form_address(db, client, page):
    answer = client.post("/staff/build/", headers={"Referer": page})
    assert answer.url.startswith("/accounts/login/") and "next" not in answer.url


def test_a_page_from_before_the_last_sign_in_says_that_nothing_was_done(sign_up):
    client = Client(enforce_csrf_checks=True)
    client.force_login(sign_up("me").reader.user)
    page = OpenForm(client, SETTINGS, "Save")
    client.cookies["csrftoken"] = "x" * 32
    answer = page.submit(headers={"Referer": f"http://testserver{SETTINGS}"})
    assert answer.status_code == 403 and "Nothing was done" in answer.text
    assert f'href="{SETTINGS}">Open the page again' in answer.text


def test_in_a_browser_failures_show_and_nothing_happens_by_accident(installation, page):
    tab = page.context.browser.new_page()  # `page` allows no failed request
    with installation.showing(write_lines(installation.folder / "a.jsonl", planted(5))) as server:
        sign_in(tab, server)
        tab.goto(f"{server.url}/papers/1/")
        save, alert = tab.get_by_role("button", name="Save"), tab.get_by_role("alert")
        tab.context.set_offline(True)
        save.click()
        expect(alert).to_contain_text("did not answer")
        tab.context.set_offline(False)
        tab.route("**/feed/papers/*/", lambda route: route.fulfill(status=500), times=1)
        save.click()
        expect(alert).to_contain_text("error 500")

        installation.sql("DELETE FROM django_session")
        save.click()
        expect(alert).to_contain_text("was not done")
        submit_sign_in(tab, server)
        expect(tab).to_have_url(f"{server.url}/papers/1/")
        save.click()
        tab.get_by_role("button", name="Undo").dispatch_event("click", {"detail": 2})
        tab.reload()
        expect(tab.get_by_text("Saved.")).to_be_visible()

        tab.get_by_role("button", name="Add to interest").click()
        tab.goto(f"{server.url}/feed/interests/")
        tab.get_by_text("Delete", exact=True).first.click()
        expect(tab.get_by_text("This cannot be undone").first).to_be_visible()
        before = installation.count("recommender_interest")
        with tab.expect_navigation():
            tab.get_by_role("button", name="Delete for good").click()
        assert installation.count("recommender_interest") < before


def test_a_page_that_polls_says_when_it_fails_and_leaves_when_the_sign_in_ends(installation, page):
    tab = page.context.browser.new_page()
    with installation.serving("serve", "--only", "web") as server:
        sign_in(tab, server)
        tab.route("**/staff/status/", lambda route: route.abort(), times=1)
        tab.get_by_role("button", name="Build now").click()  # with no worker, it stays queued
        expect(tab.get_by_role("alert")).to_contain_text("Updating this failed")
        expect(tab.get_by_role("alert")).to_have_count(0)
        expect(tab.locator("#status")).to_have_count(1)

        installation.sql("DELETE FROM django_session")
        expect(tab.get_by_role("alert")).to_have_text("Your sign-in has ended.")
        expect(tab.locator(".masthead")).to_have_count(1)
        submit_sign_in(tab, server)
        expect(tab).to_have_url(f"{server.url}/staff/")
