import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from recommender.models import Feedback, Library
from recommender.published.curation import change_topic
from recommender.world import fetching
from recommender.world.news import public_topics
from scholars.models import Paper
from scholars.works.editing import edit_paper
from tests.recommender.world.openalex import work
from tests.records import planted, record

LIBRARY = b"@article{a, title = {Quiet harpsichords}, doi = {10.9999/w900}, year = 2020}"


def read_a_lot(browser):
    browser.post("/feed/interests/", {"file": SimpleUploadedFile("mine.bib", LIBRARY)})
    for paper in Paper.objects.visible().filter(title__startswith="Reply"):
        browser.post(f"/feed/papers/{paper.pk}/opened/")
        browser.post(f"/feed/papers/{paper.pk}/", {"verdict": "saved"})
        browser.post(f"/feed/papers/{paper.pk}/interest/")
    assert Library.objects.exists()
    assert Feedback.objects.count() == 4


def test_what_readers_do_changes_no_request(built, fetch, openalex, sign_up, later):
    papers = planted(5)
    built([paper | {"doi": f"10.9999/w{n}"} for n, paper in enumerate(papers, 1)])
    openalex.add(*(work(n, paper["title"], cites=[500]) for n, paper in enumerate(papers, 1)))
    openalex.add(work(500, "Tides"), work(900, "Quiet harpsichords"))
    openalex.add(*(work(n, f"Reply {n}", cites=[1], days_old=1) for n in (601, 602)))
    fetch()

    def requests_of_a_year():
        openalex.requests.clear()
        openalex.spent.clear()
        for days in (1, 200, 164):
            later(days=days)
            fetch()
        later(days=-365)
        return list(openalex.requests), Paper.objects.filter(title__startswith="Reply").count()

    with transaction.atomic():
        with_no_reader, replies_left = requests_of_a_year()
        transaction.set_rollback(True)
    assert replies_left == 0
    read_a_lot(sign_up("pia", "birds1"))
    assert requests_of_a_year() == (with_no_reader, 2)
    assert not re.search("w60[12]|w900|harpsichord|pia", openalex.all_that_was_sent)


def test_only_public_papers_what_they_cite_and_public_topics_are_named(
    load, built, fetch, openalex, later
):
    def paper(number, **more):
        cited = {"references": [f"10.9999/w{number}0"]}
        return record(number, f"Survey {number}", doi=f"10.9999/w{number}", **cited, **more)

    openalex.add(*(work(n, f"Survey {n}") for n in (1, 2, 3, 4, 10, 20, 30, 40)))
    built([*planted(), paper(1), paper(2, status="hidden"), paper(3), paper(4, outside=True)])
    fetch()
    assert set(re.findall(r"w\d+", openalex.all_that_was_sent)) == {"w1", "w10", "w3", "w30"}

    edit_paper(Paper.objects.get(title="Survey 3").pk, {"status": "hidden"})
    (hidden, its_phrases), (named, shown_phrases), *_ = public_topics().items()
    change_topic(int(hidden), hidden=True)
    change_topic(int(named), name="Orlund’s group")
    openalex.requests.clear()
    later(days=100)
    fetch()
    sent = openalex.all_that_was_sent
    assert set(re.findall(r"w\d+", sent)) == {"w1", "w10"}
    assert f'search="{shown_phrases[0]}"' in sent
    assert f'search="{its_phrases[0]}"' not in sent
    assert "orlund" not in sent


def test_a_paper_withdrawn_during_a_fetch_is_not_named(load, fetch, openalex, monkeypatch):
    monkeypatch.setattr("recommender.world.our_papers.MAX_VALUES", 1)
    load([record(n, f"Survey {n}", doi=f"10.9999/w{n}") for n in (1, 2)])

    def withdraw(stage, done=0, total=0):
        if (stage, done) == ("Looking up our papers", 1):
            edit_paper(Paper.objects.get(title="Survey 1").pk, {"status": "hidden"})

    fetching.fetch(withdraw)
    assert re.findall(r"w\d+", openalex.all_that_was_sent) == ["w2"]
