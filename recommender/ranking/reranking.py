"""From scored shortlists to the order on the page."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries
from keywords.numerics.products import dot_products
from recommender.ranking.index import Index
from recommender.ranking.scoring import Shortlist

NEAR_COPY = 0.85  # cosine
MIN_TERMS_OF_A_COPY = 15  # a bare title that shares its few terms with another is no copy
PAGE = 10
MAX_OF_ONE_PROJECT = 2  # on a page
# Two papers are of one project if this share of the shorter byline is on the other too, and their
# texts have this cosine. The more authors they share, the less alike they need to be.
SAME_PROJECT = ((0.01, 0.3), (0.5, 0.15))
RIVALS_QUANTILE = 0.9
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


def same_project(index: Index, papers: Array) -> Array:
    """Whether each two of these papers, which come best first, are of one project."""
    corpus, terms = index.corpus, index.terms[papers]
    # Names stand in for people only where people are not known, as namesakes share them.
    is_ours = ~corpus.outside[papers]
    shared = np.where(
        np.outer(is_ours, is_ours),
        overlaps(corpus.bylines[papers]),
        overlaps(corpus.author_names[papers]),
    )
    cosines = dot_products(terms, terms)
    # In a narrow field all texts are alike, so a project's must be more so than rival teams'.
    of_rivals = cosines[:PAGE, :PAGE][np.triu(shared[:PAGE, :PAGE] == 0, k=1)]
    usual = np.quantile(of_rivals, RIVALS_QUANTILE) if len(of_rivals) else 0
    alike = [(shared >= share) & (cosines > max(least, usual)) for share, least in SAME_PROJECT]
    return np.logical_or.reduce(alike) & ~np.eye(len(papers), dtype=bool)


def overlaps(bylines: Sparse) -> Array:
    """For each two, the share of the shorter byline that is on the other too."""
    sizes = np.diff(bylines.indptr).clip(1)
    return dot_products(bylines, bylines) / np.minimum.outer(sizes, sizes)


class Page:
    """The places, in a shortlist, of the papers on one page."""

    def __init__(self, authors: list[list[int]], same_project: Array) -> None:
        self.authors = authors
        self.same_project = same_project
        self.places: list[int] = []
        self.by_author: Counter[int] = Counter()
        self.is_barred = np.zeros(len(authors), bool)

    def add(self, place: int) -> None:
        self.places.append(place)
        self.by_author.update(self.authors[place])
        # A paper is barred if it would join a full project, or link two papers into a third.
        kin = self.same_project[self.places]
        project_sizes = 1 + kin[:, self.places].sum(axis=1)
        self.is_barred = project_sizes @ kin >= MAX_OF_ONE_PROJECT

    def has_room_for_authors(self, place: int) -> bool:
        return all(self.by_author[author] < MAX_BY_ONE_AUTHOR for author in self.authors[place])


def spread_out(
    index: Index, shortlist: Shortlist, can_show: Callable[[int], bool]
) -> Iterator[int]:
    """No page has more than two papers of one project, so the list ends when only more of those
    are left. Nor does one busy author fill a page, as long as there are nearly as good papers."""
    papers, scores = shortlist.papers.tolist(), shortlist.scores.tolist()
    authors = [entries(index.corpus.bylines, paper)[0].tolist() for paper in papers]
    kin = same_project(index, shortlist.papers)
    waiting = list(range(len(papers)))
    page = Page(authors, kin)
    while waiting:
        if len(page.places) == PAGE:
            page = Page(authors, kin)
        best = next((place for place in waiting if not page.is_barred[place]), None)
        if best is None:
            return
        floor = scores[best] - VARIETY
        nearly_as_good = (at for at in waiting if scores[at] >= floor and not page.is_barred[at])
        chosen = next(filter(page.has_room_for_authors, nearly_as_good), best)
        waiting.remove(chosen)
        if can_show(papers[chosen]):
            page.add(chosen)
            yield papers[chosen]
