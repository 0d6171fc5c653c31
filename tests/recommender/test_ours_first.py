"""However many outside works there are, the university's own papers lead."""

from recommender.building.steps import build_site
from recommender.feeds.related import related_to
from recommender.published.current import current_build
from recommender.searching.filters import Filters
from recommender.searching.results import MAX_OUTSIDE, search
from recommender.searching.reviewers import find_experts
from scholars.models import Paper
from tests.records import planted, record

SOUGHT = "Salt marsh loss along the shores of the northern estuaries"


def test_outside_works_follow_ours_and_swamp_nothing(load, client, command):
    load(planted())
    titles = [record(f"out{n}", f"Salt marsh {n}") for n in range(250)]
    titles += [record("same", "Salt marsh"), record("sought", SOUGHT, doi="10.1234/s")]
    load(titles, name="out.jsonl", outside=True)
    build_site()
    served = current_build()
    own = list(search(served, "salt marsh", Filters(ours=True)).scores)
    assert set(own) >= {paper.pk for paper in Paper.objects.ours() if "salt" in paper.abstract}

    [found] = command("search", "salt marsh", "--top", 1000, "--json")
    origins = [paper["outside"] for paper in found["papers"]]
    assert origins == [False] * len(own) + [True] * MAX_OUTSIDE
    assert found["papers"][len(own)]["id"] == "same"
    scores = [paper["score"] for paper in found["papers"]]
    assert scores == sorted(scores, reverse=True)
    items = client.get("/api/v1/search", {"q": '"salt marsh"', "limit": len(own)}).json()["items"]
    assert {item["paper"]["id"] for item in items} == set(own)

    page = client.get("/search/", {"q": "salt marsh"})
    assert "Skip to 50 works from elsewhere" in page.text
    later = client.get("/search/", {"q": "salt marsh", "papers": page.context["outside_page"]})
    assert "Salt marsh" in [hit.paper.title for hit in later.context["hits"]]

    for query in (SOUGHT, "10.1234/s salt marsh"):
        assert command("search", query, "--json")[0]["papers"][0]["id"] == "sought"
    experts = find_experts(served, "salt marsh", [], 0, 20)
    assert {expert.scholar.name for expert in experts} == {f"Birds{n} Tesk" for n in range(8)}
    related = related_to(served, Paper.objects.get(local_id="same").pk)
    assert [paper.outside for paper in related] == [False] * 4 + [True] * 2
