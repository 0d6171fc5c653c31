"""On a real corpus, the ranker must keep its lead over plain TF-IDF."""

import gzip
import json

import pytest

from keywords.runtime.progress import silent
from keywords.vectors.features import gather
from keywords.workers.analysis_cache import analyses_of
from recommender.building.preparing import prepare
from recommender.building.reading import read_corpus
from recommender.evaluation.algorithms.trials import BASELINE, compare_methods


@pytest.mark.any_database
def test_the_ranker_keeps_its_lead_over_plain_tf_idf_on_vis(shared, load):
    """Which earlier papers did people cite in 2013? Later years are kept for final measurements."""
    with gzip.open(shared / "data" / "vis.jsonl.gz", "rt") as lines:
        load([record for record in map(json.loads, lines) if record["year"] < 2014])
    prepare(silent, force=False)
    corpus, texts = read_corpus()
    analyses = list(analyses_of(texts, silent))

    trial = compare_methods(corpus, lambda rows: gather(analyses[row] for row in rows))

    assert trial["year"] == 2013 and "cited next" in trial["wanted"]
    ndcg = {row["method"]: row["mean"] for row in trial["methods"]}
    # Measured over 180 readers: 0.122 against 0.060.
    assert ndcg["default"] > 1.75 * ndcg[BASELINE]
    assert ndcg["default"] > 0.11
