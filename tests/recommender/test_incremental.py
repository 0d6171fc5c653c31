import pytest

from keywords.numerics.matrices import unit_vectors
from recommender.building.algorithms import incremental, pipeline
from recommender.building.steps import build_site
from recommender.published.current import current_build
from scholars.identity.algorithms import context
from scholars.importing.undoing import undo_import
from scholars.models import Authorship, Paper
from scholars.works.editing import edit_paper
from tests.records import planted, record, sample_records


@pytest.fixture(autouse=True)
def small_ones_are_updated_too(monkeypatch):
    monkeypatch.setattr(incremental, "MIN_PAPERS", 0)
    monkeypatch.setattr(context, "SAMPLED_PAPERS", 20)


def topics(command):
    return {paper["id"]: paper["topic"] for paper in command("export", "papers")}


def scholar_at(local_id, position=0):
    return Authorship.objects.get(paper__local_id=local_id, position=position).scholar_id


def test_a_few_records_join_the_topics_as_they_stand(built, load, command, monkeypatch, client):
    *papers, new = planted()
    labels, before = built(papers).tree.topics.labels, topics(command)
    monkeypatch.setattr(pipeline, "learn_rankers", lambda *_: 1 / 0)
    load([new])
    assert build_site().startswith("Updated. Papers: 60.")
    after = topics(command)
    assert after.pop(new["id"]) in {topic for id, topic in before.items() if "wages" in id}
    assert after == before and current_build().tree.topics.labels == labels
    assert "/papers/60/" in client.get("/search/", {"q": new["title"]}).text


def test_papers_stay_where_they_were_in_the_latent_space_as_words_come_and_go(built, load):
    papers = planted()
    papers[0]["abstract"] += " Aardvarks and zebras graze."
    before = unit_vectors(built(papers).build.index.texts.coordinates)
    papers[0]["abstract"] = papers[1]["abstract"] + " Quinces, medlars and rowans ripen."
    load(papers)
    assert build_site().startswith("Updated")
    after = unit_vectors(current_build().build.index.texts.coordinates)
    assert (before * after).sum(axis=1)[2:].min() > 0.95


def test_small_changes_add_up_to_a_whole_build_and_force_asks_for_one(built, load):
    papers = planted()
    built(papers[:54])
    outcomes = []
    for paper in papers[54:58]:
        load([paper])
        outcomes.append(build_site().split(".")[0])
    assert outcomes == ["Updated", "Updated", "Built", "Updated"]
    assert build_site(force=True).startswith("Built")


def test_a_retitled_paper_moves_and_a_hidden_one_leaves(built, command):
    built(planted())
    texts = {"title": "minimum wage and job search", "abstract": "The union density is low."}
    edit_paper(Paper.objects.get(local_id="birds-0").pk, texts)
    edit_paper(Paper.objects.get(local_id="birds-1").pk, {"status": "hidden"})
    assert build_site().startswith("Updated")
    found = topics(command)
    assert found["birds-0"] in {topic for id, topic in found.items() if "wages" in id}
    assert found["birds-1"] is None


def test_new_names_find_their_people_and_everyone_else_stays(built, load):
    papers = [
        paper
        | {"authors": [{"given": a["given"], "family": a["family"]} for a in paper["authors"]]}
        for paper in sample_records()
    ]
    new = next(paper for paper in papers if len(paper["authors"]) > 2)
    initials = [author | {"given": author["given"][0]} for author in new["authors"]]
    built(papers)
    links = set(Authorship.objects.values_list())
    load([record("new", f"More on {new['title'][20:]} in winter", authors=initials)], "b.jsonl")
    assert build_site().startswith("Updated")
    assert links < set(Authorship.objects.values_list())
    assert [scholar_at("new", n) for n in range(3)] == [scholar_at(new["id"], n) for n in range(3)]

    undo_import()
    build_site()
    assert set(Authorship.objects.values_list()) == links


def test_a_corrected_author_id_parts_two_people(built, load):
    papers = planted()
    built(papers)
    mistaken = scholar_at("birds-0")
    papers[0]["authors"][0]["id"] = "namesake"
    load(papers)
    assert build_site().startswith("Updated") and scholar_at("birds-0") != mistaken
