import json
import logging

import pytest
from django.core.management.base import CommandError

from scholars.models import Paper, Source
from tests.scholars.harvesting.servers import ROR, Answer, works

KEY = "s3cret-key"


def test_works_come_by_cursor_with_their_references(server, harvest, settings, waits):
    settings.OPENALEX_KEY = KEY
    server.will_answer(works(1, 2, cursor="a+="), Answer("", 429), works(3, cursor="b"), works())
    assert "3 new" in harvest(ROR)
    assert server.asked[0] == {
        "filter": f"authorships.institutions.ror:https://ror.org/{ROR}",
        "per_page": "100",
        "api_key": KEY,
        "cursor": "*",
    }
    assert [asked["cursor"] for asked in server.asked] == ["*", "a+=", "a+=", "b"]
    assert (Paper.objects.get(local_id="W3").references[0]["id"], waits) == ("W99", [5])


def test_the_id_and_its_url_are_one_source(server, harvest):
    server.will_answer(works(1))
    harvest(ROR)
    assert "1 unchanged" in harvest(f"https://ror.org/{ROR}")
    assert Source.objects.get().name == f"OpenAlex {ROR}"
    assert "api_key" not in server.asked[0]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer(json.dumps({"message": f"Bad key {KEY}"}), 401), r"Bad key \[hidden\].*Check"),
        (Answer("Slow down", 429), "allowance"),
        (Answer("", 302, {"Location": f"ftp://a.test/?api_key={KEY}"}), "redirected"),
        (f"<p>{KEY}", "not a page of works"),
        (works(), "has no records"),
        (works(1, cursor="same"), "circles"),
    ],
)
def test_failures_are_explained_without_the_key(server, harvest, settings, caplog, answer, message):
    caplog.set_level(logging.INFO)
    settings.OPENALEX_KEY = KEY
    server.will_answer(answer)
    with pytest.raises(CommandError, match=message) as caught:
        harvest(ROR)
    assert KEY not in f"{caught.value} {list(Source.objects.values())} {caplog.text}"


def test_sets_are_refused(server, harvest):
    with pytest.raises(CommandError, match="neither sets"):
        harvest(ROR, "--set", "a")


def test_a_spent_allowance_is_said_plainly(server, harvest):
    server.will_answer(Answer("{}", 429, {"Retry-After": 34_000}))
    with pytest.raises(CommandError, match="Today’s allowance at OpenAlex is spent"):
        harvest(ROR)
