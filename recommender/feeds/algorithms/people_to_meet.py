"""People to meet: close in subject, but not yet co-authors."""

from typing import NamedTuple

from keywords.numerics.matrices import top
from keywords.numerics.products import sum_of_rows, values_at
from recommender.feeds.algorithms.rankings import Ranking
from recommender.feeds.algorithms.reasons import SHOWN_PHRASES
from scholars.network.chains import shortest_chains

MIN_LIKENESS = 0.03
MAX_CHAIN = 5  # people in between


class Meeting(NamedTuple):
    person: int
    phrases: list[int]
    chain: list[int]  # the people in between, from the reader's co-author on; empty if none leads


def people_to_meet(ranking: Ranking, own_papers: list[int], count: int) -> list[Meeting]:
    build, context = ranking.build, ranking.reason_context
    corpus, me = build.corpus, context.person
    # Summed over a few recent papers, so that a body of work counts for more than one lucky title.
    likeness = build.index.interests @ context.likeness
    closeness = likeness * (corpus.written @ build.index.recency).clip(0, 4) ** 0.25
    closeness *= corpus.ours & (likeness > MIN_LIKENESS)
    closeness[corpus.bylines[own_papers].indices] = 0
    if me is not None:
        closeness[me] = 0
    people = top(closeness, count).tolist()
    chains = [[]] * len(people) if me is None else shortest_chains(build.ties, people, me)

    own = sum_of_rows(build.paper_phrases, list(context.papers))
    meetings = []
    for person, chain in zip(people, chains, strict=True):
        phrases, weights = build.profile_of(person)
        strengths = weights * values_at(own, phrases) * build.telling[phrases]
        between = chain[1:-1][::-1]
        if len(between) > MAX_CHAIN:
            between = []
        meetings.append(Meeting(person, phrases[top(strengths, SHOWN_PHRASES)].tolist(), between))
    return meetings
