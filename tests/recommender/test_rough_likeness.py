import numpy as np
import pytest

from keywords.vectors import texts
from recommender.feeds.algorithms.rankings import rankings
from recommender.ranking import signals
from recommender.ranking.readers import Readers
from recommender.ranking.scoring import CONNECTED, Finalists, Scorer


@pytest.fixture
def as_if_large(monkeypatch):
    def switch():
        monkeypatch.setattr(texts, "EXACT_UP_TO", 0)
        monkeypatch.setattr(texts, "READS_AT_LEAST", 0)

    return switch


def test_busy_researchers_get_much_the_same_lists(sample, as_if_large):
    busiest = np.argsort(-np.diff(sample.build.corpus.written.indptr))[:20].tolist()

    def lists():
        return [set(ranking.order(10)) for ranking in rankings(sample.build, busiest, 10)]

    exact = lists()
    as_if_large()
    assert np.mean([len(a & b) for a, b in zip(exact, lists(), strict=True)]) > 8.5


def test_candidates_are_scored_by_the_exact_likeness(sample, as_if_large):
    index, people = sample.build.index, list(range(30))
    exact = Readers.researchers(index, people).own_likeness
    as_if_large()
    scorer = Scorer(Readers.researchers(index, people))
    finalists = Finalists(
        scorer, scorer.gather(CONNECTED, scorer.blend(CONNECTED), scorer.allowed, 9)
    )
    assert scorer.readers.own_likeness.sum() < 0.99 * exact.sum()
    assert np.allclose(
        finalists.roots_of([signals.own_profile])[signals.own_profile] ** 2,
        exact[:, finalists.rows],
        atol=1e-6,
    )
