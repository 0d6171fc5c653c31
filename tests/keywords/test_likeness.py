"""Weights, measures and the latent space, on worked examples."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from keywords.numerics.matrices import incidence, multi_hot, unit_vectors
from keywords.vectors.neighbours import EXACT_UP_TO, neighbour_graph
from keywords.vectors.similarity import cosine, likenesses
from keywords.vectors.space import principal_axes
from keywords.vectors.weighting import GLOBAL_WEIGHTS, LOCAL_WEIGHTS, idf, shares

# ant, bee, dog and hog, in "ant ant bee" and "dog bee dog hog dog ant dog"
COUNTS = sparse.csr_array([[2.0, 1, 0, 0], [1, 1, 4, 1]])


@pytest.mark.parametrize(
    ("weight", "expected"),
    [
        ("binary", [1, 1, 1, 1]),
        ("counts", [1, 1, 4, 1]),
        ("shares", [1 / 7, 1 / 7, 4 / 7, 1 / 7]),
        ("log", np.log([2, 2, 5, 2])),
        ("sublinear", [1, 1, 1 + np.log(4), 1]),
        ("augmented", [0.625, 0.625, 1, 0.625]),
    ],
)
def test_local_weights(weight, expected):
    assert LOCAL_WEIGHTS[weight](COUNTS).toarray()[1] == pytest.approx(expected)


def test_measures_on_binary_weights_are_those_of_sets():
    assert likenesses(*LOCAL_WEIGHTS["binary"](COUNTS).toarray()) == pytest.approx(
        {"cosine": 0.707, "jaccard": 2 / 4, "dice": 4 / 6, "overlap": 1}, abs=5e-4
    )
    assert likenesses(*COUNTS.toarray())["cosine"] == pytest.approx(0.308, abs=5e-4)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1))
def test_measures_are_symmetric_and_in_order(pairs):
    first, second = np.array(pairs, float).T
    found = likenesses(first, second)
    assert found == pytest.approx(likenesses(second, first))
    assert 0 <= found["jaccard"] <= found["dice"] + 1e-6 <= found["overlap"] + 2e-6 <= 1.00001


def test_idf_of_a_word_in_3997_of_806791_documents():
    [rarity] = idf(incidence([(row, 0) for row in range(3997)], (806_791, 1)))
    assert rarity == pytest.approx(5.31, abs=0.005)
    assert shares(sparse.csr_array([[3.0, 97]]))[0, 0] * rarity == pytest.approx(0.159, abs=5e-4)


def test_entropy_weighs_a_word_by_how_unevenly_it_is_spread():
    counts = sparse.csr_array([[2.0, 5, 1], [2, 0, 1], [2, 0, 0], [2, 0, 0]])
    assert GLOBAL_WEIGHTS["entropy"](counts) == pytest.approx([0, 1, 0.5], abs=1e-6)


def test_the_latent_space_finds_a_text_that_shares_no_word_with_the_query():
    texts = "romeo juliet,juliet happy dagger,romeo dagger die,live die free nh,nh,die dagger"
    rows = multi_hot(text.split() for text in texts.split(","))
    _, axes, strengths = principal_axes(rows[:5], 2)
    assert strengths == pytest.approx([2.285, 2.010], abs=5e-4)
    *documents, query = rows @ axes
    expected = [0.782, 0.741, 0.987, 0.607, 0.472]
    assert cosine(query, np.array(documents)) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("count", "recall"), [(300, 1), (EXACT_UP_TO + 1000, 0.9)])
def test_neighbours_are_those_that_comparing_every_pair_finds(count, recall):
    chance = np.random.default_rng(0)
    centres = chance.normal(size=(count // 50, 24))
    vectors = centres[chance.integers(len(centres), size=count)]
    vectors = unit_vectors(vectors + 0.4 * chance.normal(size=vectors.shape)).astype(np.float32)
    graph = neighbour_graph(vectors, 5)
    nearest = np.argsort(-vectors[:200] @ vectors.T, axis=1)[:, 1:6]
    assert (np.take_along_axis(graph[:200].toarray(), nearest, axis=1) > 0).mean() >= recall
    assert not graph.diagonal().any() and (graph != graph.T).nnz == 0
