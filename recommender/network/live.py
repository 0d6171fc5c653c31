"""The site's network by years and kinds of link, and its people's affiliations as they stand."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from keywords.numerics.matrices import Array, Sparse, scale_columns, scale_rows, with_values
from recommender.corpus.matrices import NO_YEAR
from recommender.corpus.network_map import UNKNOWN, largest
from recommender.published.current import OpenBuild
from scholars.models import Repository, Scholar
from scholars.network.citation_ties import citation_ties, co_citation_ties
from scholars.network.ties import shared_papers, small_teams

CO_AUTHORSHIP = "co-authorship"
BY_REFERENCES = {"citation": citation_ties, "co-citation": co_citation_ties}


@dataclass(frozen=True)
class Linking:
    """What makes a link. The years are those of the joint paper, or of the one that cites."""

    kind: str = CO_AUTHORSHIP
    since: int | None = None
    until: int | None = None
    strength: int = 1


@dataclass(frozen=True)
class Graph:
    written: Sparse  # people by the papers that can make links
    papers: Array  # how many each person has in these years, huge bylines included
    ties: Sparse


class LiveNetwork:
    def __init__(self, served: OpenBuild) -> None:
        self.build = served.build
        self.corpus = served.build.corpus
        self.graph = lru_cache(maxsize=6)(self.graph_for)

    @property
    def co_authors(self) -> Sparse:
        return self.graph(Linking()).ties

    @cached_property
    def topics(self) -> Array:
        """The row of each person's closest community, or UNKNOWN."""
        return largest(self.build.shown.members)

    @cached_property
    def affiliations(self) -> tuple[list[str], Array]:
        """Their names, and each person's number among them. The staff list outranks bylines."""
        given = self.build.network_map.affiliations
        numbers = {given.names[number]: number for number in range(len(given.names))}
        of_person = np.where(self.corpus.papers.present[given.papers], given.of_person, UNKNOWN)
        for pk, name in Scholar.objects.exclude(department="").values_list("pk", "department"):
            row = self.corpus.people.find(pk)
            if row is not None:
                of_person[row] = numbers.setdefault(name, len(numbers))
        return list(numbers), np.where(self.corpus.people.present, of_person, UNKNOWN)

    def graph_for(self, linking: Linking) -> Graph:
        if linking.strength > 1:
            graph = self.graph(Linking(linking.kind, linking.since, linking.until))
            strong = graph.ties.data * (graph.ties.data >= linking.strength)
            return Graph(graph.written, graph.papers, with_values(graph.ties, strong))
        corpus = self.corpus
        counted = self.within_years(linking)
        ever = small_teams(corpus.written)
        written = scale_columns(ever, counted)
        if linking.kind in BY_REFERENCES:
            ties = BY_REFERENCES[linking.kind](ever, scale_rows(corpus.citations, counted))
        elif counted.all():
            ties = self.build.shared_papers
        else:
            ties = shared_papers(written)
        return Graph(written, (corpus.written @ counted).astype(int), ties)

    def within_years(self, linking: Linking) -> Array:
        """An undated paper is in no range of years."""
        years = self.corpus.years
        inside = np.ones(len(years), bool)
        if linking.since is not None:
            inside &= (years != NO_YEAR) & (years >= linking.since)
        if linking.until is not None:
            inside &= (years != NO_YEAR) & (years <= linking.until)
        return inside


def live_network(served: OpenBuild) -> LiveNetwork:
    state = Repository.get()
    return network_at(served, state.revision, state.resolved_revision)


@lru_cache(maxsize=1)
def network_at(served: OpenBuild, *revisions: int) -> LiveNetwork:
    """Made once in each process for each build and state of the records."""
    return LiveNetwork(served)
