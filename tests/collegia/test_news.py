"""What is new since a reader's last visit: on the page, in the digest, in Atom and in the API."""

from datetime import timedelta

import pytest
from django.db.models import F
from lxml import etree

from collegia.models import ApiToken
from recommender.building.steps import build_site
from recommender.models import Arrival, Reader
from recommender.personal.digests import send_digest, this_week
from recommender.published.current import current_build
from scholars.models import Paper
from scholars.works.editing import edit_paper
from tests.records import planted, record

NEW = record("new", "Winter roosts of wading birds in a salt marsh", "birds3", year=2020)
CITING = record("citing", "Mudflat prey in tidal creeks", "far", year=2020, references=["mine"])


@pytest.fixture
def me(built, sign_up):
    mine = record("mine", "Salt marsh, wading birds, winter roosts", "me", year=2019)
    built([*planted(6), mine, record("early", "Job search", "bo", year=2020, references=["mine"])])
    return sign_up("me", "me")


def visit(browser):
    """As a browser does. Gives the new papers and those that newly cite the reader."""
    page = browser.get("/feed/new/").context
    browser.post("/feed/visit/", {"build": page["build_published"].isoformat()})
    lists = ([] if "recent" in page else page["feed"], page.get("citations") or [])
    return [[paper.local_id for paper, *_ in listed] for listed in lists]


def go_away():
    Reader.objects.update(visited=F("visited") - timedelta(hours=2))


def test_news_lasts_for_one_sitting_and_leaves_out_what_is_old_or_far(me, built):
    assert visit(me) == [[], []] and "first visit" in me.get("/feed/new/").text
    go_away()
    old = record("old", "Wading birds of the salt marsh", "bo", year=2001, references=["mine"])
    far = record("far", "Payroll taxes and union density", "wages1", year=2020)
    cited = [{"title": "Winter roosts of wading birds on the open coast", "year": 1980}]
    built([NEW | {"references": cited}, old, far])
    assert "new papers have arrived" in me.get("/feed/").text
    assert visit(me) == visit(me) == [["new"], []]
    assert "Since your last visit, on" in " ".join(me.get("/feed/new/").text.split())
    go_away()
    built([NEW | {"id": "copy"}])
    assert visit(me) == [[], []] and "See what is new" not in me.get("/feed/").text


def test_a_paper_that_waited_for_its_build_is_not_missed(me, load):
    load([NEW])
    opened_earlier = me.get("/feed/").context["build_published"]
    build_site()
    me.post("/feed/visit/", {"build": opened_earlier.isoformat()})
    go_away()
    assert visit(me) == [["new"], []]
    for wrong in ("", "soon", "2999-01-01T00:00Z", "0001-01-01T00:00+10:00"):
        assert me.post("/feed/visit/", {"build": wrong}).status_code == 400


def test_an_upgraded_site_starts_with_no_news(me, built):
    visit(me)
    go_away()
    Arrival.objects.all().delete()
    built([NEW, CITING])
    assert visit(me) == [[], []]


def test_readers_hear_who_has_newly_cited_them(me, built, client, mail):
    me.post("/feed/settings/atom/")
    token = ApiToken.objects.issue(me.reader.user, "test")

    def atom():
        address = f"/atom/{Reader.objects.get().feed_token}/"
        entries = etree.fromstring(client.get(address).content).findall("{*}entry")
        return {entry.findtext("{*}title"): entry.findtext("{*}updated") for entry in entries}

    def news(**asked):
        headers = {"Authorization": f"Bearer {token}"}
        return client.get("/api/v1/me/news", asked, headers=headers).json()

    def digest(weeks):
        assert send_digest(current_build(), me.reader, this_week() + timedelta(weeks=weeks))
        return mail[-1].body

    assert news()["since"] is None and "NEW CITATIONS" not in digest(0)
    entries_before = atom()
    visit(me)
    go_away()
    by_myself = record("self", "Nest survival revisited", "me", year=2020, references=["mine"])
    filled_in = planted(6)[-1] | {"references": ["mine"]}
    built([NEW, CITING, by_myself, filled_in])

    assert "1 paper has cited you" in me.get("/feed/").text
    assert visit(me)[1] == ["citing"]
    citations, _, papers = digest(1).partition("NEW PAPERS")
    assert CITING["title"] in citations and "Far Tesk" in citations and NEW["title"] in papers
    entries = atom()
    assert list(entries)[:2] == [f"Cites you: {CITING['title']}", NEW["title"]]
    kept = entries.keys() & entries_before.keys()
    assert kept and all(entries[title] == entries_before[title] for title in kept)
    first = news()
    assert [each["paper"]["title"] for each in first["citations"]] == [CITING["title"]]
    assert NEW["title"] in [each["paper"]["title"] for each in first["papers"]]

    build_site(force=True)
    assert atom() == entries
    again = news(since=first["until"])
    assert again["papers"] == again["citations"] == []
    assert not send_digest(current_build(), me.reader, this_week() + timedelta(weeks=2))
    edit_paper(Paper.objects.get(local_id="citing").pk, {"status": "hidden"})
    assert visit(me)[1] == []
