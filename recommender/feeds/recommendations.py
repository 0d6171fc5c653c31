"""Researchers' public reading lists."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from keywords.runtime.batches import batched
from recommender.artefact.contents import Build
from recommender.corpus.methods import CLASSIC, DEFAULT
from recommender.feeds.algorithms.classic import classic_rankings
from recommender.feeds.algorithms.community_lists import from_community
from recommender.feeds.algorithms.rankings import Pick, Ranking, rankings
from recommender.feeds.wording import ClassicWording, Recommendation, Wording
from recommender.published.current import OpenBuild
from recommender.ranking.authors import By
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
                picks[person] = from_community(ranking, count, without=ranking.order(count)[:count])
            else:
                picks[person] = ranking.personal(count)
        wording = chosen.wording(served, [pick for own in picks.values() for pick in own])
        for row in rows:
            yield [] if row is None else wording.of(picks[row])


def personal_and_community(
    served: OpenBuild, person: int, personal_count: int, community_count: int
) -> tuple[list[Recommendation], list[Recommendation]]:
    def picks() -> tuple[list[Pick], list[Pick]]:
        [ranking] = rankings(served.build, [person], personal_count)
        own = ranking.personal(personal_count)
        return own, from_community(ranking, community_count, without=[pick.paper for pick in own])

    personal, community = served.cached(("lists", person, personal_count, community_count), picks)
    wording = Wording(served, personal + community)
    return wording.of(personal), wording.of(community)


def with_papers(feed: list[Recommendation]) -> list[tuple[Paper, Recommendation]]:
    papers = Paper.objects.in_order([recommendation.pk for recommendation in feed])
    return list(zip(papers, feed, strict=True))
