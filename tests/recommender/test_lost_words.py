"""Words that a paper has lost neither find nor describe it, with no new build."""

import pytest

from recommender.feeds.related import related_to
from recommender.published import current
from recommender.published.current import current_build, stored_build
from recommender.searching.filters import Filters
from recommender.searching.results import search
from recommender.searching.reviewers import find_experts
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.records import planted, record

ABSTRACT = "We dug up the quokka burrows near a wombat. The lighthouse keeper helped."
MINE = record("mine", "Reed beds", "solo", abstract=ABSTRACT)
OTHER = record("other", "Quokka burrows", "fan")


def found(query):
    """Commands would build first."""
    pks = list(search(current_build(), query, Filters()).scores)
    return {paper.local_id for paper in Paper.objects.filter(pk__in=pks)}


def pk_of(local_id):
    return Paper.objects.get(local_id=local_id).pk


@pytest.mark.parametrize("by", ["staff", "source"])
def test_a_removed_abstract_finds_and_describes_nothing(built, load, client, by):
    built([*planted(), MINE, OTHER])
    fan = Scholar.objects.get(ids__local_id="fan").pk

    def traces():
        served = current_build()
        return [
            "mine" in found("wombat"),
            "mine" in found("quokka burrows"),
            "Reed beds" in [paper.title for paper in related_to(served, pk_of("other"))],
            "Quokka burrows" in [paper.title for paper in related_to(served, pk_of("mine"))],
            "“quokka burrows”"
            in str(client.get(f"/api/v1/people/{fan}/recommendations").json()).lower(),
            find_experts(served, "wombat", [], 0, 5),
        ]

    assert all(traces())
    if by == "staff":
        edit_paper(pk_of("mine"), {"abstract": ""})
    else:
        load([MINE | {"abstract": "Withheld."}])
    assert not any(traces())
    assert "mine" in found("reed")
    assert current_build().is_behind() and stored_build().postings.counts.data.all()


def test_each_rewriting_takes_only_the_words_that_it_loses(built, load, monkeypatch):
    built([*planted(), MINE, OTHER])
    edit_paper(pk_of("mine"), {"abstract": "A wombat met the lighthouse keeper."})
    assert "mine" in found("wombat") and "mine" not in found("quokka")
    edit_paper(pk_of("mine"), {"abstract": "The lighthouse keeper.", "title": "Reed huts"})
    assert "mine" in found("lighthouse") and found("wombat") == found("beds") == set()

    monkeypatch.setattr(current, "MAX_REREAD", 1)
    edit_paper(pk_of("other"), {"title": "Burrows"})
    assert "mine" in found("reed") and found("lighthouse") == found("quokka") == set()

    built([record("new", "Port books")], name="new.jsonl")
    assert "mine" in found("huts")
    load([record("newer", "Scribal hands")], name="newer.jsonl")
    assert "mine" in found("lighthouse")


def test_a_topic_loses_the_phrases_of_removed_keywords(built, load):
    title = "Salt marsh, tidal creeks, {}"
    plain = [
        record(more, title.format(more), "birds0") for more in ("nest survival", "winter roosts")
    ]
    built([*planted(), *(paper | {"keywords": ["quokka burrows"]} for paper in plain)])
    assert "quokka" in str(current_build().tree.topics.phrases)
    load([paper | {"keywords": ["salt marsh"]} for paper in plain])
    assert "quokka" not in str(current_build().tree.topics.phrases)
