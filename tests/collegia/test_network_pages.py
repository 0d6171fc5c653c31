import base64
import csv
import io
import json
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.building.steps import build_site
from recommender.published.current import current_build
from scholars.identity.opting_out import set_opted_out
from scholars.identity.staff_list import import_staff_list
from scholars.models import Authorship, Paper, Scholar
from scholars.network.exports import FORMATS
from scholars.works.editing import edit_paper
from tests.records import person, planted, record, write_lines


def pk(name):
    return Scholar.objects.get(ids__local_id=name).pk


def export(client, format, **view):
    return b"".join(client.get(f"/network/export/{format}", view).streaming_content)


def graph_of(client, **view):
    return nx.read_graphml(io.BytesIO(export(client, "graphml", **view)), node_type=int)


def names(graph):
    return {label.split()[0].lower() for _, label in graph.nodes(data="label")}


def weights(graph):
    return {frozenset((a, b)): int(weight) for a, b, weight in graph.edges(data="weight")}


def column(scene, name, kind):
    return np.frombuffer(base64.b64decode(scene[name]), kind)


def co_author_graph():
    graph = nx.empty_graph(Scholar.objects.researchers().values_list("pk", flat=True))
    for paper in Paper.objects.visible().filter(outside=False):
        authors = set(paper.authorships.filter(advisor=False).values_list("scholar", flat=True))
        for a, b in combinations(authors & set(graph), 2):
            graph.add_edge(a, b, weight=graph.get_edge_data(a, b, {"weight": 0})["weight"] + 1)
    return graph


def test_every_export_the_scene_and_the_table_hold_the_network_of_the_records(sample, client):
    expected = co_author_graph()
    graphml = graph_of(client)
    gexf = nx.read_gexf(io.BytesIO(export(client, "gexf")), node_type=int)
    vos = json.loads(export(client, "vosviewer"))["network"]
    people = list(csv.DictReader(io.StringIO(export(client, "csv").decode())))
    links = export(client, "links-csv").decode().splitlines()[1:]
    scene = client.get("/network/scene.json").json()
    for ids in (graphml, gexf, column(scene, "ids", "<u4"), [item["id"] for item in vos["items"]]):
        assert sorted(ids) == sorted(expected) == [int(row["id"]) for row in people]
    for triples in (
        graphml.edges(data="weight"),
        gexf.edges(data="weight"),
        [(link["source_id"], link["target_id"], link["strength"]) for link in vos["links"]],
        [map(int, line.split(",")) for line in links],
        column(scene["detail"], "links", "<u4").reshape(-1, 3).tolist(),
    ):
        assert {frozenset((a, b)): weight for a, b, weight in triples} == weights(expected)
    assert {item["cluster"] for item in vos["items"]} == {c["cluster"] for c in vos["clusters"]}
    assert nx.get_node_attributes(graphml, "x") == {
        node: viz["position"]["x"] for node, viz in gexf.nodes(data="viz")
    }

    for measure, values in {
        "degree": dict(expected.degree),
        "betweenness": nx.betweenness_centrality(expected),
        "closeness": nx.closeness_centrality(expected),
        "papers": dict(Scholar.objects.researchers().values_list("pk", "paper_count")),
    }.items():
        assert nx.get_node_attributes(gexf, measure) == pytest.approx(values)
        for sign in ("", "-"):
            rows = client.get("/network/table/", {"sort": sign + measure}).context["people"]
            in_order = sorted(values.values(), reverse=bool(sign))[:50]
            assert [values[row.id] for row in rows] == pytest.approx(in_order)
        sizes = column(client.get("/network/scene.json", {"size": measure}).json(), "sizes", "u1")
        assert values[sorted(expected)[sizes.argmax()]] == pytest.approx(max(values.values()))


def test_a_chain_is_shortest_and_its_papers_link_each_to_the_next(sample, client):
    graph = co_author_graph()
    first = max(graph, key=graph.degree)
    last, length = list(nx.shortest_path_length(graph, first).items())[-1]
    found = client.get("/network/chain.json", {"person": first, "to": last}).json()
    ids = [link["id"] for link in found["people"]]
    assert (ids[0], ids[-1], len(found["steps"])) == (first, last, length) and length > 2
    for pair, step in zip(pairwise(ids), found["steps"], strict=True):
        assert step["count"] == graph.edges[pair]["weight"] and step["papers"]
        for paper in step["papers"]:
            signed = Authorship.objects.filter(paper__title=paper["title"], scholar__in=pair)
            assert signed.count() == 2


