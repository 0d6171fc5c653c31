import json
import shutil

import numpy as np
import pytest
from django.db import connection
from scipy import sparse

from keywords.models import Topic
from recommender.artefact import storage
from recommender.building import publishing, steps
from recommender.building.algorithms import incremental
from recommender.building.steps import build_site
from recommender.corpus.communities import mixed_profiles
from recommender.models import PublishedBuild
from recommender.published import current
from recommender.published.curation import change_topic
from recommender.published.current import current_build, needs_build
from scholars.models import Suggestion
from tests.records import FIELDS, partly_filed, planted, record, sample_records


def test_profiles_mix_as_u_plus_alpha_r_u():
    ties = sparse.csr_array([[0, 2 / 3, 0], [2 / 3, 0, 1 / 4], [0, 1 / 4, 0]])
    profiles = sparse.csr_array([[3.0, 0], [0, 6], [8, 0]])
    assert mixed_profiles(profiles, ties, 0.5, [0, 1]).toarray().tolist() == [[3, 2], [2, 6]]


@pytest.mark.parametrize("method", ["default", "classic"])
def test_topics_and_communities_keep_planted_fields_apart(built, method):
    build = built(planted()).build
    communities = build.communities[method]
    field_of_paper = np.repeat(list(FIELDS), 20)
    found = set()
    for topic in range(len(communities.topics)):
        [field] = set(field_of_paper[communities.topics.papers(topic)])
        found.add(field)
        assert set(build.topic_phrases(topic, 6, method)) <= set(FIELDS[field].split(","))
        members, _ = communities.roll(topic, build.corpus.written)
        assert {field_of_paper[build.corpus.papers_of(member)[0]] for member in members} == {field}
    assert found == set(FIELDS)


def test_a_co_author_draws_a_person_into_a_community(built, command):
    built([*planted(), record("odd", "Untitled jottings", "guest birds0")])
    topics = {person["id"]: person["topics"] for person in command("export", "scholars")}
    assert set(topics["guest"]) & set(topics["birds0"])


def test_outside_papers_shape_no_topic_and_make_no_researcher(built, command):
    before = built(planted()).build
    news = [record(f"n{n}", "Solar cells and wading birds", "far cells0") for n in range(30)]
    after = built(news, name="news.jsonl", outside=True).build
    assert np.array_equal(after.corpus.people.pks, before.corpus.people.pks)
    assert (after.ties != before.ties).nnz == 0
    assert np.array_equal(after.profiles.data, before.profiles.data)

    def offered(person):
        [feed] = command("recommend", person, "--top", 100, "--json")
        return "n0" in [paper["id"] for paper in feed["papers"]]

    assert offered("cells2") and not offered("cells0")


def test_a_flood_of_outside_papers_leaves_topics_and_communities_as_they_were(built):
    before = built(sample_records()).build.shown
    news = [
        record(f"n{n}", f"{r['title']}: a comment") for n, r in enumerate(sample_records()[::2] * 3)
    ]
    after = built(news, name="news.jsonl", outside=True).build.shown
    assert np.array_equal(after.topics.of_paper[:240], before.topics.of_paper)
    assert after.topics.phrases.data == pytest.approx(before.topics.phrases.data, rel=1e-3)
    assert after.members.toarray() == pytest.approx(before.members.toarray(), abs=1e-4)


def test_an_unchanged_corpus_is_not_built_again(built, load):
    served = built(planted())
    load(planted())
    assert build_site() == "The site is up to date."
    load([record("new")])
    assert served.is_behind() and build_site().startswith("Built")


def test_computing_makes_no_query(built, load, monkeypatch):
    def refuse(execute, sql, *_):
        pytest.fail(f"computing made a query: {sql}")

    def compute_without_database(*arguments, compute=steps.compute_results):
        with connection.execute_wrapper(refuse):
            return compute(*arguments)

    monkeypatch.setattr(steps, "compute_results", compute_without_database)
    served = built(partly_filed())
    assert Suggestion.objects.exists()

    # Decisions on a topic and a field, and one from an old backup, which has no papers.
    anchored, unanchored = served.topic_ids[:2]
    change_topic(anchored, name="Anchored")
    change_topic(served.tree.field_ids[0], name="A field")
    Topic.objects.filter(pk=unanchored).update(name="Unanchored", papers=[], newest_paper=0)
    assert build_site(force=True).startswith("Built")
    assert Topic.objects.get(pk=unanchored).papers

    monkeypatch.setattr(incremental, "MIN_PAPERS", 0)
    load([record("new", by="birds0", abstract="The salt marsh is tied to the tidal creeks.")])
    assert build_site().startswith("Updated")


def test_a_failed_build_leaves_the_last_one_serving(built, load, monkeypatch):
    served = built(planted())
    load([record("new")])

    def fail(*_, **__):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(publishing, "assign_ids", fail)
        build_site()
    assert current_build().fingerprint == served.fingerprint
    build_site()
    assert len(current_build().build.corpus.papers) == 61
    assert len(list(PublishedBuild.objects.get().folder.parent.iterdir())) == 2


@pytest.mark.parametrize("harm", ["missing", "emptied", "truncated", "outdated"])
@pytest.mark.parametrize("name", [storage.ARRAYS, storage.CONTENTS])
def test_an_unusable_build_is_built_again(built, monkeypatch, harm, name):
    built(planted())
    current.open_build.cache_clear()
    current.open_published.cache_clear()
    folder = PublishedBuild.objects.get().folder
    [file] = folder.glob(f"*/{name}")
    if harm == "missing":
        file.unlink()
    elif harm == "outdated":
        monkeypatch.setattr(current, "FORMAT", current.FORMAT + 1)
    else:
        file.write_bytes(file.read_bytes()[: -200 if harm == "truncated" else 0])
    assert current_build() is None and needs_build()
    build_site()
    assert len(current_build().build.corpus.papers) == 60


def test_a_build_whose_files_are_gone_is_made_again_though_it_is_open(built):
    built(planted())
    shutil.rmtree(PublishedBuild.objects.get().folder)
    assert current_build() and needs_build()


def test_an_opened_build_works_nothing_out_again(built):
    corpus = built(planted()).build.corpus
    assert not corpus.bylines.data.flags.writeable
    assert (corpus.bylines != corpus.written.T).nnz == 0


def test_the_manifest_says_how_the_build_was_made(built):
    served = built(planted())
    manifest = json.loads((PublishedBuild.objects.get().folder / "manifest.json").read_text())
    assert manifest["fingerprint"] == served.fingerprint
    assert manifest["libraries"]["numpy"] == np.__version__
    assert manifest["settings"]["classic"]["topics"]["neighbours"] == 5
    assert "Finding topics" in manifest["seconds"]


def test_topic_addresses_survive_new_records(built, command):
    def topics():
        return {paper["id"]: paper["topic"] for paper in command("export", "papers")}

    built(sample_records()[:220])
    before = topics()
    built(sample_records())
    after = topics()
    assert np.mean([after[paper] == topic for paper, topic in before.items()]) > 0.8
