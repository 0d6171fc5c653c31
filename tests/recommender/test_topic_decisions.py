"""A decision about a topic stays with the papers that it was made on."""

import gzip
import json

import numpy as np
import pytest

from keywords.models import Topic
from keywords.topics import discovery
from keywords.topics.anchors import kept_apart
from recommender.building import steps
from recommender.building.algorithms import incremental
from recommender.building.steps import build_site
from recommender.models import PublishedBuild
from recommender.published.curation import change_topic
from recommender.published.current import current_build, needs_build
from scholars.models import Paper
from scholars.works.editing import changing_records, edit_paper
from tests.records import FIELDS, planted


def papers_of(pk):
    """The ids of the papers in a topic or field, hidden or not."""
    served = current_build()
    pks = served.build.corpus.papers.pks[served.papers_as_built(pk)].tolist()
    return set(Paper.objects.filter(pk__in=pks).values_list("local_id", flat=True))


def topic_of(local_id):
    return next(pk for pk in current_build().as_found.ids if local_id in papers_of(pk))


def subjects(pk):
    return {local_id.partition("-")[0] for local_id in papers_of(pk)}


def only(subject, records):
    return [record for record in records if record["id"].startswith(subject)]


def withdraw(subject, status="hidden"):
    for paper in Paper.objects.filter(local_id__startswith=subject):
        edit_paper(paper.pk, {"status": status})


@pytest.fixture
def builds_find(monkeypatch):
    """Says which subjects builds put together in a topic, before they see to staff's decisions."""

    def builds_find(*topics):
        def planted_topics(anchors, _, latent):
            ids = Paper.objects.visible().order_by("pk").values_list("local_id", flat=True)
            places = {subject: n for n, topic in enumerate(topics) for subject in topic.split()}
            return kept_apart(anchors, np.array([places[id.split("-")[-2]] for id in ids]), latent)

        monkeypatch.setattr(discovery, "kept_apart", planted_topics)

    return builds_find


@pytest.fixture
def birds(built, builds_find):
    """One of three topics, with twenty papers."""
    builds_find(*FIELDS)
    built(planted())
    return topic_of("birds-0")


def test_a_topic_that_triples_on_its_subject_keeps_its_name(birds, built):
    change_topic(birds, name="Waders")
    assert "Waders" in current_build().tree.topics.labels
    served = built(only("birds", planted(60))[20:])
    assert served.tree.topics.labels[served.topic_rows[birds]] == "Waders"
    assert len(papers_of(birds)) == 60


@pytest.mark.parametrize("restored", ["", "with its papers", "with its phrases alone"])
def test_a_hidden_topic_never_takes_its_neighbours_with_it(birds, builds_find, command, restored):
    change_topic(birds, hidden=True)
    if restored:
        PublishedBuild.objects.all().delete()
    if restored == "with its phrases alone":
        Topic.objects.update(papers=[], newest_paper=0, label="")
    builds_find("birds cells wages")
    build_site(force=True)
    unplaced = {paper["id"] for paper in command("export", "papers") if paper["topic"] is None}
    assert unplaced == papers_of(birds) == {f"birds-{n}" for n in range(20)}
    assert Topic.objects.get(pk=birds).label in current_build().as_found.phrases[-1]


def test_a_name_does_not_spread_to_new_papers_on_another_subject(built, builds_find):
    builds_find("birds cells wages")
    [pk] = built(only("birds", planted())).topic_ids
    change_topic(pk, name="Waders")
    built(only("wages", planted(40)))
    assert subjects(pk) == {"birds"}


def test_a_named_field_keeps_to_its_papers(built, builds_find):
    builds_find(*FIELDS)
    served = built(planted())
    field = next(pk for pk in served.tree.field_ids if subjects(pk) == {"birds"})
    change_topic(field, name="Ecology")
    builds_find("birds cells wages")
    build_site(force=True)
    assert "Ecology" not in current_build().tree.fields.labels
    builds_find(*FIELDS)
    build_site(force=True)
    assert "Ecology" in current_build().tree.fields.labels and subjects(field) == {"birds"}


def test_a_decision_made_during_a_build_does_not_land_on_other_papers(
    birds, builds_find, monkeypatch, staff
):
    def hide_then_publish(*arguments, publish=steps.publish):
        change_topic(birds, hidden=True)
        return publish(*arguments)

    label = current_build().tree.topics.labels[current_build().topic_rows[birds]]
    monkeypatch.setattr(steps, "publish", hide_then_publish)
    builds_find("birds cells wages")
    build_site(force=True)
    assert current_build().tree.topics.papers.sum() == 60
    assert f"{label.capitalize()}</bdi>: hidden, and no longer" in staff.get("/staff/topics/").text
    assert build_site().startswith("Built")
    assert subjects(birds) == {"birds"} and not needs_build()


