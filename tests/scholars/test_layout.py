import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree

from scholars.network.layout import Layout, place_everyone

FIELDS, EACH, LONERS = 5, 120, 100


def placed(graph, subjects, before=None):
    ties = nx.to_scipy_sparse_array(graph, sorted(graph), dtype=np.float32)
    layout = before.moved_to(np.arange(len(before.groups)), len(graph)) if before else None
    return place_everyone(ties, np.array(subjects), layout or Layout.blank(len(graph)))


@pytest.fixture
def university():
    """Five fields that seldom write together, and people who write alone on the first."""
    graph = nx.Graph(nx.planted_partition_graph(FIELDS, EACH, 0.06, 0.001, seed=0))
    subjects = [person // EACH for person in graph] + [0] * LONERS
    graph.add_nodes_from(range(len(graph), len(subjects)))
    return graph, subjects


def test_fields_become_regions_and_loners_stand_with_their_subject(university):
    graph, subjects = university
    layout, subjects = placed(graph, subjects), np.array(subjects)
    gaps, nearest = KDTree(layout.points).query(layout.points, 2)
    assert gaps[:, 1].min() > 0.8
    assert (subjects[nearest[:, 1]] == subjects).mean() > 0.97
    assert (layout.groups[nearest[:, 1]] == layout.groups).mean() > 0.97
    assert set(layout.groups[-LONERS:]) == {np.bincount(layout.groups[:EACH]).argmax()}
    assert np.array_equal(layout.points, placed(graph, subjects).points)


def test_co_authorship_alone_makes_groups(university):
    graph, subjects = university
    groups = placed(graph, [-1] * len(subjects)).groups[:-LONERS].reshape(FIELDS, EACH)
    assert len({np.bincount(field).argmax() for field in groups}) == FIELDS


def test_newcomers_join_their_co_authors_or_their_subject_and_no_one_else_moves(university):
    graph, subjects = university
    before, first = placed(graph, subjects), len(graph)
    graph.add_edges_from([(7, first), (first, first + 1), (first + 2, first + 3), (0, 599)])
    after = placed(graph, [*subjects, 4, 4, 3, 3], before)
    assert np.array_equal(after.points[:first], before.points)
    assert np.array_equal(after.groups[:first], before.groups)
    assert np.linalg.norm(after.points[first : first + 2] - after.points[7], axis=1).max() < 8
    assert after.groups[first:].tolist() == before.groups[[7, 7, 3 * EACH, 3 * EACH]].tolist()
    assert KDTree(after.points).query(after.points, 2)[0][:, 1].min() > 0.8


def test_the_map_is_laid_out_afresh_once_most_people_came_after_it():
    layout, fresh = None, []
    for people in (100, 150, 200, 210):
        layout = placed(nx.path_graph(people), [0] * people, layout)
        fresh.append(layout.original.all())
    assert fresh == [True, False, False, True]


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(9), nx.complete_graph(100)])
def test_odd_networks_give_everyone_a_place_of_their_own(graph):
    points = placed(graph, [-1] * len(graph)).points
    assert np.isfinite(points).all() and len(np.unique(points.round(1), axis=0)) == len(graph)
