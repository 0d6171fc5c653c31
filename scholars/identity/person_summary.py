"""The evidence about a person, as staff see it when they decide who is who."""

from collections import Counter
from dataclasses import dataclass, field

from scholars.models import Authorship, Paper, Scholar
from scholars.models.descriptions import written_name
from scholars.records.spelling import spelling_of


@dataclass
class PersonSummary:
    scholar: Scholar
    papers: list[Paper] = field(default_factory=list)  # the newest first
    spellings: Counter[str] = field(default_factory=Counter)
    affiliations: Counter[str] = field(default_factory=Counter)
    co_authors: dict[str, str] = field(default_factory=dict)  # by family name and initial

    @property
    def years(self) -> str:
        years = sorted({paper.year for paper in self.papers if paper.year})
        if len(years) > 1:
            return f"{years[0]}–{years[-1]}"
        return str(years[0]) if years else ""

    def add(self, place: Authorship) -> None:
        own = place.paper.people(place.advisor)[place.position]
        self.papers.append(place.paper)
        self.spellings[written_name(own)] += 1
        if affiliation := own.get("affiliation"):
            self.affiliations[affiliation] += 1
        for other in place.paper.authors[:50]:
            if other is not own:
                spelling = spelling_of(other.get("given", ""), other.get("family", ""))
                self.co_authors.setdefault(spelling.readings[0].block, written_name(other))

    def shared_co_authors(self, other: "PersonSummary") -> list[str]:
        return [name for key, name in self.co_authors.items() if key in other.co_authors]


def summaries_of(scholars: list[Scholar]) -> dict[int, PersonSummary]:
    found = {scholar.pk: PersonSummary(scholar) for scholar in scholars}
    places = Authorship.objects.filter(scholar__in=scholars).select_related("paper")
    for place in places.defer("paper__abstract", "paper__references").order_by("-paper__year"):
        found[place.scholar_id].add(place)
    return found
