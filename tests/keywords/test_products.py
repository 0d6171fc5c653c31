import numpy as np
import pytest
from scipy import sparse

from keywords.numerics.matrices import top
from keywords.numerics.products import dot_products, narrowed, product, sum_of_rows, values_at


@pytest.mark.parametrize("width", [30, 50_000])
@pytest.mark.parametrize("seed", range(3))
def test_products_are_scipys(width, seed):
    chance = np.random.default_rng(seed)
    columns = np.sort(chance.choice(width, 30, replace=False))
    dense = np.zeros((12, width), np.float32)
    dense[1:, columns] = chance.random((11, 30)) * (chance.random((11, 30)) < 0.3)
    rows, weights = sparse.csr_array(dense), sparse.csr_array(np.tril(chance.random((3, 12)), 0))
    assert np.allclose(product(weights, rows).toarray(), weights @ dense)
    assert np.allclose(dot_products(rows, rows[:4]), dense @ dense[:4].T)
    assert (narrowed(rows, columns[::2]).toarray() == dense[:, columns[::2]]).all()
    total = sum_of_rows(rows, [5, 0, 2])
    assert np.allclose(values_at(total, columns[::-1]), dense[[2, 5]].sum(axis=0)[columns[::-1]])


@pytest.mark.parametrize("share", [0.001, 0.5, 1])
def test_the_top_of_many_scores_is_that_of_a_full_sort(share):
    chance = np.random.default_rng(0)
    scores, among = chance.integers(-9, 900, 20_000), chance.random(20_000) < share
    order = [n for n in np.argsort(-scores, kind="stable") if among[n] and scores[n] > 0]
    assert top(scores, 40, among=among).tolist() == order[:40]
