"""Researchers' public reading lists."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from keywords.runtime.batches import batched
from recommender.artefact.contents import Build
from recommender.corpus.methods import CLASSIC, DEFAULT
from recommender.feeds.algorithms.classic import classic_rankings
from recommender.feeds.algorithms.co_authors import both_lists, co_authors_beside
from recommender.feeds.algorithms.community_lists import from_community
from recommender.feeds.algorithms.rankings import Pick, Ranking, rankings
from recommender.feeds.wording import ClassicWording, Recommendation, Wording
from recommender.published.current import OpenBuild
from recommender.ranking.authors import By
from recommender.ranking.readers import Readers
from recommender.ranking.scoring import Scorer
from scholars.models import Paper

LISTS_AT_ONCE = 200


class ListMethod(NamedTuple):
    rankings: Callable[[Build, list[int], int, int | None, By], Iterator[Ranking]]
    wording: type[Wording]


# The one place where a method's name chooses how lists are made.
LIST_METHODS = {
    DEFAULT: ListMethod(rankings, Wording),
    CLASSIC: ListMethod(classic_rankings, ClassicWording),
}


def reading_lists(
    served: OpenBuild,
    scholar_pks: list[int],
    count: int,
    *,
    method: str = DEFAULT,
    since: int | None = None,
    by: By = By.ANYONE,
    community: bool = False,
) -> Iterator[list[Recommendation]]:
    """One list for each scholar, in order. It is empty for one whom the build does not know."""
    chosen = LIST_METHODS[method]
    for rows in batched(map(served.build.corpus.people.find, scholar_pks), LISTS_AT_ONCE):
        people = [row for row in rows if row is not None]
        ranked = chosen.rankings(served.build, people, count, since, by)
        picks = {}
        for person, ranking in zip(people, ranked, strict=True):
            if community:
                picks[person] = from_community(ranking, count, without=ranking.order(count))
            else:
                picks[person] = ranking.personal(count)
        wording = chosen.wording(served, [pick for own in picks.values() for pick in own])
        for row in rows:
            yield [] if row is None else wording.of(picks[row])


def personal_and_community(
    served: OpenBuild, person: int, personal_count: int, community_count: int, by: By = By.ANYONE
) -> list[list[Recommendation]]:
    def picks() -> list[list[Pick]]:
        [ranking] = rankings(served.build, [person], personal_count, by=by)
        own = ranking.personal(personal_count)
        return [own, from_community(ranking, community_count, [pick.paper for pick in own])]

    question = ("lists", person, personal_count, community_count, by)
    return worded(served, served.cached(question, picks))


def page_lists(
    served: OpenBuild, person: int, count: int, co_author_count: int, community_count: int
) -> list[list[Recommendation]]:
    """Strangers' papers, co-authors' papers and the community list, all from one ranking."""

    def picks() -> list[list[Pick]]:
        [ranking] = rankings(served.build, [person], count, by=By.STRANGERS)
        allowed = Scorer(Readers.researchers(served.build.index, [person])).allowed[0]
        beside = co_authors_beside(ranking, allowed)
        strangers, co_authors = both_lists(ranking, beside, count, co_author_count)
        shown = [pick.paper for pick in strangers + co_authors]
        community = from_community(replace(ranking, allowed=allowed), community_count, shown)
        return [strangers, co_authors, community]

    question = ("page", person, count, co_author_count, community_count)
    return worded(served, served.cached(question, picks))


def worded(served: OpenBuild, lists: list[list[Pick]]) -> list[list[Recommendation]]:
    wording = Wording(served, [pick for picks in lists for pick in picks])
    return [wording.of(picks) for picks in lists]


def with_papers(feed: list[Recommendation]) -> list[tuple[Paper, Recommendation]]:
    [listed] = each_with_papers([feed])
    return listed


def each_with_papers(feeds: list[list[Recommendation]]) -> list[list[tuple[Paper, Recommendation]]]:
    pks = [recommendation.pk for feed in feeds for recommendation in feed]
    papers = {paper.pk: paper for paper in Paper.objects.in_order(pks)}
    return [[(papers[each.pk], each) for each in feed if each.pk in papers] for feed in feeds]
