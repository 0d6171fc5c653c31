import pytest

from recommender.models import Feedback, Interest
from recommender.world import cited_works, news, pruning
from recommender.world.models import Question
from scholars.citations.links import citations_of
from scholars.models import Paper
from scholars.works.editing import edit_paper
from tests.recommender.world.openalex import work
from tests.records import TITLE, copy, planted, record


@pytest.fixture
def nests(load, openalex):
    openalex.add(work(1, TITLE, cites=[50, 51, 52]))
    openalex.add(
        work(50, "Tides"), work(51, "Creeks"), work(52, "Statistics", cited_by_count=90_000)
    )
    load([copy("a", doi="10.9999/w1")])
    return Paper.objects.get()


def outside():
    return {paper.title: paper for paper in Paper.objects.visible().filter(outside=True)}


def citing(number, title, **more):
    return work(number, title, **{"cites": [1], "days_old": 2} | more)


def test_only_the_most_cited_get_abstracts(load, fetch, openalex, monkeypatch):
    monkeypatch.setattr(cited_works, "WITH_ABSTRACTS", 1)
    openalex.add(
        work(50, "Tides", abstract="They rise.", pmid="777", free="https://open.example/50"),
        work(51, "Creeks", abstract="They wind."),
        work(52, "Front cover", type="paratext"),
        work(53, "Reeds", pmid="888"),
    )
    cited = ["10.9999/w51", "10.9999/w50", "10.9999/w52", "pmid:888", "10.9999/none"]
    load([copy("a", references=cited), record("b", "Peat", references=["10.9999/W50"])])
    assert "Cited works looked up: 5 of 5" in fetch()
    abstracts = {title: paper.abstract for title, paper in outside().items()}
    assert abstracts == {"Tides": "They rise.", "Creeks": "", "Reeds": ""}
    assert outside()["Tides"].link == "https://open.example/50"
    assert outside()["Creeks"].author_names == ["Ines Varga"]


def test_news_cites_us_or_what_we_cite(nests, fetch, openalex, later):
    fetch()
    later(days=1)
    openalex.add(
        citing(60, "Cites us", abstract="We build on the nests."),
        citing(61, "Cites the tides", cites=[50]),
        citing(62, "Cites what everyone cites", cites=[52]),
        citing(63, "Cited us long ago", days_old=400),
        citing(64, "A referee’s report", type="peer-review"),
        citing(65, "Table S1", type="supplementary-materials"),
    )
    assert "New works in the last seven days: 2" in fetch()
    assert outside().keys() == {"Tides", "Creeks", "Statistics", "Cites us", "Cites the tides"}
    assert [citation.citing for citation in citations_of([nests.pk])] == [outside()["Cites us"].pk]
    assert outside()["Cites us"].abstract == "We build on the nests."


def test_news_past_the_daily_limit_comes_the_next_day(nests, fetch, openalex, later, monkeypatch):
    monkeypatch.setitem(news.WORKS_A_DAY, Question.Kind.CITING_OURS, 110)
    openalex.add(*(citing(100 + number, f"Reply {number}") for number in range(130)))
    fetch()
    fetch()
    assert len(citations_of([nests.pk])) == 110
    later(days=1)
    fetch()
    assert len(citations_of([nests.pk])) == 130


def test_topics_take_turns(built, fetch, openalex, later, monkeypatch):
    monkeypatch.setattr(news, "TOPICS_A_DAY", 1)
    built(planted())
    topics = news.public_topics().values()
    openalex.add(*(work(n, " or ".join(one[:2]), days_old=5) for n, one in enumerate(topics, 1)))
    openalex.add(work(99, "Medieval bells", days_old=5))
    for day in range(len(topics)):
        fetch()
        assert len(outside()) >= day + 1
        later(days=1)
    assert len(outside()) == len(topics) > 1
    assert openalex.all_that_was_sent.count("search=") == len(topics)


def test_retractions_of_outside_works_are_noticed_in_rotation(nests, load, fetch, openalex, later):
    openalex.add(citing(60, "Cites us", abstract="We build on the nests."), work(80, "Imported"))
    load([record("x", "Imported", doi="10.9999/W80")], name="outside.jsonl", outside=True)
    fetch()
    openalex.add(work(70, "Retracted, and not here", is_retracted=True))
    for id in ("W50", "W60", "W80"):
        openalex.works[id]["is_retracted"] = True
    for _ in range(4):
        later(days=2)
        fetch()
    retracted = {title for title, paper in outside().items() if paper.is_retracted}
    assert retracted == {"Tides", "Cites us", "Imported"}
    assert outside()["Cites us"].abstract == "We build on the nests."
    assert not Paper.objects.filter(title="Retracted, and not here").exists()


def test_pruning_spares_what_anyone_wants(nests, load, fetch, openalex, later, sign_up):
    names = ["Unwanted", "Saved", "Hidden", "Chosen", "Edited", "Imported"]
    openalex.add(*(citing(60 + number, name) for number, name in enumerate(names)))
    fetch()
    load([record("x", "Imported", doi="10.9999/w65")], name="outside.jsonl", outside=True)
    papers, reader = outside(), sign_up("pia").reader
    for kind in ("Saved", "Hidden"):
        Feedback.objects.create(reader=reader, paper=papers[kind], kind=kind.lower())
    Interest.objects.create(reader=reader, name="Birds").papers.add(papers["Chosen"])
    edit_paper(papers["Edited"].pk, {"venue": "Marsh Letters"})
    later(days=179)
    assert "removed" not in fetch()
    later(days=2)
    assert "Old works removed: 1." in fetch()
    assert outside().keys() == papers.keys() - {"Unwanted"}


def test_works_past_the_limit_go_and_are_not_news_again(nests, fetch, openalex, later, monkeypatch):
    monkeypatch.setattr(pruning, "MOST_UNCITED", 2)
    openalex.add(citing(60, "Cites us"), citing(61, "Older", cites=[50]))
    fetch()
    openalex.add(citing(62, "Newer", cites=[50]))
    for _ in range(2):
        later(days=1)
        fetch()
        assert outside().keys() == {"Tides", "Creeks", "Statistics", "Cites us", "Newer"}
