"""Changes that a server reports late, and records that it drops without a word."""

import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management.base import CommandError
from django.utils import timezone

from scholars.harvesting import vanishing
from scholars.importing.undoing import undo_import
from scholars.models import Source
from tests.scholars.harvesting.servers import (
    ROR,
    Answer,
    deleted,
    entity,
    envelope,
    error,
    got,
    listed,
    record,
    works,
)

MANY = [f"R{number:02}" for number in range(30)]


@pytest.fixture
def days_pass(monkeypatch):
    def days_pass(days):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=days))

    return days_pass


@pytest.fixture
def harvested(server, harvest):
    """A first harvest of these records."""

    def harvested(*records):
        server.will_answer(listed(*records))
        harvest(server.url)

    return harvested


def test_a_withdrawal_that_is_indexed_a_day_late_arrives(server, harvest, harvested, titles):
    def since_the_day_before(handler):
        [start] = parse_qs(urlsplit(handler.path).query)["from"]
        return listed(deleted("A")) if start <= "2024-03-04" else error("noRecordsMatch")

    harvested("A", "B")
    server.will_answer(since_the_day_before)
    harvest()
    assert titles() == ["B"]


def test_a_weekly_full_harvest_withdraws_what_has_vanished(
    server, harvest, harvested, titles, days_pass
):
    harvested("A", "B")
    server.will_answer(listed("B"))
    days_pass(6)
    harvest()
    assert titles() == ["A", "B"]
    days_pass(1)
    assert "1 withdrawn" in harvest()
    harvest()
    assert titles() == ["B"]
    assert ["from" in asked for asked in server.asked] == [True, False, True]


def test_a_record_that_was_only_away_is_back_the_next_day(
    server, harvest, harvested, titles, days_pass
):
    harvested("A", "B")
    server.will_answer(listed("B"), listed("A", "B"))
    harvest("--full")
    days_pass(1)
    harvest()
    assert (titles(), "from" in server.asked[1]) == (["A", "B"], False)


def test_withdrawing_what_has_vanished_can_be_undone(server, harvest, harvested, titles):
    harvested("A", "B")
    server.will_answer(listed("B"))
    harvest("--full")
    undo_import()
    assert titles() == ["A", "B"]


def test_full_harvests_can_be_left_to_staff(server, harvest, harvested, days_pass):
    harvested("A")
    Source.objects.update(full_every_days=Source.InFull.NEVER)
    days_pass(400)
    harvest(server.url)
    assert "from" in server.asked[-1]


def test_changes_still_come_from_a_server_that_cannot_list_everything(
    server, harvest, harvested, titles, days_pass
):
    harvested("A", "B")
    days_pass(7)
    server.will_answer(listed("A", token="t"), Answer(status=404), listed("C"))
    with pytest.raises(CommandError):
        harvest()
    harvest()
    assert (titles(), "from" in server.asked[-1]) == (["A", "B", "C"], True)
    days_pass(1)
    assert Source.objects.get().is_due_in_full()


@pytest.mark.parametrize(
    ("answer", "stays", "awaits_staff"),
    [
        (got(record("A")), True, 0),
        (got(deleted("A")), False, 0),
        (Answer(error("idDoesNotExist"), 422), False, 0),
        (Answer("Gone", 410), False, 0),
        (error("badVerb"), True, 1),
        (Answer(status=503), True, 1),
        ("<html><body>Back soon</body></html>", True, 1),
    ],
)
def test_the_server_is_asked_about_an_unlisted_record(
    server, harvest, harvested, titles, answer, stays, awaits_staff
):
    harvested("A", "B")
    server.will_answer(listed("B"))
    server.unlisted["A"] = answer
    harvest("--full")
    assert ("A" in titles(), Source.objects.get().missing) == (stays, awaits_staff)


@pytest.mark.parametrize(
    "script",
    [
        [error("noRecordsMatch")],
        [listed("B", token="t"), Answer(status=500)],
        [listed(record("B", ""))],
    ],
)
def test_a_failed_harvest_withdraws_nothing(server, harvest, harvested, titles, script):
    harvested("A", "B")
    server.will_answer(*script)
    with pytest.raises(CommandError):
        harvest("--full")
    assert titles() == ["A", "B"]


