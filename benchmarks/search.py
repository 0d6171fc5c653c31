"""Does search beat plain BM25? python -m benchmarks.search FILE [--tuning]

The records that have keywords are imported without them. Each keyword that two papers or more
share is a query, and those papers are its answers. Half of the queries are for choosing constants,
with --tuning; figures come from the other half. BM25 gets the same stemmed words as Collegia.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.harness import imported, measure, read_records, scratch_file
from keywords.runtime.hashing import number_for

TOP = 10


def hide_keywords(records: list[dict]) -> dict[str, set[str]]:
    """The ids of the papers that had each keyword."""
    answers = defaultdict(set)
    for record in records:
        for keyword in record.pop("keywords"):
            answers[keyword.strip().casefold()].add(record["id"])
    return {query: ids for query, ids in answers.items() if len(ids) > 1}


def score(answers: dict[str, set[str]]) -> np.ndarray:
    """Queries by BM25 and Collegia: nDCG@10."""
    from keywords.numerics.matrices import top
    from keywords.text.matching import query_readings
    from recommender.published.current import current_build
    from recommender.ranking.replay import ndcg
    from recommender.searching.filters import Filters
    from recommender.searching.results import search
    from scholars.lookup.public_ids import paper_ids

    served = current_build()
    ids = paper_ids()
    scores = []
    assert served
    postings = served.build.postings
    for query, wanted in answers.items():
        words = postings.terms(postings.best_reading(query_readings(query))).words.known
        plain = served.build.corpus.papers.keys(top(postings.bm25(words.rows, words.counts), TOP))
        lists = (plain, list(search(served, query, Filters(), TOP).scores))
        scores.append(
            [ndcg(np.array([ids[pk] in wanted for pk in pks]), len(wanted)) for pks in lists]
        )
    return np.array(scores)


def report(answers: dict[str, set[str]]) -> None:
    from recommender.evaluation.algorithms.trials import with_interval

    plain, ours = score(answers).T
    print(f"{len(ours)} queries. nDCG@10: BM25 {plain.mean():.3f}, Collegia {ours.mean():.3f}")
    print("Gain {mean:.3f} (95%: {low:.3f} to {high:.3f})".format(**with_interval(ours - plain)))


if __name__ == "__main__":
    papers = [record for record in read_records(Path(sys.argv[1])) if record.get("keywords")]
    every = hide_keywords(papers)
    half = int("--tuning" in sys.argv)
    with scratch_file(papers) as path, imported(path):
        measure("build")
        report({query: ids for query, ids in every.items() if number_for(query) % 2 == half})
