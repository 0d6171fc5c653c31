"""People to meet: close in subject, but not yet co-authors."""

from itertools import islice
from typing import NamedTuple

from keywords.numerics.matrices import top
from recommender.feeds.algorithms.rankings import Ranking
from recommender.feeds.algorithms.text_reasons import SharedPhrases
from scholars.network.chains import shortest_chains

MIN_LIKENESS = 0.03
TRIED_A_PLACE = 4  # people
MAX_CHAIN = 5  # people in between


class Meeting(NamedTuple):
    person: int
    phrases: list[int]  # that they share with the reader; never empty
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

    # Likeness alone may rest on common words, so only those with a subject in common are offered.
    shared_phrases = SharedPhrases(build, context)
    candidates = top(closeness, TRIED_A_PLACE * count).tolist()
    reasons = ((person, shared_phrases.among(*build.profile_of(person))) for person in candidates)
    explained = ((person, reason.phrases) for person, reason in reasons if reason)
    subjects = dict(islice(explained, count))
    people = list(subjects)
    chains = [[]] * len(people) if me is None else shortest_chains(build.ties, people, me)

    meetings = []
    for person, chain in zip(people, chains, strict=True):
        between = chain[1:-1][::-1]
        if len(between) > MAX_CHAIN:
            between = []
        meetings.append(Meeting(person, list(subjects[person]), between))
    return meetings