def test_a_rejected_record_has_not_vanished(server, harvest, harvested, titles):
    harvested("A", "B")
    server.will_answer(listed(record("A", ""), "B"))
    assert "1 rejected" in harvest("--full")
    assert titles() == ["A", "B"]


def test_a_stored_record_that_turns_out_to_be_no_paper_goes(server, harvest, harvested, titles):
    harvested("A", "B")
    server.will_answer(listed(entity("A", "Journal"), "B"))
    harvest("--full")
    assert titles() == ["B"]


def test_records_uploaded_into_the_source_are_left_alone(server, harvest, harvested, titles, load):
    harvested("A")
    load([{"id": "row-1", "title": "Uploaded"}], source=Source.objects.get().label)
    harvest("--full")
    assert titles() == ["A", "Uploaded"]


def test_a_change_of_sets_keeps_the_rest(server, harvest, harvested, titles):
    harvested(*MANY)
    server.unlisted = {name: got(record(name)) for name in MANY}
    server.will_answer(listed(MANY[0]))
    harvest(server.url, "--set", "theses")
    harvest("--full")
    assert (titles(), Source.objects.get().missing) == (MANY, 0)


def test_many_records_of_other_sets_are_not_asked_about_one_by_one(
    server, harvest, harvested, titles, monkeypatch
):
    def identifiers(names, ending=""):
        headers = "".join(f"<header><identifier>oai:t:{one}</identifier></header>" for one in names)
        return envelope(f"<ListIdentifiers>{headers}{ending}</ListIdentifiers>")

    monkeypatch.setattr(vanishing, "NEVER_PLAUSIBLE_OVER", 20)
    harvested(*MANY)
    first_page = identifiers(MANY[:9], "<resumptionToken>t</resumptionToken>")
    server.will_answer(listed(MANY[0]), first_page, identifiers(MANY[9:-1]))
    harvest(server.url, "--set", "theses")
    assert (titles(), server.asked_about) == (MANY[:-1], MANY[-1:])


@pytest.mark.parametrize("asked_one_by_one", [200, 20])
def test_an_index_that_is_being_rebuilt_withdraws_nothing(
    server, harvest, harvested, titles, days_pass, monkeypatch, asked_one_by_one
):
    monkeypatch.setattr(vanishing, "NEVER_PLAUSIBLE_OVER", asked_one_by_one)
    harvested(*MANY)
    server.will_answer(listed(*MANY[:5]), listed(*MANY))
    said = harvest("--full")
    assert "not withdrawn: 25, such as “oai:t:R05”" in said and "--withdraw-missing" in said
    assert titles() == MANY and len(server.asked_about) <= asked_one_by_one
    days_pass(1)
    harvest()
    assert Source.objects.get().missing == 0


def test_an_admin_confirms_that_many_are_gone(server, harvest, harvested, titles):
    harvested(*MANY)
    server.will_answer(listed(*MANY[:5]))
    harvest("--full")
    server.unlisted["R29"] = got(record("R29"))
    assert "24 withdrawn" in harvest(server.url, "--withdraw-missing")
    assert (titles(), Source.objects.get().missing) == ([*MANY[:5], "R29"], 0)


def test_a_confirmation_does_not_cover_many_more(server, harvest, harvested, titles):
    harvested(*MANY)
    server.will_answer(listed(*MANY[:18]), listed(MANY[0]))
    harvest("--full")
    assert "not withdrawn: 29" in harvest(server.url, "--withdraw-missing")
    assert titles() == MANY


def test_a_work_that_openalex_drops_is_withdrawn(server, harvest, titles):
    server.will_answer(works(1, 2, 3, 4))
    harvest(ROR)
    untitled = json.loads(works(1, 2))
    untitled["results"][1]["title"] = None
    server.will_answer(json.dumps(untitled), works(3))
    assert "1 withdrawn, 1 rejected" in harvest()
    assert titles() == ["Work 1", "Work 2", "Work 3"]
    assert server.asked[1]["filter"].endswith(f"{ROR},openalex:W3|W4")
