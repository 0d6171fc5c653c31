import json

import pytest

from scholars.classification.screening import set_screening
from scholars.identity.opting_out import set_opted_out
from scholars.models import Paper, Scholar, StaffMember
from scholars.works.editing import changing_records, edit_paper
from tests.records import planted

SECRET = "Zanzibar"


def everything(program, site):
    """The answer of every route that lists papers or people, about everyone."""
    paths = ["/papers", "/people", "/people/search", "/search", "/network/people", "/fields"]
    for pk in range(1, 9):
        paths += [f"/papers/{pk}", f"/papers/{pk}/related", f"/network/people/{pk}"]
        paths += [f"/people/{pk}{end}" for end in ("", "/papers", "/recommendations")]
        paths += [f"/network/people/{pk}/chain/{to}" for to in (1, 3)]
    for pk in site.topic_ids:
        paths += [f"/topics/{pk}/papers", f"/topics/{pk}/people", f"/network/topics/{pk}"]
    paths += ["/me/feed", "/me/feedback", "/papers/lookup"]
    asked = {"limit": 50, "q": "birds", "id": "10.1234/first"}
    answers = [program.get(f"/api/v1{path}", asked) for path in paths]
    answers.append(program.call("POST", "/experts", {"text": "salt marsh and wading birds"}))
    assert {answer.status_code for answer in answers} <= {200, 401, 404}
    return [answer.json() for answer in answers]


def people_in(value):
    """Bylines are left out: a name stays on its papers as plain text."""
    if isinstance(value, list):
        return [name for item in value for name in people_in(item)]
    if not isinstance(value, dict):
        return []
    own = [value.get("name") or value.get("text")] if value.get("id") or value.get("person") else []
    return own + people_in(list(value.values()))


@pytest.fixture
def site(built, settings):
    settings.API_RATE = 10**6
    records = planted(12)
    records[0]["doi"] = "10.1234/first"
    return built(records)


@pytest.mark.parametrize("change", ["hidden", "held", "rejected"])
def test_a_paper_that_leaves_the_site_leaves_every_route(site, api, with_token, change):
    edit_paper(1, {"title": SECRET})
    author = with_token("pia", Paper.objects.get(pk=1).authors[0]["id"], staff=True)
    author.call("PUT", "/me/feedback/1", {"verdict": "saved"})
    assert SECRET in json.dumps(everything(author, site))
    if change == "hidden":
        edit_paper(1, {"status": change})
    else:
        with changing_records():
            set_screening({1: change})
    for program in (author, api):
        assert SECRET not in json.dumps(everything(program, site))
    assert SECRET not in author.call("PUT", "/me/feedback/1", {"verdict": "saved"}).text


def test_a_retracted_paper_is_labelled_and_never_suggested(site, api):
    closest = api.read("/papers/1/related")[0]["id"]
    edit_paper(closest, {"status": "retracted"})
    assert api.read(f"/papers/{closest}")["retracted"]
    assert closest not in [paper["id"] for paper in api.read("/papers/1/related")]


def test_someone_who_opts_out_keeps_only_their_byline_and_their_feed(site, api, with_token):
    scholar = Scholar.objects.get(pk=1)
    owner = with_token("pia", scholar.ids.get().local_id)
    assert scholar.name in people_in(everything(api, site))
    set_opted_out(scholar, True)
    for program in (owner, api):
        assert scholar.name not in people_in(everything(program, site))
        assert program.call("GET", "/people/1").json() == {"detail": "There is no person 1."}
    paper = api.read(f"/papers/{scholar.authorships.first().paper_id}")
    assert {"name": scholar.name, "person": None} in paper["byline"]
    assert owner.read("/me/feed")


def test_no_route_shows_an_e_mail_address(site, api, with_token):
    StaffMember.objects.create(family="Tesk", email="tesk@example.org", scholar_id=1)
    for program in (with_token("pia", "birds0", staff=True), api):
        assert "@" not in json.dumps(everything(program, site))


def test_feedback_changes_ones_own_feed_and_nothing_else(site, api, with_token):
    owner, other = with_token("pia", "birds0"), with_token("ilo", "birds1", staff=True)
    before = [everything(program, site) for program in (other, api)]
    first, second = (found["paper"]["id"] for found in owner.read("/me/feed")[:2])
    for pk, verdict in ((first, "hidden"), (first, "saved"), (first, "saved"), (second, "hidden")):
        assert owner.call("PUT", f"/me/feedback/{pk}", {"verdict": verdict}).status_code == 200
    assert [everything(program, site) for program in (other, api)] == before
    other.call("DELETE", f"/me/feedback/{first}")

    assert [paper["id"] for paper in owner.every("/me/feedback")] == [first]
    assert [paper["id"] for paper in owner.every("/me/feedback", verdict="hidden")] == [second]
    for tab, path in (("for-you", ""), ("new", "new/"), ("communities", "communities/")):
        by = "strangers" if tab == "for-you" else "anyone"
        feed = [found["paper"]["id"] for found in owner.read("/me/feed", tab=tab, by=by)]
        assert feed == [paper.pk for paper, _ in owner.browser.get(f"/feed/{path}").context["feed"]]
        assert not {first, second} & set(feed)
    assert "no-store" in owner.call("GET", "/me/feed")["Cache-Control"]
    assert owner.call("DELETE", f"/me/feedback/{first}").status_code == 204
    assert owner.every("/me/feedback") == []
