"""What has left the site leaves everything that a build found, with no new build."""

import json

import pytest

from recommender.building.steps import build_site
from recommender.published.current import current_build
from scholars.identity.opting_out import set_opted_out
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.records import planted, record

SECRET = "quokka burrows"


@pytest.fixture
def served(built):
    """Three bird papers of 2021 have a phrase that no other has. "Solo" wrote nothing else."""
    title = "Quokka burrows and salt marsh, tidal creeks, {}"
    extra = [
        record(f"secret-{n}", title.format(more), "birds0 solo", year=2021, keywords=[SECRET])
        for n, more in enumerate(["nest survival", "winter roosts", "mudflat prey"])
    ]
    return built(planted() + extra)


def withdraw(prefix, **values):
    for paper in Paper.objects.filter(local_id__startswith=prefix):
        edit_paper(paper.pk, values or {"status": "hidden"})


def public_text(client, served):
    paths = ["/", "/topics/", "/api/v1/topics", "/api/v1/fields", "/search/?q=salt", "/network/"]
    for pk in served.topic_ids + served.tree.field_ids:
        paths += [f"/topics/{pk}/", f"/api/v1/topics/{pk}"]
    paths += [person.get_absolute_url() for person in Scholar.objects.researchers()]
    return "".join(client.get(path).text for path in paths).lower()


def test_phrases_and_counts_leave_with_their_papers_and_return_with_them(served, client, command):
    assert SECRET in public_text(client, served)
    withdraw("secret")
    assert "quokka" not in public_text(client, served)
    tree = current_build().tree
    for tier in (tree.topics, tree.fields):
        assert tier.papers.sum() == tier.trends.sum() == 60 and tier.years.tolist() == [2020]
    assert "60 papers" in client.get("/").text
    pages = [client.get(f"/topics/{pk}/").context for pk in tree.topics.ids]
    assert sum(page["paper_page"].paginator.count for page in pages) == 60
    exported = [paper for paper in command("export", "papers") if "secret" in paper["id"]]
    assert [(paper["topic"], paper["keyphrases"]) for paper in exported] == [(None, [])] * 3

    withdraw("secret", status="public")
    assert SECRET in public_text(client, served)


def test_a_withdrawn_paper_gives_its_author_no_reasons_and_no_community(built, client, sign_up):
    both = [
        record("own-bird", "Salt marsh, nest survival", "both", year=2020),
        record("own-cell", "Solar cells, band gap, thin films", "both cells0", year=2020),
    ]
    built(planted() + both)
    me = sign_up("me", "both")

    def shown():
        page = client.get(me.reader.scholar.get_absolute_url()).context
        lists = page["personal"] + me.get("/feed/").context["feed"]
        return json.dumps(
            [
                [offer.sentences for _, offer in lists],
                [topic.label for topic in page["topics"]],
                [meeting["phrases"] for meeting in me.get("/feed/people/").context["meetings"]],
            ]
        ).lower()

    words = ("solar cells", "band gap", "thin films", "cells0")
    assert any(word in shown() for word in words)
    withdraw("own-cell")
    assert not any(word in shown() for word in words)


def test_someone_whose_built_papers_are_all_withdrawn_still_has_a_page(
    served, load, client, command
):
    load([record("new", "Reed beds", "solo")])
    command("export", "scholars")  # which tells people apart
    withdraw("secret")
    address = Scholar.objects.get(ids__local_id="solo").get_absolute_url()
    assert "quokka" not in client.get(address).text.lower()
    assert client.get(address).status_code == 200


def test_someone_who_opts_out_leaves_the_counts(served, sign_up, client):
    me = sign_up("me", "solo")
    own = served.build.shown.of_person(served.build.corpus.people.find(me.reader.scholar_id))
    set_opted_out(me.reader.scholar, True)
    now = current_build().tree.topics
    assert len(own) and (served.tree.topics.people - now.people)[own].tolist() == [1] * len(own)
    for row in own:
        page = client.get(f"/topics/{now.ids[row]}/").context
        assert page["member_page"].paginator.count == now.people[row] == len(page["members"])


def test_an_import_that_only_adds_leaves_the_site_open(served, load):
    withdraw("secret")
    opened = current_build()
    load([record("new", "Reed beds", "solo")])
    assert current_build() is opened


def test_keyphrases_of_a_removed_abstract_are_shown_nowhere(built, client, command):
    built([*planted(), record("mine", "Reed beds", abstract="We dug up the quokka burrows.")])
    pk = Paper.objects.get(local_id="mine").pk

    def shown():
        return [
            client.get(f"/papers/{pk}/").context["keyphrases"],
            client.get(f"/api/v1/papers/{pk}").json()["keyphrases"],
            command("export", "papers")[-1]["keyphrases"],
        ]

    assert all(SECRET in keyphrases for keyphrases in shown())
    edit_paper(pk, {"abstract": ""})
    assert shown() == [["Reed beds"]] * 3
    build_site()
    assert shown() == [["Reed beds"]] * 3


def test_withdrawing_every_paper_leaves_a_site_that_works(served, sign_up):
    me = sign_up("me", "birds0")
    me.get("/feed/")
    withdraw("")
    paths = ["/", "/topics/", "/search/?q=salt", "/network/", "/api/v1/fields"]
    paths += [f"/feed/{view}" for view in ("", "new/", "communities/", "people/", "interests/")]
    for path in paths:
        page = me.get(path)
        assert page.status_code == 200 and 'href="/papers/' not in page.text, path
