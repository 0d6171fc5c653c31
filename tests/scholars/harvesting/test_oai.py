from datetime import UTC, datetime

import pytest
from django.core.management.base import CommandError

from scholars.database.locks import lock
from scholars.importing.undoing import undo_import
from scholars.models import Paper, Source
from tests.scholars.harvesting.servers import Answer, deleted, entity, error, listed, record

LATER = "2024-06-01T08:00:00Z"
FROM_FIRST = "2024-03-02T10:11:12Z"


@pytest.mark.parametrize(
    "ending", ["", '<resumptionToken cursor="0" completeListSize="1"/>',
               "<resumptionToken> \n </resumptionToken>"]
)  # fmt: skip
def test_an_empty_token_ends_the_list(server, harvest, ending):
    server.will_answer(listed("A", *filter(None, [ending])))
    assert "1 new" in harvest(server.url)
    assert len(server.queries) == 1
    assert server.headers[0]["User-Agent"].startswith("Collegia")


def test_the_token_is_encoded_and_goes_alone(server, harvest):
    server.will_answer(listed("A", token="set=a&p=2+x/9"), listed("B"))
    harvest(server.url, "--set", "a")
    assert server.queries[1] == "verb=ListRecords&resumptionToken=set%3Da%26p%3D2%2Bx%2F9"


@pytest.mark.parametrize("status", [200, 422])
def test_an_expired_token_restarts_the_list(server, harvest, titles, status):
    expired = Answer(error("badResumptionToken"), status)
    again = listed("A", "B", token="t2", date=LATER)
    server.will_answer(listed("A", "B", token="t1"), expired, again, listed("C", token=""))
    assert "3 new, 0 changed, 0 unchanged" in harvest(server.url)
    assert titles() == ["A", "B", "C"]
    assert Source.objects.get().harvested_until.month == 3


def test_a_list_that_never_finishes_leaves_the_date_alone(server, harvest, titles):
    harvest(server.url)
    server.will_answer(*[listed("B", token="t", date=LATER), error("badResumptionToken")] * 9)
    with pytest.raises(CommandError, match=r"broke off 4 times.*Up to there: 1 new"):
        harvest()
    source = Source.objects.get()
    assert (len(server.queries), titles(), source.harvested_until.month) == (8, ["A", "B"], 3)
    assert source.last_success and "badResumptionToken" in source.last_error


@pytest.mark.parametrize(
    ("granularity", "expected"),
    [("YYYY-MM-DD", "2024-03-02"), ("", "2024-03-02"), ("YYYY-MM-DDThh:mm:ssZ", FROM_FIRST)],
)
def test_the_next_harvest_starts_at_the_first_reply(server, harvest, granularity, expected):
    server.granularity = granularity
    server.will_answer(listed("A", token="t"), listed("B", date=LATER))
    harvest(server.url)
    server.will_answer(Answer(error("noRecordsMatch"), 422))
    assert "Nothing new" in harvest(server.url)
    assert server.asked[0]["from"] == expected


def test_days_are_tried_when_seconds_are_refused(server, harvest):
    harvest(server.url)
    server.will_answer(error("badArgument"), listed("B"))
    assert "1 new" in harvest()
    assert [asked["from"] for asked in server.asked] == [FROM_FIRST, "2024-03-02"]


@pytest.mark.parametrize("date", ["", "soon", "2999-01-01T00:00:00Z", "0001-01-01"])
def test_a_wrong_clock_skips_nothing(server, harvest, date):
    server.will_answer(listed("A", date=date))
    harvest(server.url)
    assert 0 <= (datetime.now(UTC) - Source.objects.get().harvested_until).days <= 1


def test_forbidden_characters_lose_nothing(server, harvest, titles):
    bad = record("A", "Tidal\x1a flats", "<dc:description>Mud &#xFFFE;and sand</dc:description>")
    page = listed(bad, "B", token="t").encode().replace(b"Pia", b"Pi\xe1")
    server.will_answer(page, listed("C"))
    harvest(server.url)
    assert titles() == ["B", "C", "Tidal flats"]
    assert Paper.objects.get(title="Tidal flats").abstract == "Mud and sand"


def test_the_deposit_date_is_not_the_year(server, harvest):
    dates = "<dc:date>2021-02-03T09:00:00Z</dc:date>" * 2 + "<dc:date>1998</dc:date>"
    server.will_answer(listed(record("A", more=dates)))
    harvest(server.url)
    assert Paper.objects.get().year == 1998


def test_changes_and_deletions_arrive(server, harvest, titles):
    server.will_answer(listed("A", "B"))
    harvest(server.url)
    server.will_answer(listed(deleted("A"), record("B", "Reed beds"), deleted("Z")))
    assert "1 changed, 1 unchanged, 1 withdrawn" in harvest()
    assert titles() == ["Reed beds"]


def test_the_richest_prefix_that_works_is_used(server, harvest):
    server.prefixes = ["oai_dc", "rdf", "mets", "arXiv", "dim"]
    server.will_answer(error("cannotDisseminateFormat"), listed(record("A", "")), listed("A"))
    assert "1 new, 0 changed, 0 unchanged, 0 rejected" in harvest(server.url)
    assert [asked["metadataPrefix"] for asked in server.asked] == ["dim", "arXiv", "mets"]


