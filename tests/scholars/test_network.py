import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from keywords.numerics.matrices import incidence
from scholars.network import small_graphs
from scholars.network.centrality import centralities
from scholars.network.chains import shortest_chain
from scholars.network.citation_ties import MAX_CITED_PEOPLE, citation_ties, co_citation_ties
from scholars.network.ties import MAX_BYLINE, shared_papers, tie_strengths


def ties_of(graph):
    return nx.to_scipy_sparse_array(graph, dtype=np.float32)


def test_the_worked_example_of_shared_papers_and_tie_strengths():
    written = sparse.csr_array(np.float32([[0, 1, 0, 1], [0, 1, 1, 1], [1, 0, 1, 0]]))
    shared = shared_papers(written)
    assert shared.toarray().tolist() == [[0, 2, 0], [2, 0, 1], [0, 1, 0]]
    expected = np.array([[0, 2 / 3, 0], [2 / 3, 0, 1 / 4], [0, 1 / 4, 0]])
    assert tie_strengths(shared, written).toarray() == pytest.approx(expected)


def test_a_huge_byline_makes_no_ties():
    pairs = [(author, 0) for author in range(MAX_BYLINE + 1)] + [(0, 1), (1, 1)]
    assert shared_papers(incidence(pairs, (MAX_BYLINE + 1, 2))).sum() == 2


@given(st.integers(1, 40), st.floats(0, 0.3), st.integers(0, 1000))
def test_centralities_equal_networkx(people, density, seed):
    graph = nx.gnp_random_graph(people, density, seed=seed)
    found = centralities(ties_of(graph))
    assert found.degree.tolist() == [degree for _, degree in graph.degree]
    assert found.betweenness == pytest.approx(list(nx.betweenness_centrality(graph).values()))
    assert found.closeness == pytest.approx(list(nx.closeness_centrality(graph).values()))
    assert not found.estimated.any()


def test_a_large_component_is_estimated_and_a_small_one_stays_exact():
    graph = nx.disjoint_union(nx.barabasi_albert_graph(800, 2, seed=0), nx.path_graph(5))
    exact, found = centralities(ties_of(graph)), centralities(ties_of(graph), budget=1)
    assert found.estimated.tolist() == [True] * 800 + [False] * 5
    assert found.closeness == pytest.approx(exact.closeness, rel=0.1)
    assert found.betweenness.sum() == pytest.approx(exact.betweenness.sum(), rel=0.05)
    assert np.corrcoef(found.betweenness, exact.betweenness)[0, 1] > 0.98
    assert found.betweenness[800:] == pytest.approx(exact.betweenness[800:])


def test_a_neighbourhood_is_the_person_then_co_authors_then_theirs():
    assert small_graphs.neighbourhood(ties_of(nx.path_graph(7)), 3).tolist() == [3, 2, 4, 1, 5]
    assert (
        len(small_graphs.neighbourhood(ties_of(nx.star_graph(500)), 0))
        == small_graphs.MAX_CO_AUTHORS + 1
    )


@pytest.mark.parametrize(
    "graph", [nx.empty_graph(1), nx.path_graph(2), nx.karate_club_graph(), nx.caveman_graph(5, 3)]
)
def test_a_layout_is_steady_and_gives_everyone_a_place_of_their_own(graph):
    points = small_graphs.positions(ties_of(graph))
    assert np.array_equal(points, small_graphs.positions(ties_of(graph)))
    assert len(np.unique(points.round(2), axis=0)) == len(graph)
    assert np.abs(points).max() <= 1


@given(st.integers(1, 30), st.floats(0, 0.2), st.integers(0, 1000))
def test_chains_are_as_short_as_those_of_networkx(people, density, seed):
    graph = nx.gnp_random_graph(people, density, seed=seed)
    lengths = nx.shortest_path_length(graph, 0)
    for last in graph:
        chain = shortest_chain(ties_of(graph), 0, last)
        assert len(chain) == lengths.get(last, -1) + 1
        assert not chain or (nx.is_path(graph, chain) and (chain[0], chain[-1]) == (0, last))


def test_ties_by_citation_and_co_citation_count_papers():
    # Person 0 wrote papers 0 and 1. Both cite person 1, and the first cites person 2 twice.
    written = incidence([(0, 0), (0, 1), (1, 2), (2, 3), (2, 4)], (3, 5))
    citations = incidence([(0, 2), (0, 3), (0, 4), (1, 2)], (5, 5))
    assert citation_ties(written, citations).toarray().tolist() == [[0, 2, 1], [2, 0, 0], [1, 0, 0]]
    assert co_citation_ties(written, citations).toarray().tolist() == [
        [0, 0, 0],
        [0, 0, 1],
        [0, 1, 0],
    ]


def test_a_survey_that_cites_everyone_ties_only_the_most_cited():
    written = sparse.eye_array(3000, format="csr")
    citations = incidence([*((0, paper) for paper in range(1, 3000)), (1, 2999)], (3000, 3000))
    assert citation_ties(written, citations)[[0]].nnz == MAX_CITED_PEOPLE
    ties = co_citation_ties(written, citations)
    assert ties.nnz < MAX_CITED_PEOPLE**2 and ties[[2999]].nnz
    assert 0 < co_citation_ties(written, citations, budget=500).nnz <= 500
