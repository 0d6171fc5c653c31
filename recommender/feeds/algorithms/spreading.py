"""Keep one project from filling a page of a list that was not simply read off a ranking."""

import numpy as np

from recommender.ranking.index import Index
from recommender.ranking.reranking import spread_out
from recommender.ranking.scoring import Shortlist


def spread(index: Index, papers: list[int]) -> list[int]:
    # Scores a whole point apart let no paper pass another merely for variety.
    shortlist = Shortlist(np.array(papers), -np.arange(len(papers)))
    return list(spread_out(index, shortlist, lambda paper: True)) if papers else []
