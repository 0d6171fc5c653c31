"""A topic as the pages mention it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from recommender.current import Site

GOLDEN_ANGLE = 137.508  # keeps the hues of neighbouring ids far apart


@dataclass(frozen=True)
class TopicCard:
    pk: int
    label: str
    phrases: list[str]
    papers: int
    people: int

    @property
    def hue(self) -> int:
        return round(self.pk * GOLDEN_ANGLE) % 360


def topic_cards(site: Site, rows: Iterable[int], phrases: int = 4) -> list[TopicCard]:
    build = site.build
    ours = build.shown.topics.of_paper[~build.corpus.outside]
    papers = np.bincount(ours[ours >= 0], minlength=len(site.topic_ids))
    people = site.community_sizes
    cards = []
    for row in rows:
        label, *others = build.topic_phrases(row, 1 + phrases)
        cards.append(
            TopicCard(site.topic_ids[row], label, others, int(papers[row]), int(people[row]))
        )
    return cards


def main_topics(site: Site, scholar_pks: list[int]) -> dict[int, TopicCard]:
    """The closest community of each scholar who has one."""
    rows = {pk: site.build.corpus.people.find(pk) for pk in scholar_pks}
    closest = {
        pk: int(topic)
        for pk, row in rows.items()
        if row is not None
        for topic in site.build.shown.of_person(row)[:1]
    }
    return dict(zip(closest, topic_cards(site, closest.values(), phrases=0), strict=True))