def test_a_page_opened_before_a_build_cannot_hide_what_swallowed_its_topic(
    birds, builds_find, staff
):
    before = current_build().topic_ids
    builds_find("birds cells wages")
    build_site(force=True)
    [everything] = current_build().topic_ids
    assert everything not in before
    assert staff.get(f"/topics/{birds}/").url == f"/topics/{everything}/"
    staff.post(f"/staff/topics/{birds}/", {"hidden": "on"})
    assert current_build().topic_ids == [everything]


def test_a_topic_that_is_gone_says_so_under_its_name_and_returns_with_its_papers(birds, staff):
    change_topic(birds, name="Waders")
    withdraw("birds")
    for _ in ("at once", "after a build"):
        page = staff.get(f"/topics/{birds}/")
        assert page.status_code == 404 and "Waders" in page.text and "no longer" in page.text
        assert "Waders</bdi>: no longer found" in staff.get("/staff/topics/").text
        assert "Waders" not in staff.get("/topics/").text
        build_site()
    withdraw("birds", "public")
    build_site()
    assert "Waders" in staff.get("/topics/").text and subjects(birds) == {"birds"}


def test_staff_can_forget_a_topic_that_is_gone(birds, staff):
    change_topic(birds, name="Waders")
    withdraw("birds")
    assert "Waders" not in staff.post(f"/staff/topics/{birds}/restore/", follow=True).text


def test_a_merge_lapses_when_its_target_goes_but_what_was_hidden_stays_so(birds, staff):
    cells = topic_of("cells-0")
    change_topic(birds, merged_into=cells)
    change_topic(cells, name="Films", hidden=True)
    withdraw("cells")
    assert birds not in built_again().topic_ids
    change_topic(cells, hidden=False)
    assert birds in current_build().topic_ids
    assert "merged into “Films”, which is no longer found" in staff.get("/staff/topics/").text


def built_again():
    build_site()
    return current_build()


def test_a_decision_follows_papers_that_are_folded_under_others(birds, load):
    change_topic(birds, name="Waders")
    originals = list(Paper.objects.filter(local_id__startswith="birds").order_by("pk"))
    load([r | {"id": f"copy-{r['id']}"} for r in only("birds", planted())], "copies.jsonl")
    build_site()
    assert Paper.objects.visible().count() == 60
    # As if it had been made on whichever records do not lead now.
    folded = Paper.objects.exclude(duplicate_of=None).values_list("pk", flat=True)
    with changing_records():
        Topic.objects.filter(pk=birds).update(papers=list(folded))
    assert "Waders" in built_again().tree.topics.labels
    assert len(papers_of(birds)) == len(originals)


def test_a_decision_holds_through_updates(birds, load, monkeypatch):
    monkeypatch.setattr(incremental, "MIN_PAPERS", 0)
    change_topic(birds, hidden=True)
    load(only("birds", planted(21))[20:])
    assert build_site().startswith("Updated")
    assert len(papers_of(birds)) == 21 and birds not in current_build().topic_ids


def test_an_upgrade_anchors_decisions_to_the_build_being_served(installation, tmp_path):
    (path := tmp_path / "planted.jsonl").write_text("\n".join(map(json.dumps, planted())))
    installation.lines("import_records", path)
    installation.lines("build")
    anchors = "SELECT id, papers, newest_paper FROM keywords_topic ORDER BY id"
    before = installation.sql(anchors)
    # The migration reads format 3, whose topics are stored as they are today.
    [arrays] = installation.folder.glob("**/builds/*/format-*")
    arrays.rename(arrays.with_name("format-3"))
    installation.lines("migrate", "keywords", "0002")
    installation.lines("migrate")
    assert installation.sql(anchors) == before and all(newest for *_, newest in before)
    assert installation.count("keywords_topic WHERE label = '' AND NOT is_field") == 0


@pytest.mark.any_database
@pytest.mark.usefixtures("unlearned")
def test_hiding_ray_casting_leaves_graphics_hardware_when_later_years_arrive(shared, built):
    with gzip.open(shared / "data" / "vis.jsonl.gz", "rt") as lines:
        records = list(map(json.loads, lines))
    topics = built([record for record in records if record["year"] <= 2011]).tree.topics
    hidden, neighbour = (
        topics.ids[topics.labels.index(label)] for label in ("ray casting", "graphics hardware")
    )
    change_topic(hidden, hidden=True)
    before = papers_of(hidden)
    served = built(records)
    assert neighbour in served.topic_ids and hidden not in served.topic_ids
    assert np.mean([paper in before for paper in papers_of(hidden)]) > 0.75
