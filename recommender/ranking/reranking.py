"""From scored shortlists to the order on the page."""

from collections import Counter

import numpy as np

from keywords.matrices import Array, entries
from recommender.ranking.index import Index
from recommender.ranking.scoring import Shortlist

NEAR_COPY = 0.85  # cosine
MIN_TERMS_OF_A_COPY = 15  # a bare title that shares its few terms with another is no copy
PAGE = 10
MAX_BY_ONE_AUTHOR = 4  # on a page


def best_first(shortlist: Shortlist) -> Shortlist:
    order = np.argsort(-shortlist.scores, kind="stable")
    return Shortlist(shortlist.papers[order], shortlist.scores[order])


def interleave(connected: Shortlist, unconnected: Shortlist, by_text: Array) -> Shortlist:
    """Two rankers' scores cannot be compared, but texts can: each kind gets the places that its
    papers would take on text alone, and fills them in its own ranker's order."""
    kinds = [best_first(connected), best_first(unconnected)]
    papers = np.concatenate([kind.papers for kind in kinds])
    place_is_connected = np.argsort(-by_text[papers], kind="stable") < len(connected.papers)
    papers[place_is_connected], papers[~place_is_connected] = (kind.papers for kind in kinds)
    return Shortlist(papers, np.sort(np.concatenate([kind.scores for kind in kinds]))[::-1])


def without_copies(index: Index, papers: Array) -> Array:
    terms, works = index.terms[papers], index.corpus.works[papers]
    long_enough = np.diff(terms.indptr) >= MIN_TERMS_OF_A_COPY
    alike = ((terms @ terms.T).toarray() > NEAR_COPY) & long_enough
    alike |= (works[:, None] == works) & (works > 0)
    return papers[~np.tril(alike, k=-1).any(axis=1)]


def spread_out(index: Index, papers: Array) -> list[int]:
    """Put off to the next page what would let one busy author fill this one."""
    waiting = {paper: entries(index.corpus.bylines, paper)[0].tolist() for paper in papers.tolist()}
    order: list[int] = []
    while waiting:
        seen: Counter[int] = Counter()
        page = []
        for paper, authors in waiting.items():
            if all(seen[author] < MAX_BY_ONE_AUTHOR for author in authors):
                page.append(paper)
                seen.update(authors)
                if len(page) == PAGE:
                    break
        order += page
        for paper in page:
            del waiting[paper]
    return order
