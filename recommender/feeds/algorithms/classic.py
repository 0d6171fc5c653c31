"""The classic method's lists: papers by their cosine with the reader's mixed profile."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from keywords.numerics.matrices import Array, binary, top, unit_rows
from keywords.runtime.batches import batched
from recommender.artefact.contents import Build
from recommender.corpus.communities import mixed_profiles
from recommender.corpus.methods import CLASSIC, METHODS
from recommender.feeds.algorithms.rankings import PEOPLE_AT_ONCE, SPARE, Ranking, published_since
from recommender.feeds.algorithms.reasons import ReasonContext
from recommender.ranking.authors import By
from recommender.ranking.readers import Readers
from recommender.ranking.reranking import one_of_each_work
from recommender.ranking.scoring import Scorer, Shortlist


class ClassicRanking(Ranking):
    """By score alone, with no re-ranking."""

    def candidates(self, count: int) -> Shortlist:
        return self.shortlist.only(slice(count + SPARE))

    def in_order(self, candidates: Shortlist, can_show: Callable[[int], bool]) -> Iterator[int]:
        works = self.build.corpus.works
        return filter(can_show, one_of_each_work(works, candidates.papers.tolist()))


def classic_rankings(
    build: Build, people: list[int], count: int, since: int | None = None, by: By = By.ANYONE
) -> Iterator[Ranking]:
    communities = build.communities[CLASSIC]
    offered = published_since(build, since)
    for batch in batched(people, PEOPLE_AT_ONCE):
        readers = Readers.researchers(build.index, batch)
        all_cosines = profile_cosines(build, batch)
        all_allowed = Scorer(readers).allowed & offered & readers.papers_by(by)
        for row, person in enumerate(batch):
            cosines, allowed = all_cosines[row], all_allowed[row]
            papers = top(cosines * allowed, count + SPARE)
            context = ReasonContext.researcher(build, person)
            yield ClassicRanking(
                build=build,
                communities=communities,
                reason_context=replace(context, likeness=readers.own_likeness[row]),
                allowed=allowed,
                rough=communities.topics.closeness,  # a topic offers its most typical papers
                shortlist=Shortlist(papers, cosines[papers]),
            )


def profile_cosines(build: Build, people: list[int]) -> Array:
    """People by papers. Only those by members of one's communities count, and unconnected ones."""
    members = binary(build.communities[CLASSIC].members)
    shared_communities = members @ members[people].T.toarray()
    by_fellow_members = (build.corpus.bylines @ shared_communities).T > 0
    mixed = unit_rows(mixed_profiles(build.profiles, build.ties, METHODS[CLASSIC].alpha, people))
    cosines = (build.paper_phrases @ mixed.T.toarray(order="C")).T
    cosines *= by_fellow_members | build.corpus.unconnected
    return cosines
