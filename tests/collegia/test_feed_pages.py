import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import etree

from collegia.pages.personal.urls import urlpatterns
from recommender.building.steps import build_site
from recommender.models import Feedback, Interest, Library, Reader
from recommender.published.current import needs_build
from scholars.formats import read_file
from scholars.models import Paper, Scholar
from tests.collegia.test_pages import whole_site
from tests.records import planted, record

ROUTES = [str(url.pattern) for url in urlpatterns]
LIBRARY = b"""@article{a, title = {Zygote notes on the minimum wage and job search}}
@article{b, title = {Union density, payroll taxes and the labour market}}"""


@pytest.fixture
def site(built):
    """ "Both" works on birds and on solar cells."""
    extra = [
        record("b1", "Salt marsh, nest survival", "both birds0", year=2020),
        record("b2", "Salt marsh, nest survival, tidal creeks", "both", year=2020),
        record("c1", "Solar cells, band gap", "both", year=2020),
        record("c2", "Solar cells, band gap, thin films", "both", year=2020),
        record("old", "Wading birds, salt marsh, tidal creeks", "birds0", year=2001),
    ]
    return built(planted() + extra)


def feed(browser, view=""):
    return [paper for paper, _ in browser.get(f"/feed/{view}").context.get("feed") or []]


def fields(papers):
    return {paper.local_id.partition("-")[0] for paper in papers} - {"old"}


def judge(browser, paper, verdict=""):
    browser.post(f"/feed/papers/{paper.pk}/", {"verdict": verdict})


def upload(browser, content=LIBRARY):
    return browser.post(
        "/feed/interests/", {"file": SimpleUploadedFile("z.bib", content)}, follow=True
    )


@pytest.mark.parametrize("route", ROUTES)
def test_each_private_page_as_stranger_other_user_and_owner(
    site, sign_up, client, admin_client, route
):
    owner, paper = sign_up("owner", "both"), Paper.objects.get(local_id="wages-1")
    Paper.objects.filter(pk=paper.pk).update(title="Xyzzy")
    upload(owner)
    judge(owner, paper, "saved")
    interest = owner.reader.interests.first()
    owner.post(f"/feed/interests/{interest.pk}/change/", {"name": "Plugh"})
    owner.post("/feed/settings/tokens/", {"name": "Plugh"})
    token = owner.reader.user.api_tokens.get()
    pk = {"papers": paper, "settings": token}.get(route.partition("/")[0], interest).pk
    path = "/feed/" + route.replace("<int:pk>", str(pk)).replace("<slug:ending>", "bib")
    sent = {"action": "delete", "interest": interest.pk, "verdict": "hidden"}
    sent["build"] = site.published.isoformat()
    before = owner.get("/feed/settings/data/").json()

    assert all(ask(path).url.startswith("/accounts/login/") for ask in (client.get, client.post))
    for other in (sign_up("other"), admin_client):
        seen = other.get(path)
        assert not re.search("Xyzzy|Plugh|Zygote|owner@", seen.text, re.I)
        assert "<int:pk>" not in route or seen.status_code in (404, 405)
        other.post(path, sent)
    assert owner.get("/feed/settings/data/").json() == before

    answer = owner.get(path)
    if answer.status_code == 405:
        shows_a_secret = route == "settings/tokens/"
        assert owner.post(path, sent).status_code in ([200] if shows_a_secret else [204, 302])
    else:
        assert answer.status_code == 200 and "no-store" in answer["Cache-Control"]


def test_feedback_changes_ones_own_feed_and_nothing_else(site, sign_up, client, command):
    mine, other = sign_up("me", "both"), sign_up("other", "birds0")

    def everything_else():
        exports = [command("export", what) for what in ("papers", "scholars")]
        return whole_site(client), exports, command("recommend", "--json"), feed(other)

    before, own_before = everything_else(), feed(mine)
    judge(mine, own_before[0], "hidden")
    judge(mine, Paper.objects.get(local_id="wages-1"), "saved")
    mine.get(own_before[1].get_absolute_url())
    mine.post(f"/feed/interests/{mine.reader.interests.first().pk}/change/", {"action": "mute"})
    upload(mine)
    assert feed(mine) != own_before and not needs_build()
    build_site(force=True)
    assert everything_else() == before


