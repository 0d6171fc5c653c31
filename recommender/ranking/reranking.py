"""From scored shortlists to the order on the page."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from keywords.numerics.matrices import Array, entries
from keywords.numerics.products import dot_products
from recommender.ranking.index import Index
from recommender.ranking.scoring import Shortlist

NEAR_COPY = 0.85  # cosine
MIN_TERMS_OF_A_COPY = 15  # a bare title that shares its few terms with another is no copy
PAGE = 10
MAX_BY_ONE_AUTHOR = 4  # on a page
VARIETY = 0.75  # how much score, on a spread of one, a paper by someone else may lack


def best_first(shortlist: Shortlist) -> Shortlist:
    return shortlist.only(np.argsort(-shortlist.scores, kind="stable"))


def interleave(connected: Shortlist, unconnected: Shortlist, by_text: Array) -> Shortlist:
    """Two rankers' scores cannot be compared, but texts can: each kind gets the places that its
    papers would take on text alone, and fills them in its own ranker's order."""
    connected, unconnected = best_first(connected), best_first(unconnected)
    both = connected.joined(unconnected)
    place_is_connected = np.argsort(-by_text[both.papers], kind="stable") < len(connected.papers)
    papers = np.empty_like(both.papers)
    papers[place_is_connected] = connected.papers
    papers[~place_is_connected] = unconnected.papers
    return Shortlist(papers, np.sort(both.scores)[::-1])


def without_copies(index: Index, shortlist: Shortlist) -> Shortlist:
    """Less each paper that is the same work as a better one, or has nearly the same text."""
    terms = index.terms[shortlist.papers]
    works = index.corpus.works[shortlist.papers]
    long_enough = np.diff(terms.indptr) >= MIN_TERMS_OF_A_COPY
    alike = (dot_products(terms, terms) > NEAR_COPY) & long_enough
    alike |= (works[:, None] == works) & (works > 0)
    return shortlist.only(~np.tril(alike, k=-1).any(axis=1))


def one_of_each_work(works: Array, papers: Iterable[int]) -> Iterator[int]:
    seen = set()
    for paper in papers:
        if not works[paper] or works[paper] not in seen:
            seen.add(works[paper])
            yield paper


def spread_out(index: Index, shortlist: Shortlist) -> list[int]:
    """Keep one busy author from filling a page, as long as there are nearly as good papers."""
    waiting = dict(zip(shortlist.papers.tolist(), shortlist.scores.tolist(), strict=True))
    authors = {paper: entries(index.corpus.bylines, paper)[0].tolist() for paper in waiting}
    order: list[int] = []
    on_page: Counter[int] = Counter()

    def has_room(paper: int) -> bool:
        return all(on_page[author] < MAX_BY_ONE_AUTHOR for author in authors[paper])

    while waiting:
        if len(order) % PAGE == 0:
            on_page.clear()
        best = next(iter(waiting))
        floor = waiting[best] - VARIETY
        nearly_as_good = (paper for paper, score in waiting.items() if score >= floor)
        chosen = next(filter(has_room, nearly_as_good), best)
        order.append(chosen)
        on_page.update(authors[chosen])
        del waiting[chosen]
    return order
