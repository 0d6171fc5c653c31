import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from keywords.models import Topic
from scholars.identity.resolving import resolve_authors
from scholars.models import Paper, Scholar
from tests.records import planted, record


def public_paths():
    people = Scholar.objects.researchers()
    return [
        "/",
        "/?q=tesk",
        *(paper.get_absolute_url() for paper in Paper.objects.visible()),
        "/network/",
        "/network/table/",
        *(person.get_absolute_url() for person in people),
        *(f"/network/scene.json?around={person.pk}" for person in people),
        *(f"/topics/{topic.pk}/" for topic in Topic.objects.all()),
    ]


def whole_site(client, pages_only=False):
    paths = [path for path in public_paths() if not (pages_only and ".json" in path)]
    responses = [client.get(path) for path in paths]
    assert {response.status_code for response in responses} == {200}
    return "\n".join(response.text for response in responses)


@pytest.mark.parametrize(
    ("records", "messages"),
    [
        ([], ["no papers here yet"]),
        ([{"title": "?"}], ["name no authors", "No topics yet", "No abstract", "No date given"]),
        ([record("1", by="bo")], ["No other paper here", "No co-authors", "in no community"]),
        ([r | {"authors": r["authors"][:1]} for r in planted(6)], ["No co-authors"]),
        ([r | {"authors": []} for r in planted(6)], ["name no authors", "form a community"]),
        ([record(str(n), by="bo") for n in range(12)], ["No other paper here is close"]),
        ([record(str(n), by="bo", outside=True) for n in range(3)], ["from outside"]),
    ],
)
def test_thin_corpora_build_and_the_pages_say_what_is_missing(built, client, records, messages):
    built(records)
    text = whole_site(client)
    assert [message for message in messages if message not in text] == []


def test_pages_work_before_the_first_build(load, client):
    load([record("1", by="bo")])
    resolve_authors()
    text = whole_site(client, pages_only=True)
    assert "not been built yet" in text and "after the next build" in text


def test_what_is_hidden_after_a_build_leaves_every_page_at_once(built, load, client, admin_client):
    author = {"given": "Zed", "family": "Tesk"}
    secret = record("x", "Salt marsh and wading birds xyzzy", "birds0")
    secret["authors"].append(author)
    built([*planted(6), secret])
    assert "xyzzy" in whole_site(client)
    load([secret | {"status": "hidden"}])
    text = whole_site(client)
    assert "xyzzy" not in text and "Zed" not in text
    address = Paper.objects.get(local_id="x").get_absolute_url()
    assert client.get(address).status_code == 404
    assert client.get(Scholar.objects.get(name="Zed Tesk").get_absolute_url()).status_code == 404
    assert "Only staff" in admin_client.get(address).text


def test_records_text_stays_text(built, client):
    markup = '<img src=x onerror="alert(1)">'
    fields = {"venue": markup, "abstract": markup, "keywords": [markup], "doi": markup}
    authors = [{"family": markup, "affiliation": markup}]
    built(
        [
            record(
                "1", f"Reed beds {markup}", authors=authors, url="javascript:alert(1)", **fields
            ),
            record("2", "Reed beds", authors=[*authors, {"family": "Tesk"}]),
        ]
    )
    text = whole_site(client, pages_only=True) + client.get("/", {"q": markup}).text
    assert "&lt;img src=x" in text and "<img src=x" not in text and "javascript:" not in text


def test_a_paper_page_links_to_the_paper_and_labels_a_retraction(built, client):
    built([record("1", doi="10.1234/a#b", status="retracted")])
    text = client.get(Paper.objects.get().get_absolute_url()).text
    assert 'href="https://doi.org/10.1234/a%23b"' in text and "has been retracted" in text


def test_the_address_of_a_lost_topic_leads_to_its_successor(built, client):
    site = built(planted(6))
    lost = Topic.objects.create(phrases={}, successor_id=site.topic_ids[0])
    assert client.get(f"/topics/{lost.pk}/").url == f"/topics/{site.topic_ids[0]}/"


def test_no_page_makes_many_queries(sample, client):
    for path in public_paths()[::7]:
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        assert len(queries) <= 14, path
