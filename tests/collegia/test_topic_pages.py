from itertools import combinations

import numpy as np
import pytest
from django.utils.text import capfirst

from collegia.pages.public.phrase_graph import phrase_graph
from collegia.presenters.charts import Trend
from keywords.models import BlockedPhrase
from recommender.building.steps import build_site
from recommender.published.current import current_build
from tests.records import planted, record, sample_records


def labels():
    topics = current_build().tree.topics
    return dict(zip(topics.ids, topics.labels, strict=True))


def test_fields_gather_the_topics_of_one_subject(built):
    site = built(planted(60))
    assert len(site.tree.topics) > len(site.tree.fields) == 3
    of_papers = site.tree.fields.communities.topics.of_paper.reshape(3, 60)
    assert [len(set(fields)) for fields in of_papers] == [1, 1, 1]
    assert len(set(of_papers[:, 0])) == 3


def test_every_field_and_topic_has_a_page_with_a_trend_phrases_people_and_papers(sample, client):
    tree = client.get("/topics/").text
    for tier in (sample.tree.fields, sample.tree.topics):
        assert len(set(tier.labels)) == len(tier)
        assert tier.trends.sum() == tier.papers.sum() == 240
        for pk, label in zip(tier.ids, tier.labels, strict=True):
            assert f'href="/topics/{pk}/"' in tree
            page = client.get(f"/topics/{pk}/").text
            wanted = (capfirst(label), "<rect", "<line", "/researchers/", "/papers/")
            assert [part for part in wanted if part not in page] == []


def test_no_phrase_of_a_graph_covers_another_or_leaves_the_picture(sample):
    for row in range(len(sample.topic_ids)):
        graph = phrase_graph(sample.tree.topics, row)
        assert graph.words[0].text == sample.tree.topics.phrases[row][0]
        assert all(w.width / 2 - 1 <= w.x <= graph.width - w.width / 2 for w in graph.words)
        for a, b in combinations(graph.words, 2):
            assert a.y != b.y or abs(a.x - b.x) > (a.width + b.width) / 2


@pytest.mark.parametrize(
    ("papers", "direction"),
    [([10] * 6 + [40] * 3, "rising"), ([40] * 6 + [10] * 3, "falling"), ([0] * 8 + [1], "")],
)
def test_a_trend_has_a_direction_only_beyond_chance(papers, direction):
    years = np.arange(2001, 2010)
    assert Trend(years, np.array(papers), np.full(9, 200)).direction == direction
    assert Trend(years, np.array(papers), np.array(papers) * 5).direction == ""


def test_a_researcher_sees_where_they_sit_and_what_is_next_door(sample, client):
    context = client.get(f"/researchers/{sample.build.corpus.people.pks[0]}/").context
    own = {topic.pk for _, topics in context["places"] for topic, _ in topics}
    next_door = {topic.pk for topic in context["next_door"]}
    assert own and next_door and not own & next_door


def test_staff_decisions_show_at_once_and_survive_new_records(built, staff, command):
    records = sample_records()
    site = built(records[::2] + records[1::4])
    renamed, absorbed, absorbing, hidden, relabelled = site.topic_ids[:5]
    field, blocked = site.tree.field_ids[0], labels()[relabelled]
    together = site.tree.topics.papers[1:3].sum()
    staff.post(f"/staff/topics/{renamed}/", {"name": "Our <own> name"})
    staff.post(f"/staff/topics/{field}/", {"name": "A broad field"})
    staff.post(f"/staff/topics/{absorbed}/", {"merged_into": absorbing})
    staff.post(f"/staff/topics/{hidden}/", {"hidden": "on"})
    staff.post("/staff/phrases/", {"phrase": blocked.upper()})
    assert current_build().tree.topics.papers[1] == together

    for _ in ("at once", "after a new build"):
        tree = staff.get("/topics/").text
        assert "Our &lt;own&gt; name" in tree and "A broad field" in tree
        assert all(blocked not in phrases for phrases in current_build().tree.topics.phrases)
        assert staff.get(f"/topics/{absorbed}/").url == f"/topics/{absorbing}/"
        assert staff.get(f"/topics/{hidden}/").status_code == 404
        exported = {paper["topic"] for paper in command("export", "papers")}
        assert {absorbing, renamed, None} <= exported and not {absorbed, hidden} & exported
        for scholar in current_build().build.corpus.people.pks[:10]:
            assert f"/topics/{hidden}/" not in staff.get(f"/researchers/{scholar}/").text
        built(records)

    assert "merged into" in staff.get("/staff/topics/").text
    for pk in (absorbed, hidden):
        staff.post(f"/staff/topics/{pk}/restore/")
    staff.post(f"/staff/phrases/{BlockedPhrase.objects.get().pk}/")
    assert {absorbed, hidden} <= set(labels())
    assert any(blocked in phrases for phrases in current_build().tree.topics.phrases)


def test_hiding_every_topic_leaves_a_site_that_works(built, staff):
    for pk in built(planted()).topic_ids:
        staff.post(f"/staff/topics/{pk}/", {"hidden": "on"})
    for path in ("/", "/topics/", "/papers/1/", "/researchers/1/", "/search/?q=salt", "/network/"):
        assert staff.get(path).status_code == 200
    build_site(force=True)
    assert labels() == {}


def test_two_topics_cannot_have_one_name_and_an_unknown_phrase_is_not_blocked(built, staff):
    first, second, *_ = built([*planted(), record("lone", "Peat bogs")]).topic_ids
    assert "Another has" in staff.post(f"/staff/topics/{first}/", {"name": labels()[second]}).text
    assert (
        "is not among" in staff.post("/staff/phrases/", {"phrase": "peat bogs"}, follow=True).text
    )


def test_only_staff_curate(built, sign_up):
    pk, reader = built(planted()).topic_ids[0], sign_up("pia")
    paths = [f"topics/{pk}/", f"topics/{pk}/restore/", f"topics/{pk}/block/", "phrases/1/"]
    assert {reader.post(f"/staff/{path}", {"name": "x"}).status_code for path in paths} == {403}
