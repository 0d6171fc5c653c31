"""The routes answer as the pages do."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.published.curation import change_topic
from scholars.importing.undoing import undo_import
from scholars.lookup.papers import with_identifier
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.records import planted, record


def ids(items):
    return [item["id"] for item in items]


def pks(rows):
    return [row.pk for row in rows]


def test_papers_people_and_topics_match_their_pages(sample, api, client):
    assert ids(api.every("/papers", limit=70)) == pks(Paper.objects.order_by("pk"))
    assert ids(api.every("/people", limit=9)) == pks(Scholar.objects.researchers().order_by("pk"))

    paper, page = api.read("/papers/1"), client.get("/papers/1/").context
    assert paper["abstract"] == page["paper"].abstract and paper["keyphrases"] == page["keyphrases"]
    assert [(a["name"], a["person"]) for a in paper["byline"]] == page["byline"]
    assert ids(api.read("/papers/1/related")) == pks(page["related"]) != []

    pk = paper["byline"][0]["person"]
    person, page = api.read(f"/people/{pk}"), client.get(f"/researchers/{pk}/").context
    assert person["centrality"] == page["centrality"] and person["affiliation"]
    assert ids(person["topics"]) == pks(page["topics"])
    assert ids(api.read(f"/people/{pk}/papers", limit=10)["items"]) == pks(page["papers"])
    assert ids(api.every("/people/search", q="ehrenw")) == [pk]
    found = api.read(f"/people/{pk}/recommendations", by="strangers")["personal"]
    shown = [(paper.pk, why.sentences) for paper, why in page["personal"]]
    assert [(s["paper"]["id"], [r["text"] for r in s["reasons"]]) for s in found] == shown != []

    pk = paper["topic"]["id"]
    topic, page = api.read(f"/topics/{pk}"), client.get(f"/topics/{pk}/").context
    assert topic["label"] == page["topic"].label and topic["trend"]
    assert ids(api.read(f"/topics/{pk}/papers", limit=15)["items"]) == pks(page["papers"])
    members = api.read(f"/topics/{pk}/people")["items"]
    assert [(m["person"]["id"], m["papers"]) for m in members] == [
        (scholar.pk, count) for scholar, count in page["members"]
    ]
    assert pk in ids(api.read(f"/topics/{topic['field']['id']}")["topics"])
    in_fields = [topic for field in api.every("/fields", limit=2) for topic in field["topics"]]
    assert sorted(ids(in_fields)) == sorted(ids(api.every("/topics"))) == sorted(sample.topic_ids)


def test_search_experts_and_network(built, api, client):
    site = built(planted())
    found = api.read("/search", q="salt marsh", limit=10)
    page = client.get("/search/", {"q": "salt marsh"}).context
    assert (
        [hit["paper"]["id"] for hit in found["items"]] == [h.paper.pk for h in page["hits"]] != []
    )
    assert api.read("/search", q="salt marsh", since=2021)["items"] == []

    asked = {"text": "Solar cells of thin films", "authors": ["Cells4 Tesk", "No One"], "years": 0}
    answer = api.call("POST", "/experts", asked).json()
    names = {expert["person"]["name"] for expert in answer["experts"]}
    assert names and all(name.startswith("Cells") for name in names) and "Cells4 Tesk" not in names
    assert answer["unknown"] == ["No One"]

    table = api.every("/network/people", sort="-betweenness", limit=7)
    shown = client.get("/network/table/", {"sort": "-betweenness"}).context["people"]
    assert ids(table) == [node.id for node in shown]
    one, other, far = (
        Scholar.objects.get(name=f"{n} Tesk").pk for n in ("Birds0", "Birds1", "Cells0")
    )
    for path in (f"/network/people/{one}", f"/network/topics/{site.topic_ids[0]}"):
        graph = api.read(path)
        ends = {link[end] for link in graph["links"] for end in ("source", "target")}
        assert ends and ends <= set(ids(graph["nodes"]))
    chain = api.read(f"/network/people/{one}/chain/{other}")
    assert [chain["people"][end]["id"] for end in (0, -1)] == [one, other]
    assert len(chain["steps"]) == len(chain["people"]) - 1 and chain["steps"][0]["papers"]
    assert api.read(f"/network/people/{one}/chain/{far}") == {"people": [], "steps": []}


def test_old_ids_give_what_took_their_place(built, api):
    first, *others = planted()
    site = built([first, first | {"id": "copy", "doi": "10.1234/copy"}, *others])
    Scholar.objects.filter(pk=2).update(merged_into=1, paper_count=0)
    first, second = site.topic_ids[:2]
    change_topic(second, merged_into=first)
    assert api.read("/papers/2")["id"] == api.read("/people/2")["id"] == 1
    assert ids(api.every("/papers/lookup", id="10.1234/copy")) == [1]
    assert api.read(f"/topics/{second}")["id"] == first
    assert 2 not in ids(api.every("/papers")) + ids(api.every("/people"))


def test_any_usual_spelling_of_a_doi_or_handle(load, api):
    load(
        [
            record("a", doi="10.1234/Ab(1)c", identifiers=["pmid:7", "hdl:1/2", "hdl:2027.42/Xy"]),
            record("b", "Reed beds", url="https://repo.example.org/handle/20.510.1234/9"),
        ]
    )
    spellings = {
        1: "10.1234/ab(1)C DOI:10.1234/Ab(1)c https://doi.org/10.1234%2FAb%281%29c 1/2 2027.42/xy "
        "HDL:2027.42/XY http://hdl.handle.net/2027.42/Xy info:hdl/2027.42/Xy "
        "https://hdl.handle.net/10.1234/Ab(1)c https://x.example/xmlui/handle/2027.42/Xy?show=full",
        2: "20.510.1234/9 hdl:20.510.1234/9 /handle/20.510.1234/9/",
    }
    for pk, texts in spellings.items():
        for text in texts.split():
            assert ids(api.every("/papers/lookup", id=f" {text}")) == [pk], text
    for text in ("", "1/", "1/22", "pmid:7", "10.1234/Ab", "\0"):
        assert api.get("/api/v1/papers/lookup", {"id": text}).status_code == 404


def test_the_index_of_handles_follows_imports_edits_and_undoing(load):
    def known():
        return [n for n in range(4) if with_identifier(f"hdl:9/{n}").exists()]

    load([record("a", identifiers=["hdl:9/0"])])
    load([record("a", identifiers=["hdl:9/1"]), record("b", "Reeds", identifiers=["hdl:9/2"])])
    assert known() == [1, 2]
    undo_import()
    edit_paper(1, {"url": "https://hdl.handle.net/9/3"})
    assert known() == [0, 3]
    if connection.vendor == "sqlite":  # PostgreSQL reads so small a table whole
        assert "SCAN" not in with_identifier("9/0").explain()


def test_the_number_of_queries_does_not_grow_with_the_answer(sample, with_token):
    busiest = Scholar.objects.order_by("-paper_count").first()
    program = with_token("pia", busiest.ids.get().local_id)
    for pk in range(1, 30):
        program.call("PUT", f"/me/feedback/{pk}", {"verdict": "saved"})
    person, topic = f"/people/{busiest.pk}", f"/topics/{sample.topic_ids[0]}"

    def queries(path, size):
        with CaptureQueriesContext(connection) as made:
            program.read(path, limit=size, personal=size, community=size, q="a solar")
        return len(made)

    for path in (
        *("/papers", "/papers/1/related", "/people", "/topics", "/fields", "/search", "/me/feed"),
        *(f"{person}/papers", f"{person}/recommendations", f"{topic}/papers", f"{topic}/people"),
        *("/network/people", "/me/feedback"),
    ):
        queries(path, 50)  # what a process does once
        assert queries(path, 50) <= queries(path, 4) + 1 <= 20, path  # one for names in reasons


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "/nowhere", None, 404, "no such route"),
        ("POST", "/papers/", None, 404, "slash"),
        ("GET", f"/papers/{10**30}", None, 404, "no paper"),
        ("GET", f"/people/{10**30}", None, 404, "no person"),
        ("DELETE", "/papers/1", None, 405, "only GET"),
        ("POST", "/openapi.json", None, 405, "GET"),
        ("GET", "/papers?limit=101", None, 422, "limit: Input should be less than or equal to 100"),
        ("GET", "/people?among=Physics", None, 422, "no such department"),
        ("POST", "/experts", "{", 400, "Cannot parse"),
        ("POST", "/experts", {"text": "a", "authors": [1]}, 422, "authors:"),
        ("POST", "/experts", {"text": "a" * 3_000_000}, 413, "up to 2,621,440 bytes"),
        ("GET", "/search?q=salt", None, 503, "needs a build"),
        ("GET", "/me/feed", None, 401, "needs a token"),
    ],
)
def test_errors_are_json_that_names_the_cause(api, method, path, body, status, cause):
    response = api.call(method, path, body)
    assert response.status_code == status and cause in response.json()["detail"]
    assert not response.cookies
