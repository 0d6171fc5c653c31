"""The part of the network that someone asks for. The map, the table and exports all show one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import Array, Sparse, row_sums, top
from recommender.network.live import Graph, Linking, LiveNetwork
from scholars.network.layout import OFF_THE_MAP
from scholars.network.small_graphs import neighbourhood, positions

MEASURES = ("papers", "degree", "betweenness", "closeness")
CORE_OF_COMMUNITY = 50


@dataclass(frozen=True)
class Selection:
    live: LiveNetwork
    linking: Linking
    rows: Array
    apart: bool = False  # laid out by itself, rather than as on the map

    @property
    def graph(self) -> Graph:
        return self.live.graph(self.linking)

    @cached_property
    def pks(self) -> Array:
        return self.live.corpus.people.pks[self.rows]

    @cached_property
    def groups(self) -> Array:
        return self.live.build.network_map.layout.groups[self.rows]

    @cached_property
    def ties(self) -> Sparse:
        ties = self.graph.ties
        is_everyone = np.array_equal(self.rows, np.arange(ties.shape[0]))
        return ties if is_everyone else ties[self.rows][:, self.rows]

    @cached_property
    def points(self) -> Array:
        if self.apart and len(self.rows):
            return positions(self.ties)
        return self.live.build.network_map.layout.points[self.rows]

    def measure(self, name: str) -> Array:
        """Papers and degree follow the years and the links; the others are the whole network's."""
        if name == "papers":
            return self.graph.papers[self.rows]
        if name == "degree":
            return np.diff(self.graph.ties.indptr)[self.rows]
        return getattr(self.live.build.centralities, name)[self.rows]

    def sorted_rows(self, sort: str) -> Array:
        """By a measure, the highest first if "-" stands before its name."""
        values = self.measure(sort.removeprefix("-"))
        return self.rows[np.argsort(-values if sort.startswith("-") else values, kind="stable")]


def members_of(live: LiveNetwork, topic: int) -> Array:
    return live.build.shown.members[:, [topic]].toarray()[:, 0] > 0


def filtered(
    live: LiveNetwork, linking: Linking, topic: int | None, affiliation: str, everyone: bool
) -> Selection:
    """People with a paper or a link in these years; if links must be strong, those who keep one."""
    graph = live.graph(linking)
    shown = np.diff(graph.ties.indptr) > 0
    if linking.strength == 1:
        shown |= row_sums(graph.written) > 0
    shown &= live.build.network_map.layout.groups != OFF_THE_MAP
    if not everyone:
        shown &= live.corpus.ours
    if topic is not None:
        shown &= members_of(live, topic)
    if affiliation:
        names, numbers = live.affiliations
        if affiliation in names:
            shown &= numbers == names.index(affiliation)
        else:
            shown[:] = False
    return Selection(live, linking, np.flatnonzero(shown))


def circle_of(live: LiveNetwork, person: int) -> Selection:
    return Selection(live, Linking(), neighbourhood(live.co_authors, person), apart=True)


def core_of(community: Selection, topic: int) -> Selection:
    """The members with most papers on the topic."""
    on_topic = community.graph.written @ (community.live.build.shown.topics.of_paper == topic)
    rows = community.rows[top(on_topic[community.rows], CORE_OF_COMMUNITY, above=-1)]
    return Selection(community.live, community.linking, rows, apart=True)
