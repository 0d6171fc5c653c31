"""The short list of co-authors' papers that stands beside a list of strangers' work."""

from dataclasses import replace

import numpy as np

from keywords.numerics.matrices import Array, top, z_scores
from recommender.feeds.algorithms.rankings import Pick, Ranking
from recommender.feeds.algorithms.reasons import ReasonKind
from recommender.feeds.algorithms.spreading import spread
from recommender.ranking.scoring import Shortlist

CANDIDATES = 100


def co_authors_beside(strangers: Ranking, allowed: Array) -> Ranking:
    """The best of the `allowed` papers that a ranking by strangers left out. It goes by that
    ranking's rough scores, as to rank again would double the time that a page takes."""
    theirs = allowed & ~strangers.allowed
    papers = top(strangers.rough, CANDIDATES, above=-np.inf, among=theirs)
    scores = z_scores(strangers.rough[papers]) if len(papers) else np.zeros(0)
    return replace(strangers, allowed=theirs, shortlist=Shortlist(papers, scores))


def both_lists(
    strangers: Ranking, co_authors: Ranking, count: int, co_author_count: int
) -> list[list[Pick]]:
    """On a small site nearly all that is close is by co-authors. Their list then takes the places
    that would be empty, or would go to papers with no more than a word in common."""
    first = strangers.personal(count)
    close = {
        pick.paper: pick for pick in first if pick.reasons[0].kind is not ReasonKind.SHARED_WORDS
    }
    second = co_authors.personal(max(co_author_count, count - len(close)))
    if second and len(close) < len(first):
        first = [close[paper] for paper in spread(strangers.build.index, list(close))]
    return [first, second]