def test_an_always_empty_format_hides_no_changes(server, harvest, titles):
    server.prefixes = ["oai_dc", "dim"]
    server.will_answer(error("noRecordsMatch"), listed("A"), error("noRecordsMatch"), listed("B"))
    harvest(server.url)
    harvest()
    assert titles() == ["A", "B"]


def test_a_chosen_prefix_has_no_fallback(server, harvest):
    server.will_answer(Answer(error("cannotDisseminateFormat", "No\x9b31m such"), 422))
    with pytest.raises(CommandError, match="cannotDisseminateFormat: No31m such"):
        harvest(server.url, "--prefix", "qdc")
    assert [asked["metadataPrefix"] for asked in server.asked] == ["qdc"]


def test_sets_may_overlap_and_an_empty_one_is_named(server, harvest):
    server.will_answer(listed("A", "B"), listed("B", "C"), error("noRecordsMatch"))
    said = harvest(server.url, "--set", "a", "b:c", "--set", "typo")
    assert "3 new, 0 changed, 0 unchanged" in said and "“typo” is empty" in said
    assert [asked["set"] for asked in server.asked] == ["a", "b:c", "typo"]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ([error("noRecordsMatch")], "has no records"),
        ([listed(record("A", ""))], "Every record was rejected.*no title.*page 1"),
        ([listed("A", token="t")], "circles"),
        ([listed("A", token="t"), listed("B", token="u")] * 3, "circles"),
        ([listed(token=f"t{n}") for n in range(300)], "circles"),
        ([listed("A", token="t"), "<html><body>Back soon</body></html>"], "cannot be read"),
        ([listed("A", "B", token="t")[:-90]], "cannot be read"),
        ([Answer("No robots", 403)], "HTTP 403 Forbidden"),
    ],
)
def test_a_bad_list_is_no_success(server, harvest, script, message):
    server.will_answer(*script)
    with pytest.raises(CommandError, match=message):
        harvest(server.url)
    source = Source.objects.get()
    assert (source.harvested_until, source.last_success, source.failures) == (None, None, 1)


@pytest.mark.parametrize(
    "script",
    [
        [listed("A", token="t"), listed("B", token="t"), listed()],
        [listed("A", token="t"), listed(token="u"), listed("B")],
        [listed("A", "B", token="t"), error("noRecordsMatch")] * 2,
        [listed("A", '<resumptionToken cursor="0" completeListSize="1">t</resumptionToken>'),
         listed("B", '<resumptionToken cursor="1" completeListSize="900"/>')],
    ],
)  # fmt: skip
def test_odd_paging_is_followed(server, harvest, script):
    server.will_answer(*script)
    assert "2 new" in harvest(server.url)


def test_a_home_page_gets_a_hint(server, harvest):
    server.will_answer("<!doctype html><p>Welcome<br>")
    with pytest.raises(CommandError, match="often ends in"):
        harvest(f"{server.base}/?page=home")


def test_the_records_are_not_locked_while_fetching(server, harvest):
    def probe(handler):
        with lock("records").acquire(blocking=False):
            return listed("B")

    server.will_answer(listed("A", token="t"), probe)
    assert "2 new" in harvest(server.url)


def test_undone_records_are_fetched_again(server, harvest, titles):
    harvest(server.url)
    server.will_answer(listed("B", date=LATER), error("noRecordsMatch", date=LATER))
    harvest()
    harvest()
    undo_import()
    server.will_answer(Answer(status=404))
    with pytest.raises(CommandError):
        harvest()
    server.will_answer(listed("B", date=LATER))
    harvest()
    harvest()
    assert [asked["from"] for asked in server.asked] == [FROM_FIRST, "2024-05-29T08:00:00Z"]
    assert titles() == ["A", "B"]


def test_an_undone_full_harvest_is_full_again(server, harvest):
    harvest(server.url)
    server.will_answer(listed("A", "Old"))
    harvest("--full")
    undo_import()
    harvest()
    assert ["from" in asked for asked in server.asked] == [False, False]


def test_the_same_url_updates_the_same_source(server, harvest):
    harvest(server.url, "--name", "Ours")
    harvest(f" {server.url}/?verb=ListRecords&set=a ", "--outside")
    harvest(server.url)
    source = Source.objects.get()
    assert (source.name, source.sets, Paper.objects.get().outside) == ("Ours", "a", True)
    assert ["from" in asked for asked in server.asked] == [False, False, True]


def test_one_failure_does_not_stop_the_other_sources(server, harvest, titles):
    harvest(server.url, "--name", "a")
    harvest(f"{server.base}/other", "--name", "b")
    server.will_answer(Answer(status=404), listed("B"))
    with pytest.raises(CommandError, match="a: The server answered HTTP 404"):
        harvest()
    assert "B" in titles()


@pytest.mark.parametrize(("arguments", "message"), [([], "no source"), (["--outside"], "a URL")])
def test_the_command_says_what_is_missing(harvest, arguments, message):
    with pytest.raises(CommandError, match=message):
        harvest(*arguments)


def test_a_first_page_of_people_does_not_make_a_format_useless(server, harvest, titles):
    server.prefixes = ["oai_dc", "dim"]
    server.will_answer(listed(entity("P", "Person"), token="t"), listed(entity("A", "Publication")))
    assert "1 rejected" in harvest(server.url)
    assert titles() == ["A"]
    assert [query.get("metadataPrefix") for query in server.asked] == ["dim", None]