def test_no_view_makes_many_queries(sample, client):
    first, *_, last = sample.build.corpus.people.pks
    view = {"person": first, "to": last, "q": "a", "left": -99, "top": -99, "right": 0, "bottom": 0}
    for path in (
        "",
        "table/",
        *(f"{n}.json" for n in ("scene", "detail", "find", "person", "chain")),
    ):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/network/{path}", view).status_code == 200
        assert len(queries) <= 8, path


def at(name, affiliation):
    return person(name) | {"affiliation": affiliation}


SMALL = [
    record("1", "Reed beds", authors=[at("ann", "Old Mill"), at("bo", "Harbour")], year=2001),
    record("2", "Peat cores", authors=[at("ann", "Harbour"), person("bo")], year=2010),
    record("3", "Xyzzy dunes", authors=[person("bo"), at("cy", "Plugh")], year=2011),
    record("4", "Tide pools", "cy di", references=["1"]),
    record("5", "Sea walls", "ed", year=2012, references=["2", "4"]),
]


def test_filters_and_kinds_of_link(built, client):
    built(SMALL)
    ann, bo, cy, di, ed = map(pk, ["ann", "bo", "cy", "di", "ed"])
    assert names(graph_of(client, since=2011)) == {"bo", "cy", "ed"}
    assert list(graph_of(client, until=2005).edges(data="weight")) == [(ann, bo, 1)]
    assert names(graph_of(client, strength=2)) == {"ann", "bo"}
    assert names(graph_of(client, affiliation="Harbour")) == {"ann", "bo"}
    assert names(graph_of(client, affiliation="Old Mill")) == set()
    assert set(graph_of(client, links="citation", since=2012)[ed]) == {ann, bo, cy, di}
    assert graph_of(client, links="co-citation").edges[ann, bo]["weight"] == 2
    legend = client.get("/network/scene.json", {"colour": "affiliation"}).json()["legend"]
    assert [(entry["label"], entry["people"]) for entry in legend] == [
        ("Harbour", 2), ("Plugh", 1), ("Other or unknown", 2),
    ]  # fmt: skip
    for view, people in (({}, 4), ({"since": 2002}, 0), ({"to": ed}, 0), ({"to": ann}, 1)):
        chain = client.get("/network/chain.json", {"person": ann, "to": di, **view}).json()
        assert len(chain["people"]) == people


def test_a_staff_list_gives_departments_and_says_whom_the_map_shows(load, client, tmp_path):
    load(SMALL)
    import_staff_list(
        write_lines(tmp_path / "staff.csv", ["given,family,department", "Ann,Tesk,Soil"])
    )
    build_site()
    assert list(nx.get_node_attributes(graph_of(client), "affiliation").values()) == ["Soil"]
    assert len(graph_of(client, everyone="on")) == 5


def test_groups_are_named_after_topics_and_a_topic_selects_its_community(built, client):
    site = built(planted())
    graph = graph_of(client)
    fields = {(n["label"][:5], n["group"], n["group_label"]) for n in graph.nodes.values()}
    assert len({group for _, group, _ in fields}) == len(fields) >= 3
    regions = client.get("/network/scene.json").json()["regions"]
    assert {region["label"] for region in regions} <= {n["community"] for n in graph.nodes.values()}
    assert sum(region["people"] for region in regions) == len(graph)
    members = site.build.corpus.people.keys(site.build.shown.roll(0, site.build.corpus.written)[0])
    for core in ("", "on"):
        assert (
            set(graph_of(client, topic=site.topic_ids[0], core=core)) == set(members) != set(graph)
        )


def everything(client):
    view = {"person": pk("bo"), "to": pk("di"), "q": "tesk", "colour": "affiliation"}
    paths = ["", "table/", *(f"{name}.json" for name in ("scene", "find", "person", "chain"))]
    texts = [client.get(f"/network/{path}", view).text for path in paths]
    texts += [client.get("/network/scene.json", {"around": pk("bo")}).text]
    texts += [export(client, format, links="citation").decode() for format in FORMATS]
    return "".join(texts)


def test_someone_who_opts_out_leaves_every_view_and_export_at_once(built, client):
    built(SMALL)
    assert all(word in everything(client) for word in ("Cy Tesk", "Plugh", "Xyzzy"))
    set_opted_out(Scholar.objects.get(pk=pk("cy")), True)
    assert not any(word in everything(client) for word in ("Cy Tesk", "Plugh", "Xyzzy"))
    assert weights(graph_of(client)) == weights(co_author_graph())
    assert pk("cy") not in column(client.get("/network/scene.json").json(), "ids", "<u4")
    for path in ("person.json?person", "scene.json?around", f"chain.json?person={pk('bo')}&to"):
        assert client.get(f"/network/{path}={pk('cy')}").status_code == 404


