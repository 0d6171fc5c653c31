from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from keywords.numerics.matrices import incidence
from keywords.topics import graph, merging


def edges_of(network):
    return nx.to_scipy_sparse_array(network, dtype=np.float32)


def singletons(count):
    return incidence([(n, n) for n in range(count)], (count, count))


def test_relatedness_is_one_in_a_heading_and_else_a_share_of_sentences():
    sentences = incidence([(0, 0), (0, 1), (1, 1), (1, 2), (2, 1), (3, 1), (3, 2)], (4, 3))
    related = graph.sentence_relatedness(sentences, np.array([True, False, False, False]))
    assert related.toarray().tolist() == [[0, 1, 0], [1, 0, 0.5], [0, 0.5, 0]]
    assert graph.vertex_weights(related, np.array([1, 2, 3])).tolist() == [2, 2.75, 3.5]


def test_heavy_phrases_gather_their_nearest_neighbours():
    edges = sparse.csr_array([[0, 0.9, 0.2, 0.5], [0.9, 0, 0, 0], [0.2, 0, 0, 0], [0.5, 0, 0, 0]])
    groups = graph.neighbour_groups(edges, np.array([9, 1, 1, 1]), neighbours=2)
    assert groups.toarray().tolist() == [[1, 1, 0, 1]]


@pytest.mark.parametrize("seed", range(5))
def test_interconnectivity_stays_true_to_its_definition_through_merges(seed):
    network = nx.gnp_random_graph(20, 0.3, seed=seed)
    groups = merging.Groups(edges_of(network), singletons(20))
    merging.merge_lightest(groups, 4)
    for a, b in combinations(groups.members, 2):
        first, second = groups.members[a].tolist(), groups.members[b].tolist()
        touching = len(network.edges(first)) + len(network.edges(second))
        expected = nx.cut_size(network, first, second) / touching
        assert groups.interconnectivity[a, b] == pytest.approx(expected)
    assert groups.best == pytest.approx(groups.interconnectivity.max(axis=1))


@pytest.mark.parametrize(
    "merge", [lambda g: merging.merge_best_pairs(g, 0.05), lambda g: merging.merge_lightest(g, 3)]
)
def test_merging_recovers_planted_cliques(merge):
    edges = edges_of(nx.caveman_graph(3, 6)).tolil()
    edges[0, 6] = edges[6, 0] = edges[7, 12] = edges[12, 7] = 0.1
    merged = merge(merging.Groups(edges.tocsr(), singletons(18)))
    assert sorted(sorted(g) for g in merged) == [list(range(n, n + 6)) for n in (0, 6, 12)]


def test_refining_trims_the_large_and_drops_the_small_and_loose():
    network = nx.disjoint_union_all(
        [nx.lollipop_graph(8, 6), nx.complete_graph(6), nx.complete_graph(2), nx.empty_graph(2)]
    )
    groups = np.split(np.arange(24), [14, 20, 22])
    large, middling, tight = merging.refine(edges_of(network), groups)
    assert len(large) == 9 and set(range(8)) < set(large)
    assert (len(middling), sorted(tight)) == (6, [20, 21])
