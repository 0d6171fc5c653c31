"""What a reader has decided about their interests holds, and only their own papers count so."""

import gzip
import json
from importlib import import_module

import pytest
from django.apps import apps

from recommender.feeds.algorithms import interest_clustering
from recommender.feeds.algorithms.user_profile import rank_for
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import current_build
from scholars.models import Paper
from scholars.works.editing import edit_paper
from tests.collegia.test_feed_pages import feed, fields, upload
from tests.records import person, planted, record


@pytest.fixture
def me(built, sign_up):
    """A reader who works on birds and on solar cells, and has seen their feed."""
    own = [
        record("b1", "Salt marsh, nest survival", "both", year=2020),
        record("b2", "Salt marsh, nest survival, tidal creeks", "both", year=2020),
        record("c1", "Solar cells, band gap", "both", year=2020),
    ]
    built(planted() + own)
    browser = sign_up("me", "both")
    assert fields(feed(browser)) == {"birds", "cells"}
    return browser


def paper(local_id):
    return Paper.objects.get(local_id=local_id)


def holding(me, local_id):
    return me.reader.interests.get(papers=paper(local_id))


def retire(me, interest):
    me.reader.interests.filter(pk=interest.pk).update(muted=True)


def add(me, local_id, interest):
    address = f"/feed/papers/{paper(local_id).pk}/interest/"
    return me.post(address, {"interest": interest.pk}, follow=True)


def test_an_unlinked_profile_stops_steering_and_chosen_papers_stay(me, staff):
    add(me, "wages-1", birds := holding(me, "b1"))
    staff.post(f"/staff/accounts/{me.reader.user_id}/unlink/")
    assert fields(feed(me)[:10]) == {"wages"}
    assert list(me.reader.interests.all()) == [birds]
    assert list(birds.papers.all()) == [paper("wages-1")]


def test_a_paper_that_is_no_longer_theirs_stops_steering_unless_they_chose_it(me, built):
    cells = holding(me, "c1")
    edit_paper(paper("c1").pk, {"authors": [person("other") | {"family": "Orlund"}]})
    built([])
    assert fields(feed(me)[:10]) == {"birds"}
    assert cells not in me.get("/feed/").context["interests"]
    add(me, "c1", cells)
    assert "cells" in fields(feed(me)[:10])


def test_a_retired_paper_that_is_given_back_is_still_retired(me, built):
    retire(me, cells := holding(me, "c1"))
    for author in (person("other") | {"family": "Orlund"}, person("both")):
        edit_paper(paper("c1").pk, {"authors": [author]})
        built([])
        assert fields(feed(me)[:10]) == {"birds"}
        assert cells in me.get("/feed/interests/").context["interests"]
    assert holding(me, "c1") == cells


def test_a_sequel_to_one_paper_of_a_broad_retired_interest_is_retired_too(me, built):
    broad = holding(me, "c1")
    for number in range(4):
        add(me, f"wages-{number}", broad)
    retire(me, broad)
    built([record("c2", "Solar cells, band gap, thin films", "both", year=2021)])
    assert fields(feed(me)[:10]) == {"birds"} and holding(me, "c2") == broad


def test_a_retired_interest_takes_no_paper_on_another_subject(me, built, monkeypatch):
    monkeypatch.setattr(interest_clustering, "MAX_INTERESTS", 2)
    me.reader.interests.update(muted=True)
    built([record("w1", "Minimum wage, job search", "both", year=2021)])
    assert fields(feed(me)[:10]) == {"wages"} and not holding(me, "w1").muted


def test_adding_a_paper_to_a_retired_interest_revives_it_and_says_so(me):
    retire(me, cells := holding(me, "c1"))
    assert "steers your feed again" in add(me, "wages-1", cells).text
    assert "wages" in fields(feed(me))


def test_following_a_topic_or_uploading_a_library_again_revives_it(me, sign_up, command):
    topic = next(p["topic"] for p in command("export", "papers") if p["id"] == "cells-1")

    def follow(browser):
        return browser.post("/feed/interests/topics/", {"topic": topic}, follow=True)

    for start, subject in ((follow, "cells"), (upload, "wages")):
        newcomer = sign_up(start.__name__)
        assert "steers your feed again" not in start(newcomer).text
        retire(newcomer, newcomer.reader.interests.get())
        assert "steers your feed again" in start(newcomer).text
        assert fields(feed(newcomer)[:5]) == {subject}


def test_a_paper_chosen_on_a_retired_subject_still_steers(me):
    retire(me, holding(me, "c1"))
    for number in range(8):
        add(me, f"wages-{number}", holding(me, "b1"))
    me.post(f"/feed/papers/{paper('cells-1').pk}/interest/")
    own_feed = OwnFeed(current_build(), me.reader)
    ranking = rank_for(own_feed.build, own_feed.user_profile(), 60)
    ranked = own_feed.build.corpus.papers.keys(ranking.shortlist.papers)
    assert Paper.objects.filter(pk__in=ranked, local_id__startswith="cells").count() >= 8


@pytest.mark.any_database
@pytest.mark.usefixtures("unlearned")
def test_the_sequel_to_a_retired_paper_on_memorability_is_retired(shared, built, sign_up):
    with gzip.open(shared / "data" / "vis.jsonl.gz", "rt") as lines:
        records = list(map(json.loads, lines))
    built([record for record in records if record["year"] <= 2014])
    me = sign_up("me", "pfister-h")
    feed(me)
    retire(me, retired := me.reader.interests.get(papers__title__startswith="What Makes a Vis"))
    built(records)
    feed(me)
    assert me.reader.interests.get(papers__title__startswith="Beyond Memorability") == retired


def test_an_upgrade_tells_own_papers_from_chosen_ones(me):
    add(me, "wages-1", birds := holding(me, "b1"))
    birds.own_papers.clear()
    import_module("recommender.migrations.0004_anchor_decisions").mark_own_papers(apps, None)
    assert {own.local_id for own in birds.own_papers.all()} == {"b1", "b2"}
