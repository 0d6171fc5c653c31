"""Staff's form for a paper, also from a page that was opened earlier."""

import pytest

from scholars.models import Authorship, Paper
from scholars.works.editing import edit_paper
from tests.records import copy

ORCID = "0000-0002-1825-0097"
ADDRESS = "/staff/papers/1/"


@pytest.fixture
def opened(built, staff):
    """Saves the form as it was first shown, with these changes."""
    pia = {"given": "Pia", "family": "Orlnud", "id": "p4", "orcid": ORCID}
    built([copy("a", authors=[pia], date="2020-04-09", venue="Coastal Notes")])
    form = staff.get(ADDRESS).context["form"]
    return lambda **typed: staff.post(ADDRESS, form.initial | {"shown": form.shown} | typed)


def test_saving_one_field_leaves_a_colleagues_withdrawal(opened):
    edit_paper(1, {"status": "hidden"})
    opened(volume="4")
    assert Paper.objects.get().edits == {"status": "hidden", "volume": "4"}


def test_saving_one_field_pins_nothing_that_an_import_changed(opened, load):
    load([{"id": "a", "title": copy("a")["title"], "status": "retracted", "venue": "Bogs"}])
    opened(volume="4")
    paper = Paper.objects.get()
    assert (paper.status, paper.venue, paper.edits) == ("retracted", "Bogs", {"volume": "4"})


def test_a_field_that_a_colleague_changed_too_is_not_overwritten_unseen(opened):
    edit_paper(1, {"venue": "Bogs"})
    assert "changed to “Bogs” while your page was open" in opened(venue="Fens").text
    assert Paper.objects.get().venue == "Bogs"


def test_going_back_to_the_source_lifts_no_withdrawal_that_the_page_did_not_show(opened, staff):
    opened(volume="4")
    shown = staff.get(ADDRESS).context["edits_digest"]
    edit_paper(1, {"status": "hidden"})
    assert "meanwhile" in staff.post(ADDRESS, {"restore": shown}, follow=True).text
    assert not Paper.objects.visible().exists()


def test_correcting_a_spelling_keeps_the_orcid_the_id_and_the_person(opened, built):
    person = Authorship.objects.get().scholar
    opened(authors="Tesk, Bo\nOrlund, Pia")
    assert Authorship.objects.get(position=1).scholar == person
    built([copy("b", title="Peat")])
    person = Authorship.objects.get(paper=1, position=1).scholar
    assert (person.name, person.orcid, person.ids.get().local_id) == ("Pia Orlund", ORCID, "p4")


def test_another_person_in_the_same_place_gets_no_orcid(opened):
    opened(authors="Tesk, Bo")
    assert Paper.objects.get().authors == [{"given": "Bo", "family": "Tesk"}]


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ({"date": "2018-01-02"}, (2018, "2018-01-02")),
        ({"year": "2018"}, (2018, "")),
        ({"year": ""}, (None, "")),
        ({"date": ""}, (2020, "")),
    ],
)
def test_year_and_date_stay_in_step(opened, typed, result):
    opened(**typed)
    assert Paper.objects.values_list("year", "date").get() == result


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"doi": "hello"}, "no DOI"),
        ({"url": "javascript:alert(1)"}, "starts with https"),
        ({"date": "spring"}, "needs its year"),
        ({"year": "2018", "date": "2019-01-02"}, "in another year"),
    ],
)
def test_a_value_that_cannot_be_right_is_refused(opened, typed, error):
    assert error in opened(**typed).text
    assert Paper.objects.get().edits == {}


def test_the_upload_form_lists_the_known_sources(opened, staff):
    assert '<option value="records">1 record</option>' in staff.get("/staff/").text
