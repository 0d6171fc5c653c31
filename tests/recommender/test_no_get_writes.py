"""No GET writes. What pages need is stored when something changes."""

import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.tour import stops, visitors
from recommender.models import Feedback, Interest, Reader
from recommender.personal.own_papers import place_own_papers
from recommender.tasks import catch_up
from scholars.identity import decisions
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.browsing import sign_in
from tests.records import planted, record, write_lines

WRITE = re.compile(r'\s*(INSERT|UPDATE|DELETE)\b(?! (INTO |FROM )?"django_session")', re.I)
OWN = [
    record("b1", "Salt marsh, nest survival", "ada", year=2020),
    record("c1", "Solar cells, band gap", "ada", year=2020),
    record("w1", "Minimum wage, job search", "bo", year=2020),
]


def paper(local_id):
    return Paper.objects.get(local_id=local_id)


def scholar(local_id):
    return Scholar.objects.get(ids__local_id=local_id)


def placed(browser):
    return set(browser.reader.interests.values_list("papers__local_id", flat=True))


@pytest.fixture
def ada(built, sign_up):
    built(planted(5) + OWN)
    return sign_up("ada", "ada")


@pytest.mark.parametrize("role", ["visitor", "reader", "staff"])
def test_no_get_of_the_tour_writes(built, role):
    built([each | {"doi": f"10.1234/{each['id']}"} for each in planted(5)])
    [visitor] = visitors(1, marked=2)
    User.objects.update(is_staff=role == "staff")
    # Even a paper that waits to be placed is left alone.
    Interest.objects.exclude(name="Chosen").delete()

    writes = {}
    for stop in stops():
        method, address, _, headers = visitor.request(stop)
        if method != "GET":
            continue
        if role == "visitor":
            headers = {}
        client = Client(HTTP_COOKIE=headers.pop("Cookie", ""))
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(address, headers=headers)
            answer.getvalue()  # a streamed answer makes its queries as it is read
        assert answer.status_code < (400 if role == "staff" else 500), address
        writes[address] = [query["sql"] for query in queries if WRITE.match(query["sql"])]
    assert {address: sql for address, sql in writes.items() if sql} == {}


def test_an_account_has_a_reader_from_the_start(db):
    call_command("createsuperuser", "--noinput", username="admin", email="", verbosity=0)
    assert Reader.objects.get().user.username == "admin"


def test_an_upgrade_gives_a_reader_to_each_account_without_one(db):
    User.objects.create_user("old").reader.delete()
    User.objects.create_user("new")
    migration = import_module("recommender.migrations.0006_reader_for_every_account")
    migration.make_readers(apps, SimpleNamespace(connection=connection))
    assert Reader.objects.count() == 2


def test_papers_are_placed_when_a_profile_is_given_and_after_a_build(ada, built):
    assert placed(ada) == {"b1", "c1"}
    built([record("b2", "Tidal creeks, winter roosts", "ada", year=2021)])
    assert placed(ada) == {"b1", "b2", "c1"}


def test_a_merge_places_papers_for_the_owners_of_both_profiles(ada, sign_up):
    bo = sign_up("bo", "bo")
    decisions.merge(scholar("ada"), scholar("bo"))
    assert placed(ada) == placed(bo) == {"b1", "c1", "w1"}


def test_undoing_a_split_places_the_papers_that_come_back(built, sign_up):
    built(planted(5) + OWN)
    split = decisions.split(scholar("ada"), [paper("c1").pk])
    ada = sign_up("ada", "ada")
    assert placed(ada) == {"b1"}
    decisions.undo(split)
    assert placed(ada) == {"b1", "c1"}


def test_a_withdrawn_paper_is_placed_when_it_comes_back(built, sign_up):
    built(planted(5) + OWN)
    edit_paper(paper("c1").pk, {"status": "hidden"})
    ada = sign_up("ada", "ada")
    assert placed(ada) == {"b1"}
    edit_paper(paper("c1").pk, {"status": "public"})
    assert placed(ada) == {"b1", "c1"}


def test_own_papers_return_when_their_interest_is_deleted(ada):
    interest = ada.reader.interests.get(papers=paper("c1"))
    ada.post(f"/feed/interests/{interest.pk}/change/", {"action": "delete"})
    assert placed(ada) == {"b1", "c1"}


def test_the_worker_places_whatever_was_missed(ada):
    Interest.objects.all().delete()
    catch_up()
    assert placed(ada) == {"b1", "c1"}


def test_readers_with_nothing_to_place_cost_no_query_each(ada, sign_up, django_assert_num_queries):
    for number in range(10):
        sign_up(f"reader-{number}", "bo")
    with django_assert_num_queries(2):
        place_own_papers()


def test_only_a_visible_paper_is_noted_as_opened(ada):
    edit_paper(paper("w1").pk, {"status": "hidden"})
    assert ada.post(f"/feed/papers/{paper('w1').pk}/opened/").status_code == 404
    assert not Feedback.objects.exists()


def test_the_paper_page_reports_its_opening_once_and_keeps_quiet_if_that_fails(installation, page):
    def is_report(response):
        return response.url.endswith("/opened/")

    path = write_lines(installation.folder / "records.jsonl", planted(5))
    with installation.serving("serve", path) as server:
        sign_in(page, server)
        for _ in range(2):
            with page.expect_response(is_report) as report:
                page.goto(f"{server.url}/papers/1/")
            assert (report.value.request.method, report.value.status) == ("POST", 204)
        assert page.request.get(f"{server.url}/feed/settings/data/").text().count('"opened"') == 1

        page.evaluate("""() => {
            const sender = document.querySelector("[hx-post$='/opened/']");
            const detail = { elt: sender, xhr: { status: 500 } };
            sender.dispatchEvent(new CustomEvent("htmx:responseError", { detail, bubbles: true }));
        }""")
        assert page.locator(".failure").count() == 0
