"""The site's network by years and kinds of link, and its people's affiliations as they stand."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from keywords.matrices import Array, Sparse, scale_columns, scale_rows, with_values
from recommender.corpus import NO_YEAR
from recommender.current import Site
from recommender.network.charting import UNKNOWN, largest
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
class Web:
    written: Sparse  # people by the papers that can make links
    papers: Array  # how many each person has in these years, huge bylines included
    ties: Sparse


class LiveNetwork:
    def __init__(self, site: Site) -> None:
        self.build, self.corpus = site.build, site.build.corpus
        self.web = lru_cache(maxsize=6)(self.weave)

    @property
    def co_authors(self) -> Sparse:
        return self.web(Linking()).ties

    @cached_property
    def topics(self) -> Array:
        """The row of each person's closest community, or UNKNOWN."""
        return largest(self.build.shown.members)

    @cached_property
    def affiliations(self) -> tuple[list[str], Array]:
        """Their names, and each person's number among them. The staff list outranks bylines."""
        given = self.build.chart.affiliations
        numbers = {given.names[number]: number for number in range(len(given.names))}
        of_person = np.where(self.corpus.papers.present[given.papers], given.of_person, UNKNOWN)
        for pk, name in Scholar.objects.exclude(department="").values_list("pk", "department"):
            if (row := self.corpus.people.find(pk)) is not None:
                of_person[row] = numbers.setdefault(name, len(numbers))
        return list(numbers), np.where(self.corpus.people.present, of_person, UNKNOWN)

    def weave(self, linking: Linking) -> Web:
        if linking.strength > 1:
            web = self.web(Linking(linking.kind, linking.since, linking.until))
            strong = web.ties.data * (web.ties.data >= linking.strength)
            return Web(web.written, web.papers, with_values(web.ties, strong))
        corpus, counted = self.corpus, self.within_years(linking)
        ever = small_teams(corpus.written)
        written = scale_columns(ever, counted)
        if linking.kind in BY_REFERENCES:
            ties = BY_REFERENCES[linking.kind](ever, scale_rows(corpus.citations, counted))
        elif counted.all():
            ties = self.build.shared_papers
        else:
            ties = shared_papers(written)
        return Web(written, (corpus.written @ counted).astype(int), ties)

    def within_years(self, linking: Linking) -> Array:
        """An undated paper is in no range of years."""
        years, inside = self.corpus.years, np.ones(len(self.corpus.papers), bool)
        if linking.since is not None:
            inside &= (years != NO_YEAR) & (years >= linking.since)
        if linking.until is not None:
            inside &= (years != NO_YEAR) & (years <= linking.until)
        return inside


def live_network(site: Site) -> LiveNetwork:
    state = Repository.get()
    return network_at(site, state.revision, state.resolved_revision)


@lru_cache(maxsize=1)
def network_at(site: Site, *revisions: int) -> LiveNetwork:
    """Made once in each process for each build and state of the records."""
    return LiveNetwork(site)