def test_saving_draws_the_feed_hiding_pushes_it_and_undo_restores_it(site, sign_up):
    me = sign_up("me", "birds1")
    before = feed(me)
    wages = Paper.objects.get(local_id="wages-1")
    judge(me, wages, "saved")
    assert "wages" in fields(feed(me)) - fields(before) and wages not in feed(me)
    judge(me, wages)
    assert feed(me) == before
    judge(me, before[0], "hidden")
    assert before[0] not in feed(me) and before[0].title in me.get("/feed/hidden/").text
    judge(me, before[0])
    assert feed(me) == before


def test_opening_a_paper_counts_until_it_is_turned_off(site, sign_up):
    me, address = sign_up("me"), f"/feed/papers/{Paper.objects.get(local_id='wages-1').pk}/opened/"
    me.post(address)
    assert fields(feed(me)[:10]) == {"wages"}
    me.post("/feed/settings/", {"count_opened": "false"})
    me.post(address)
    assert feed(me) == [] and not Feedback.objects.exists()


def test_interests_have_tabs_and_muting_and_renaming_last(site, built, sign_up):
    me = sign_up("me", "both")
    assert fields(feed(me)) == {"birds", "cells"}
    tabs = {fields(feed(me, f"interests/{i.pk}/")[:5]).pop(): i for i in me.reader.interests.all()}
    assert set(tabs) == {"birds", "cells"}
    me.post(f"/feed/interests/{tabs['birds'].pk}/change/", {"action": "mute", "name": "Waders"})
    built([record("b3", "Salt marsh, nest survival, winter roosts", "both", year=2021)])
    assert fields(feed(me)) == {"cells"} and "birds" not in fields(feed(me, "communities/"))
    assert Interest.objects.get(name="Waders").papers.count() == 3
    me.post(f"/feed/interests/{tabs['birds'].pk}/change/", {"action": "unmute"})
    assert "birds" in fields(feed(me))

    wages = Paper.objects.get(local_id="wages-1")
    me.post(f"/feed/papers/{wages.pk}/interest/", {"interest": tabs["cells"].pk})
    assert "wages" in fields(feed(me, f"interests/{tabs['cells'].pk}/"))


def test_recent_papers_leave_out_old_ones(site, sign_up):
    me, old = sign_up("me", "both"), Paper.objects.get(local_id="old")
    recent = [paper for paper, _ in me.get("/feed/new/").context["recent"]]
    assert recent and old not in recent


def test_a_newcomer_starts_from_a_topic_or_a_paper(site, sign_up, command):
    first, second = sign_up("first"), sign_up("second")
    assert "Where shall we start" in first.get("/feed/").text
    topic = next(p["topic"] for p in command("export", "papers") if p["id"] == "cells-1")
    first.post("/feed/interests/topics/", {"topic": topic})
    [found, *_] = second.get("/feed/interests/", {"q": "wage minimum"}).context["matches"]
    second.post(f"/feed/papers/{found.pk}/interest/")
    assert (fields(feed(first)[:5]), fields(feed(second)[:5])) == ({"cells"}, {"wages"})


def test_a_library_steers_the_feed_and_stays_out_of_the_repository(site, sign_up, settings):
    me, stored = sign_up("me"), Paper.objects.count()
    assert "Cannot read the file" in upload(me, b"%PDF-1.4").text
    upload(me)
    [first, *_] = offered = feed(me)
    assert fields(offered) == {"wages"} and Paper.objects.count() == stored
    assert not list(settings.MEDIA_ROOT.iterdir())
    upload(me, LIBRARY + f"\n@misc{{c, title = {{{first.title}}}}}".encode())
    assert first not in feed(me)
    me.post(f"/feed/interests/{me.reader.interests.get().pk}/change/", {"action": "delete"})
    assert feed(me) == [] and not Library.objects.exists()


def test_people_to_meet_are_close_strangers_with_a_true_chain(site, sign_up):
    meetings = sign_up("me", "both").get("/feed/people/").context["meetings"]
    names = {meeting["scholar"].name.lower()[:6] for meeting in meetings}
    assert {name[:5] for name in names} == {"birds", "cells"} and "birds0" not in names
    for meeting in meetings:
        assert bool(meeting["chain"]) == meeting["scholar"].name.startswith("Birds")
        chain = [Scholar.objects.get(name="Both Tesk"), *meeting["chain"], meeting["scholar"]]
        for a, b in zip(chain, chain[1:] * bool(meeting["chain"]), strict=False):
            assert Paper.objects.filter(authorships__scholar=a).filter(authorships__scholar=b)


