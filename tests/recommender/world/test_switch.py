from datetime import date

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError

from recommender.published.current import current_build
from recommender.world import allowance
from recommender.world.fetching import fetch as fetch_with_progress
from recommender.world.models import OpenAlexSwitch
from recommender.world.switch import is_due, request_due_fetch, request_fetch, turn
from scholars.models import Enrichment, Job, Paper
from scholars.protocols import fetching, openalex_lookup
from tests.recommender.world.openalex import KEY, work
from tests.records import TITLE, copy, record
from tests.scholars.harvesting.servers import Answer

pytestmark = pytest.mark.usefixtures("later")


@pytest.fixture
def nests(load, openalex):
    openalex.add(work(1, TITLE, cites=[50]), work(50, "Tides"))
    load([copy("a", doi="10.9999/w1")])


@pytest.fixture
def five_requests(load, monkeypatch):
    """Of two papers each."""
    monkeypatch.setattr("recommender.world.our_papers.MAX_VALUES", 2)
    load([record(n, f"Survey {n}", doi=f"10.9999/w{n}") for n in range(10)])


def due():
    return is_due(OpenAlexSwitch.get())


def test_it_is_off_until_staff_turn_it_on(nests, openalex, staff, sign_up, eager):
    assert '/staff/openalex/">Bring in' in staff.get("/staff/").text
    request_due_fetch()
    staff.post("/staff/openalex/fetch/")
    assert sign_up("pia").post("/staff/openalex/switch/", {"on": ""}).status_code == 403
    with pytest.raises(CommandError, match="is off"):
        call_command("openalex", "fetch")
    assert openalex.requests == []

    page = staff.post("/staff/openalex/switch/", {"on": ""}, follow=True).text
    assert "Cited works looked up: 1 of 1" in page
    assert "Bring in" not in staff.get("/staff/").text
    assert len(current_build().build.corpus.papers) == 2


def test_it_is_due_daily_and_when_new_papers_come(nests, load, fetch, later):
    assert due()
    fetch()
    assert not due()
    load([record("b", "Peat")])
    assert not due()
    load([record("c", "Reeds", doi="10.9999/w3")])
    assert due()
    fetch()
    assert not due()
    later(days=1)
    assert due()
    turn(on=False)
    assert not due()


def test_turning_it_off_stops_a_running_fetch(five_requests, fetch, openalex, monkeypatch):
    openalex.before_answering = lambda number: Answer("", 503) if number == 2 else None
    monkeypatch.setattr(fetching, "sleep", lambda seconds: turn(on=False))
    assert "turned off" in fetch()
    assert (len(openalex.requests), Enrichment.objects.count()) == (2, 2)


def test_it_stops_short_of_the_allowance_and_resumes(five_requests, fetch, openalex, later):
    openalex.allowances[""] = 3  # as if others had used the rest
    assert "Today’s allowance at OpenAlex is spent" in fetch()
    assert not due()
    fetch()
    assert (len(openalex.requests), OpenAlexSwitch.get().coverage["waiting"]) == (3, 4)
    later(days=1)
    assert due()
    fetch()
    assert Enrichment.objects.count() == 10
    assert openalex.all_that_was_sent.count("filter=doi:") == 5


def test_a_paid_allowance_is_not_used(five_requests, fetch, openalex, monkeypatch):
    monkeypatch.setattr("recommender.world.models.ALLOWANCE_WITHOUT_KEY", 2)
    assert "is spent" in fetch()
    assert len(openalex.requests) == 2


def test_a_refusal_is_said_plainly_and_a_key_lifts_it(five_requests, fetch, openalex, settings):
    openalex.allowances[""] = 0
    assert "is spent. It is renewed at midnight UTC. A free key" in fetch()
    assert [answer.status for answer in openalex.refusals] == [429]
    openalex.refusals.clear()
    assert not due()
    settings.OPENALEX_KEY = KEY
    assert due()
    assert "spent" not in fetch()


def test_a_short_wait_is_waited_out(nests, fetch, openalex, waits):
    slow_down = Answer("{}", 429, {"Retry-After": 7})
    openalex.before_answering = lambda number: slow_down if number == 1 else None
    assert "Our papers found: 1 of 1" in fetch()
    assert waits == [7]


def test_a_killed_fetch_is_counted_and_resumed(five_requests, fetch, openalex, later, monkeypatch):
    def die_on_the_third(self, credits):
        if len(openalex.requests) == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(allowance.Allowance, "note_remaining", die_on_the_third)
        fetch()
    assert (OpenAlexSwitch.get().spent_today, due()) == (3, False)
    later(minutes=11)
    assert due()
    fetch()
    assert openalex.all_that_was_sent.count("filter=doi:") == 6
    assert OpenAlexSwitch.get().spent_today == sum(openalex.spent.values())


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer(f'{{"message": "Bad key {KEY}"}}', 401), "Check COLLEGIA_OPENALEX_KEY"),
        (Answer("<p>Down for repairs"), "not a page of works"),
        (Answer("", 500), "HTTP 500"),
    ],
)
def test_a_failure_is_shown_and_tried_again(
    nests, fetch, openalex, staff, eager, settings, later, answer, message
):
    settings.OPENALEX_KEY = KEY
    openalex.before_answering = lambda number: answer
    request_fetch()
    page = staff.get("/staff/openalex/").text
    assert Job.objects.get(kind="openalex").state == "failed"
    assert message in page
    assert KEY not in page
    openalex.before_answering = lambda number: None
    later(minutes=11)
    request_due_fetch()
    assert Paper.objects.filter(title="Tides").exists()


def test_a_fetch_gives_way_to_an_import(nests, fetch, openalex, eager):
    preview = Job.objects.create(kind=Job.Kind.PREVIEW)
    request_fetch()
    assert "paused for an import" in Job.objects.get(kind="openalex").message
    preview.delete()
    request_due_fetch()
    assert Paper.objects.filter(title="Tides").exists()


def test_a_list_too_long_to_page_through_is_split_by_date(fetch, openalex, monkeypatch):
    monkeypatch.setattr(openalex_lookup, "MAX_PAGES", 2)
    openalex.most_results = 200
    openalex.add(*(work(n, "Notice", days_old=n, is_retracted=True) for n in range(1, 451)))
    lookup = openalex_lookup.OpenAlexLookup(openalex.base, "", allowance.Allowance())
    found = lookup.retracted(date(2000, 1, 1), date(2100, 1, 1))
    lookup.close()
    assert sorted(one.id for one in found) == sorted(openalex.works)


def test_a_fetch_from_the_command_line_is_not_taken_for_a_failure(nests, fetch, staff, later):
    pages = []

    def look(stage, done=0, total=0):
        if not pages:
            later(minutes=11)
            request_due_fetch()
            pages.append(staff.get("/staff/openalex/status/").text)

    fetch_with_progress(look)
    assert "running from the command line" in pages[0]
    assert not Job.objects.exists()
