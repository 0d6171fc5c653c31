"""Does feedback help? python -m benchmarks.simulated_readers FILE YEAR...

Each YEAR and the next are hidden. A researcher who then cites ten earlier papers or more saves five
of those, and hides the first five papers of their feed that they did not cite. Their feed is scored
on the papers that remain, with that feedback and without it, averaged over a few draws of the five.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import imported

SAVES = HIDES = 5
DRAWS = 4


def simulate(year: int) -> list[np.ndarray]:
    from keywords.numerics.matrices import entries
    from keywords.runtime.progress import silent
    from keywords.vectors.features import gather
    from keywords.workers.analysis_cache import analyses_of
    from recommender.building.algorithms.pipeline import compute
    from recommender.building.reading import read_corpus
    from recommender.feeds.algorithms.reasons import ReasonContext, ReasonKind
    from recommender.feeds.algorithms.user_profile import InterestProfile, UserProfile, rank_for
    from recommender.ranking.replay import TOP, ndcg

    corpus, texts = read_corpus()
    past = np.flatnonzero(corpus.years < year)
    hidden = np.flatnonzero((corpus.years >= year) & (corpus.years < year + 2))
    build = compute(corpus.only(past), gather(analyses_of([texts[row] for row in past], silent)))
    cited = corpus.written[:, hidden] @ corpus.citations[hidden][:, past]
    chance = np.random.default_rng(0)
    scores = []
    for person in np.flatnonzero(np.diff(build.corpus.written.indptr) * np.diff(cited.indptr)):
        own = ReasonContext.researcher(build, person).papers
        user_profile = UserProfile(person, InterestProfile(own), written=list(own))
        first = rank_for(build, user_profile, 50)
        wanted = [paper for paper in entries(cited, person)[0].tolist() if first.allowed[paper]]
        if len(wanted) < 2 * SAVES:
            continue
        hides = [paper for paper in first.order(50) if paper not in wanted][:HIDES]
        draws = []
        for _ in range(DRAWS):
            saves = chance.choice(wanted, SAVES, replace=False).tolist()
            without = replace(user_profile, known=saves + hides)
            liked = InterestProfile(own | dict.fromkeys(saves, ReasonKind.CLOSE_TO_SAVED))
            profiles = [without, replace(without, wanted=liked, hidden=hides)]
            feeds = (rank_for(build, one, TOP).order(TOP) for one in profiles)
            draws.append([ndcg(np.isin(feed, wanted), len(wanted) - SAVES) for feed in feeds])
        scores.append(np.mean(draws, axis=0))
    return scores


def report(years: list[int]) -> None:
    from recommender.evaluation.algorithms.trials import with_interval

    before, after = np.array([score for year in years for score in simulate(year)]).T
    print(f"{len(before)} readers. nDCG@10 before {before.mean():.3f}, after {after.mean():.3f}")
    print("Gain {mean:.3f} (95%: {low:.3f} to {high:.3f})".format(**with_interval(after - before)))


if __name__ == "__main__":
    with imported(Path(sys.argv[1])):
        report([int(year) for year in sys.argv[2:]])