@pytest.mark.parametrize("ending", ["bib", "ris"])
def test_the_saved_list_reads_back_as_it_was(built, sign_up, tmp_path, ending):
    authors = [{"given": "Pia", "family": "van der Orlund"}, {"family": "Dune and Reed Trust"}]
    title = "50% of R&D costs_ {an \\input aside"
    built(
        [
            record(
                "1",
                title,
                authors=authors,
                year=2020,
                doi="10.1234/a_b",
                pages="3-9",
                venue="Notes",
            )
        ]
    )
    me, paper = sign_up("me"), Paper.objects.get()
    judge(me, paper, "saved")
    text = me.get(f"/feed/saved.{ending}").text
    assert ending == "ris" or "\\input" not in text
    (tmp_path / "saved").write_text(text, "utf-8")
    [back] = read_file(tmp_path / "saved")
    assert (back.year, back.doi, back.pages, back.venue) == (2020, "10.1234/a_b", "3-9", "Notes")
    assert [author.name for author in back.authors] == paper.author_names
    assert back.title.startswith("50% of R&D costs_")


def test_the_atom_feed_lives_at_a_secret_address_that_can_be_revoked(site, sign_up, client):
    me = sign_up("me", "both")

    def new_address():
        return me.post("/feed/settings/atom/", follow=True).context["atom"]

    first = new_address()
    titles = etree.fromstring(client.get(first).content).findall("{*}entry/{*}title")
    assert titles[0].text == feed(me)[0].title
    second = new_address()
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    me.post("/feed/settings/atom/", {"revoke": ""})
    assert client.get(second).status_code == 404


def test_one_switch_takes_a_person_out_but_leaves_their_name_and_feed(
    site, sign_up, client, command
):
    me, other = sign_up("me", "birds0"), sign_up("other", "cells0")
    address = me.reader.scholar.get_absolute_url()
    other.post(f"/feed/papers/{Paper.objects.get(local_id='old').pk}/interest/")
    assert address in other.get("/feed/people/").text
    me.post("/feed/settings/", {"opted_out": "on"})
    for _ in ("at once", "after a build"):
        shown = whole_site(client) + other.get("/feed/people/").text
        assert address not in shown and "Birds0 Tesk" in shown and "co-author Birds0" not in shown
        assert client.get(address).status_code == 404
        assert "irds0" not in json.dumps(command("export", "scholars"))
        authors = [a for paper in command("export", "papers") for a in paper["authors"]]
        assert {a["scholar"] for a in authors if a["given"] == "Birds0"} == {None}
        assert fields(feed(me)[:5]) <= {"birds", "b1", "b2"} and feed(me)
        build_site()
    me.post("/feed/settings/", {"opted_out": "false"})
    assert client.get(address).status_code == 200


def test_people_can_download_and_delete_their_data(site, sign_up, django_user_model):
    me, paper = sign_up("me", "both"), Paper.objects.get(local_id="wages-1")
    judge(me, paper, "saved")
    upload(me)
    data = me.get("/feed/settings/data/").json()
    assert (data["email"], data["feedback"][0]["title"]) == ("me@example.org", paper.title)
    assert len(data["library"]) == 2 and len(data["interests"]) == 3
    me.post("/feed/settings/delete/")
    models = (django_user_model, Reader, Feedback, Interest, Library)
    assert not any(model.objects.exists() for model in models)
    assert Scholar.objects.researchers().filter(name="Both Tesk").exists()


def test_a_verdict_never_sends_one_to_another_site(site, sign_up):
    path = f"/feed/papers/{Paper.objects.first().pk}/"
    assert sign_up("me").post(path, {"next": "//example.org/"}).url == "/feed/"


@pytest.mark.parametrize("records", [None, [], [record("1", by="bo")]])
def test_the_feed_works_on_an_empty_or_unbuilt_site(built, sign_up, records):
    if records is not None:
        built(records)
    me = sign_up("me", "bo" if records else None)
    upload(me)
    for view in ("", "new/", "communities/", "people/", "saved/", "interests/", "settings/"):
        assert me.get(f"/feed/{view}").status_code == 200