def test_a_hidden_paper_takes_its_links_and_affiliations_with_it_at_once(built, client):
    built(SMALL)
    everything(client)
    for hidden in Paper.objects.filter(local_id__in=["3", "1"]):
        edit_paper(hidden.pk, {"status": "hidden"})
    assert not any(word in everything(client) for word in ("Plugh", "Xyzzy"))
    assert weights(graph_of(client)) == weights(co_author_graph())
    assert not graph_of(client, links="citation").has_edge(pk("di"), pk("ann"))
    assert "Cy Tesk" not in client.get(f"/researchers/{pk('bo')}/").text.split('id="network"')[1]


def test_people_keep_their_places_when_some_come_and_go(built, client):
    def places():
        return {id: (n["x"], n["y"], n["group"]) for id, n in graph_of(client).nodes.items()}

    built(planted())
    before = places()
    set_opted_out(Scholar.objects.get(pk=pk("birds0")), True)
    built([record("new", by="cells0 newcomer")])
    after = places()
    assert after.pop(pk("newcomer"))[2] == before[pk("cells0")][2]
    del before[pk("birds0")]
    assert after == before


def test_3000_authors_keep_their_byline_and_swamp_nothing(built, client):
    before = built(planted()).build
    graph = graph_of(client)
    crowd = " ".join(["birds0", "cells0", *(f"crowd{n}" for n in range(2998))])
    after = built([record("huge", "Minimum wage and labour market", crowd)]).build
    paper = Paper.objects.get(local_id="huge")
    assert paper.authorships.count() == 3000
    assert "Crowd2997 Tesk" in client.get(paper.get_absolute_url()).text
    assert client.get(f"/researchers/{pk('crowd5')}/").status_code == 200
    assert weights(graph_of(client)) == weights(graph) and set(graph_of(client)) == set(graph)
    assert after.profiles.nnz == before.profiles.nnz
    assert current_build().tree.topics.people.max() <= len(graph)
    assert client.get("/network/person.json", {"person": pk("crowd5")}).json()["point"] is None


def test_names_stay_text_in_exports(built, client):
    name = '=1+1 <b a="c">&'
    built([record("1", authors=[{"family": name, "affiliation": "@Ree\x01d"}])])
    [given] = Scholar.objects.values_list("name", flat=True)
    assert "<b" in given
    for graph in (graph_of(client), nx.read_gexf(io.BytesIO(export(client, "gexf")))):
        assert [label for _, label in graph.nodes(data="label")] == [given]
    [row] = csv.DictReader(io.StringIO(export(client, "csv").decode()))
    assert (row["label"], row["affiliation"][:2]) == (f"'{given}", "'@")


def test_bad_parameters_are_refused_with_the_reason(built, client):
    built(SMALL)
    bad = f"since=x until=-1 strength=0 topic=999 links=love size=hat sort=-- around={'9' * 30}"
    for query in [*bad.split(), "left=nan", "affiliation=%00"]:
        for path in ("", "table/", "scene.json", "export/csv"):
            response = client.get(f"/network/{path}?{query}")
            assert response.status_code == 400 and f"{query.split('=')[0]}: " in response.text
    for path in ("detail.json", "person.json", f"chain.json?person={pk('bo')}"):
        assert client.get(f"/network/{path}").status_code == 400
    for path in ("scene.json?since=3000", "table/?people=x&since=9&until=1", "find.json?q=%00"):
        assert client.get(f"/network/{path}").status_code == 200
    assert client.get("/network/export/pdf").status_code == 404


@pytest.mark.parametrize("records", [[{"title": "?"}], [record("1", by="bo")]])
def test_thin_networks_have_scenes_and_exports(built, client, records):
    built(records)
    for view in ("colour=group", "colour=community", "colour=affiliation", "links=co-citation"):
        assert client.get(f"/network/scene.json?{view}").json()["linkCount"] == 0
    assert json.loads(export(client, "vosviewer"))["network"]["links"] == []


def test_the_command_exports_the_network_once_it_is_built(load, client):
    load(SMALL)
    with pytest.raises(CommandError, match="build"):
        call_command("export", "network", stderr=io.StringIO())
    build_site()
    call_command("export", "network", "--format", "gexf", stdout=(output := io.StringIO()))
    assert output.getvalue() == export(client, "gexf").decode()
