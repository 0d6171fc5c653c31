"""The network as users get it in Python."""

import io

import networkx
import pytest
from django.core.management import call_command

from collegia.presenters.network.graph import network_graph
from collegia.presenters.network.query import BadQuery
from scholars.identity.opting_out import set_opted_out
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.records import record

RECORDS = [
    record("1", "Salt marsh birds", "ada bo", year=2018),
    record("2", "Tidal creeks in winter", "ada bo", year=2021),
    record("3", "Nest survival on mudflats", "bo cy", year=2021),
    record("4", "Winter roosts of waders", "cy di", year=2021),
]


def links(graph):
    """Each link's weight, by the given names at its ends."""
    names = {node: label.split()[0] for node, label in graph.nodes(data="label")}
    return {
        " ".join(sorted([names[one], names[other]])): weight
        for one, other, weight in graph.edges(data="weight")
    }


def test_the_graph_has_the_people_and_links_of_the_export(built):
    built(RECORDS)
    graph = network_graph()
    assert links(graph) == {"Ada Bo": 2, "Bo Cy": 1, "Cy Di": 1}
    bo = graph.nodes[Scholar.objects.get(name="Bo Tesk").pk]
    assert (bo["label"], bo["papers"], bo["degree"]) == ("Bo Tesk", 3, 2)

    call_command("export", "network", stdout=(output := io.StringIO()))
    exported = networkx.parse_graphml(output.getvalue(), node_type=int)
    assert dict(graph.nodes(data=True)) == dict(exported.nodes(data=True))


def test_filters_narrow_the_graph(built):
    built(RECORDS)
    assert links(network_graph(strength=2)) == {"Ada Bo": 2}
    assert links(network_graph(until=2020)) == {"Ada Bo": 1}
    with pytest.raises(TypeError, match="no filter"):
        network_graph(year=2020)
    with pytest.raises(BadQuery, match="since"):
        network_graph(since="last year")


def test_opt_outs_and_withdrawals_count_before_the_next_build(built):
    built(RECORDS)
    set_opted_out(Scholar.objects.get(name="Di Tesk"), True)
    edit_paper(Paper.objects.get(local_id="1").pk, {"status": "hidden"})
    graph = network_graph()
    assert links(graph) == {"Ada Bo": 1, "Bo Cy": 1} and len(graph) == 3


def test_there_is_no_graph_before_the_first_build(db):
    with pytest.raises(LookupError, match="build"):
        network_graph()
