"""People to meet: close in subject, but not yet co-authors."""

from typing import NamedTuple

from scipy.sparse.csgraph import breadth_first_order

from keywords.matrices import entries, top
from keywords.products import sum_of_rows, values_at
from recommender.ranking.lists import Ranking

MIN_LIKENESS = 0.03
MAX_CHAIN = 5  # people in between


class Meeting(NamedTuple):
    person: int
    phrases: list[int]
    chain: list[int]  # the people in between, from the reader's co-author on; empty if none leads


def people_to_meet(ranking: Ranking, own_papers: list[int], count: int) -> list[Meeting]:
    build, grounds = ranking.build, ranking.grounds
    corpus, me = build.corpus, grounds.person
    # Summed over a few recent papers, so that a body of work counts for more than one lucky title.
    likeness = build.index.interests @ grounds.likeness
    closeness = likeness * (corpus.written @ build.index.recency).clip(0, 4) ** 0.25
    closeness *= corpus.ours & (likeness > MIN_LIKENESS)
    closeness[corpus.bylines[own_papers].indices] = 0
    if me is not None:
        closeness[me] = 0
        before = breadth_first_order(build.ties, me)[1]

    own = sum_of_rows(build.paper_phrases, list(grounds.papers))
    meetings = []
    for person in top(closeness, count).tolist():
        phrases, weights = entries(build.profiles, person)
        chain: list[int] = []
        step = person
        while me is not None and (step := int(before[step])) >= 0 and step != me:
            chain.insert(0, step)
        shared = phrases[
            top(weights * values_at(own, phrases) * build.telling[phrases], 3)
        ].tolist()
        meetings.append(Meeting(person, shared, chain if len(chain) <= MAX_CHAIN else []))
    return meetings
