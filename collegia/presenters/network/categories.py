"""The ways to sort people into named, coloured sets: by group, community or affiliation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.utils.text import capfirst
from scipy.optimize import linear_sum_assignment

from collegia.presenters.network.query import Query
from collegia.presenters.topic_cards import TopicCard, topic_cards
from keywords.numerics.matrices import Array, top
from scholars.network.groups import one_hot

# A group is not named after a topic that fewer of its people than this have as their main one.
LEAST_SHARE_FOR_LABEL = 0.08
AFFILIATION_HUES = (255, 40, 150, 330, 95, 205, 10, 295, 125, 65, 175, 230)


class Category(NamedTuple):
    label: str
    hue: int | None


@dataclass(frozen=True)
class Categories:
    by_number: dict[int, Category]
    of_person: Array  # by row. A number without a category means none

    def label_of(self, row: int) -> str:
        found = self.by_number.get(int(self.of_person[row]))
        return found.label if found else ""


def cards_by_row(query: Query) -> dict[int, TopicCard]:
    served = query.served
    cards = topic_cards(served, range(len(served.topic_ids)), phrases=0)
    return {served.topic_rows[card.pk]: card for card in cards}


def communities(query: Query) -> Categories:
    named = {
        row: Category(capfirst(card.label), card.hue) for row, card in cards_by_row(query).items()
    }
    return Categories(named, query.live.topics)


def groups(query: Query) -> Categories:
    """Each takes the name and hue of a main topic of its people, a different one where it can."""
    topics = communities(query)
    of_person = query.live.build.network_map.layout.groups
    members = one_hot(of_person).T
    counts = (members @ one_hot(topics.of_person)).toarray()
    counts *= np.isin(np.arange(counts.shape[1]), list(topics.by_number))
    counts *= counts >= LEAST_SHARE_FOR_LABEL * members.sum(axis=1)[:, None]
    own = dict(zip(*linear_sum_assignment(counts, maximize=True), strict=True))
    named = {}
    for group in np.flatnonzero(counts.any(axis=1)).tolist():
        has_own = group in own and counts[group, own[group]]
        named[group] = topics.by_number[own[group] if has_own else counts[group].argmax()]
    return Categories(named, of_person)


def affiliations(query: Query) -> Categories:
    """The commonest first. Only those have a hue, as the eye can tell few apart."""
    names, of_person = query.live.affiliations
    sizes = np.bincount(of_person[of_person >= 0])
    hues = iter(AFFILIATION_HUES)
    named = {n: Category(names[n], next(hues, None)) for n in top(sizes, len(sizes)).tolist()}
    return Categories(named, of_person)


CATEGORIES = {"group": groups, "community": communities, "affiliation": affiliations}
