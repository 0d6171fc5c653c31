"""A topic or field as pages and the API mention it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from collegia.presenters.charts import Trend
from keywords.topics.placing import NO_TOPIC
from recommender.artefact.topic_tree import Tier
from recommender.published.current import OpenBuild
from scholars.models import Scholar

FIRST_HUE = 175
HUE_SPREAD = 0.7  # how much of its field's share of the colour wheel the topics fan out over


@dataclass(frozen=True)
class TopicCard:
    pk: int
    label: str
    phrases: list[str]
    papers: int
    people: int
    hue: int
    trend: Trend
    edition: str  # of the build, for templates that cache what they have drawn

    @property
    def colour(self) -> str:
        return f"oklch(0.68 0.12 {self.hue})"


def topic_cards(served: OpenBuild, rows: Iterable[int], phrases: int = 4) -> list[TopicCard]:
    """A topic's hue is near its field's."""
    tree = served.tree
    cards = []
    for row in rows:
        siblings = np.array(tree.topics.ids)[tree.field_of == tree.field_of[row]]
        place = (np.count_nonzero(siblings < tree.topics.ids[row]) + 0.5) / len(siblings) - 0.5
        hue = field_hue(served, tree.field_of[row], place * HUE_SPREAD)
        cards.append(card(served, tree.topics, row, phrases, hue))
    return cards


def field_cards(served: OpenBuild, rows: Iterable[int], phrases: int = 4) -> list[TopicCard]:
    return [card(served, served.tree.fields, row, phrases, field_hue(served, row)) for row in rows]


def field_hue(served: OpenBuild, row: int, offset: float = 0) -> int:
    """Evenly round the wheel, by id, so that a new build keeps the colours."""
    ids = served.tree.field_ids
    return round(FIRST_HUE + 360 * (sorted(ids).index(ids[row]) + offset) / len(ids)) % 360


def card(served: OpenBuild, tier: Tier, row: int, phrases: int, hue: int) -> TopicCard:
    label = tier.labels[row]
    others = [phrase for phrase in tier.phrases[row][: phrases + 2] if phrase not in label]
    return TopicCard(
        pk=tier.ids[row],
        label=label,
        phrases=others[:phrases],
        papers=int(tier.papers[row]),
        people=int(tier.people[row]),
        hue=hue,
        trend=Trend(tier.years, tier.trends[row], tier.trends.sum(axis=0)),
        edition=served.edition,
    )


def topic_of_paper(served: OpenBuild, paper: int) -> list[TopicCard]:
    """One card, or none."""
    topic = served.build.shown.topics.of_paper[paper]
    return topic_cards(served, [] if topic == NO_TOPIC else [topic])


def main_topics(served: OpenBuild, scholar_pks: list[int]) -> dict[int, TopicCard]:
    """The closest community of each scholar who has one."""
    closest = {}
    for pk in scholar_pks:
        row = served.build.corpus.people.find(pk)
        if row is None:
            continue
        own = served.build.shown.of_person(row)
        if len(own):
            closest[pk] = int(own[0])
    topics = set(closest.values())
    cards = dict(zip(topics, topic_cards(served, topics, phrases=0), strict=True))
    return {pk: cards[topic] for pk, topic in closest.items()}


def with_main_topic(
    served: OpenBuild | None, scholars: list[Scholar]
) -> list[tuple[Scholar, TopicCard | None]]:
    """A topic beside each name tells namesakes apart."""
    cards = main_topics(served, [scholar.pk for scholar in scholars]) if served else {}
    return [(scholar, cards.get(scholar.pk)) for scholar in scholars]
