"""The tree of fields and topics, one branch of it, and where a researcher sits in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from collegia.showing.audience import Audience
from collegia.showing.topic_cards import TopicCard, field_cards, topic_cards
from keywords.models import Topic
from recommender.current import Site
from recommender.tree import Tier

NEIGHBOURS = 4


def branches(site: Site, phrases: int = 3) -> list[tuple[TopicCard, list[TopicCard]]]:
    """Each field with its topics, the largest first."""
    rows = np.argsort(-site.tree.fields.papers, kind="stable").tolist()
    return [
        (field, topic_cards(site, site.tree.topics_in(row), phrases))
        for row, field in zip(rows, field_cards(site, rows), strict=True)
    ]


@dataclass(frozen=True)
class Branch:
    """A topic or a field of the site."""

    site: Site
    is_field: bool
    row: int

    @classmethod
    def find(cls, site: Site, pk: int | None) -> "Branch | None":
        """The one with this id, or the one that has taken its place."""
        tried = set()
        while pk and pk not in tried:
            for is_field, tier in ((False, site.tree.topics), (True, site.tree.fields)):
                if pk in tier.rows:
                    return cls(site, is_field, tier.rows[pk])
            tried.add(pk)
            topic = Topic.objects.filter(pk=pk).defer("papers", "phrases").first()
            pk = heir_of(site, topic) if topic else None
        return None

    @property
    def tier(self) -> Tier:
        return self.site.tree.fields if self.is_field else self.site.tree.topics

    @property
    def pk(self) -> int:
        return self.tier.ids[self.row]

    def cards(self, rows: Iterable[int]) -> list[TopicCard]:
        return (field_cards if self.is_field else topic_cards)(self.site, rows)

    def surroundings(self) -> dict[str, Any]:
        """Its own card, its neighbours', and those of its parts or of its field."""
        site, row = self.site, self.row
        return {
            "topic": self.cards([row])[0],
            "neighbours": self.cards(self.tier.communities.topics.next_to([row], NEIGHBOURS)),
            "parts": topic_cards(site, site.tree.topics_in(row)) if self.is_field else [],
            "field": None if self.is_field else field_cards(site, [site.tree.field_of[row]])[0],
        }

    def paper_pks(self) -> list[int]:
        corpus, rows = self.site.build.corpus, self.tier.communities.topics.papers(self.row)
        return corpus.papers.keys(rows[~corpus.outside[rows]])

    def members(self, audience: Audience) -> dict[int, int]:
        """How many papers each has on it, by scholar's pk, the most first."""
        corpus = self.site.build.corpus
        people, paper_counts = self.site.remembered(
            ("roll", self.pk), lambda: self.tier.communities.roll(self.row, corpus.written)
        )
        counts = dict(zip(corpus.people.keys(people), paper_counts.tolist(), strict=True))
        if not audience.has_staff_list:
            return counts
        shown = set(audience.people().values_list("pk", flat=True))
        return {pk: count for pk, count in counts.items() if pk in shown}


def heir_of(site: Site, topic: Topic) -> int | None:
    """The id to which the address of a topic that is not shown leads. A name that staff gave
    leads to no other topic, and neither does a hidden one."""
    if topic.merged_into_id:
        return topic.merged_into_id
    if topic.hidden or topic.name or topic.pk in site.as_found.rows:
        return None
    return topic.successor_id


def whereabouts(site: Site, person: int) -> dict[str, Any]:
    """Where in the tree a researcher's papers lie, and the topics next door."""
    tree, topics = site.tree, site.build.shown.topics
    of_papers = topics.of_paper[site.build.corpus.papers_of(person)]
    papers = np.bincount(of_papers[of_papers >= 0], minlength=len(topics))
    own = site.build.shown.of_person(person)
    by_field: dict[int, list[tuple[TopicCard, int]]] = {}
    for row, card in zip(own, topic_cards(site, own, phrases=0), strict=True):
        by_field.setdefault(tree.field_of[row], []).append((card, int(papers[row])))
    return {
        "places": list(zip(field_cards(site, by_field), by_field.values(), strict=True)),
        "next_door": topic_cards(site, topics.next_to(own, NEIGHBOURS), phrases=0),
    }
