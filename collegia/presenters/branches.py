"""The tree of fields and topics, one branch of it, and where a researcher sits in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from collegia.presenters.audience import Audience
from collegia.presenters.topic_cards import TopicCard, field_cards, topic_cards
from keywords.models import Topic
from recommender.artefact.topic_tree import Tier
from recommender.published.current import OpenBuild

NEIGHBOURS = 4


def branches(served: OpenBuild, phrases: int = 3) -> list[tuple[TopicCard, list[TopicCard]]]:
    """Each field with its topics, the largest first."""
    rows = np.argsort(-served.tree.fields.papers, kind="stable").tolist()
    return [
        (field, topic_cards(served, served.tree.topics_in(row), phrases))
        for row, field in zip(rows, field_cards(served, rows), strict=True)
    ]


@dataclass(frozen=True)
class Branch:
    """A topic or a field of the site."""

    served: OpenBuild
    is_field: bool
    row: int

    @classmethod
    def find(cls, served: OpenBuild, pk: int | None) -> "Branch | None":
        """The one with this id, or the one that has taken its place."""
        tried = set()
        while pk and pk not in tried:
            for is_field, tier in ((False, served.tree.topics), (True, served.tree.fields)):
                if pk in tier.rows:
                    return cls(served, is_field, tier.rows[pk])
            tried.add(pk)
            topic = Topic.objects.filter(pk=pk).defer("papers", "phrases").first()
            pk = heir_of(served, topic) if topic else None
        return None

    @property
    def tier(self) -> Tier:
        return self.served.tree.fields if self.is_field else self.served.tree.topics

    @property
    def pk(self) -> int:
        return self.tier.ids[self.row]

    def cards(self, rows: Iterable[int]) -> list[TopicCard]:
        if self.is_field:
            return field_cards(self.served, rows)
        return topic_cards(self.served, rows)

    def surroundings(self) -> dict[str, Any]:
        """Its own card, its neighbours', and those of its parts or of its field."""
        served = self.served
        row = self.row
        return {
            "topic": self.cards([row])[0],
            "neighbours": self.cards(self.tier.communities.topics.next_to([row], NEIGHBOURS)),
            "parts": topic_cards(served, served.tree.topics_in(row)) if self.is_field else [],
            "field": None if self.is_field else field_cards(served, [served.tree.field_of[row]])[0],
        }

    def paper_pks(self) -> list[int]:
        corpus = self.served.build.corpus
        rows = self.tier.communities.topics.papers(self.row)
        return corpus.papers.keys(rows[~corpus.outside[rows]])

    def members(self, audience: Audience) -> dict[int, int]:
        """How many papers each has on it, by scholar's pk, the most first."""
        corpus = self.served.build.corpus
        people, paper_counts = self.served.cached(
            ("roll", self.pk), lambda: self.tier.communities.roll(self.row, corpus.written)
        )
        counts = dict(zip(corpus.people.keys(people), paper_counts.tolist(), strict=True))
        if not audience.has_staff_list:
            return counts
        shown = set(audience.people().values_list("pk", flat=True))
        return {pk: count for pk, count in counts.items() if pk in shown}


def heir_of(served: OpenBuild, topic: Topic) -> int | None:
    """The id to which the address of a topic that is not shown leads. A name that staff gave
    leads to no other topic, and neither does a hidden one."""
    if topic.merged_into_id:
        return topic.merged_into_id
    if topic.hidden or topic.name or topic.pk in served.as_found.rows:
        return None
    return topic.successor_id


def whereabouts(served: OpenBuild, person: int) -> dict[str, Any]:
    """Where in the tree a researcher's papers lie, and the topics next door."""
    tree = served.tree
    topics = served.build.shown.topics
    of_papers = topics.of_paper[served.build.corpus.papers_of(person)]
    papers = np.bincount(of_papers[of_papers >= 0], minlength=len(topics))
    own = served.build.shown.of_person(person)
    by_field: dict[int, list[tuple[TopicCard, int]]] = {}
    for row, card in zip(own, topic_cards(served, own, phrases=0), strict=True):
        by_field.setdefault(tree.field_of[row], []).append((card, int(papers[row])))
    return {
        "places": list(zip(field_cards(served, by_field), by_field.values(), strict=True)),
        "next_door": topic_cards(served, topics.next_to(own, NEIGHBOURS), phrases=0),
    }
