"""A researcher's papers, affiliation and place in the network."""

from typing import Any

from keywords.numerics.matrices import entries, top
from recommender.published.current import OpenBuild
from scholars.models import Paper, Scholar
from scholars.models.papers import PaperQuerySet
from scholars.network.small_graphs import MAX_CO_AUTHORS


def papers_by(scholar: Scholar, *, advisor: bool = False) -> PaperQuerySet:
    places = scholar.authorships.filter(advisor=advisor).values("paper")
    return Paper.objects.ours().filter(pk__in=places).newest_first()


def affiliation_of(scholar: Scholar) -> str:
    """Their department on the staff list, or else what their latest paper says."""
    if scholar.department:
        return scholar.department
    signed = Paper.objects.ours().filter(authorships__scholar=scholar, authorships__advisor=False)
    latest = signed.newest_first().values_list("authors", "authorships__position").first()
    if latest is None:
        return ""
    authors, position = latest
    return authors[position].get("affiliation", "")


def network_facts(served: OpenBuild, row: int) -> dict[str, Any]:
    build = served.build
    measures = served.build.centralities
    rows, counts = entries(build.shared_papers, row)
    closest = top(counts, MAX_CO_AUTHORS)
    shared = dict(zip(build.corpus.people.keys(rows[closest]), counts[closest], strict=True))
    return {
        "co_authors": [
            (scholar, int(shared[scholar.pk]))
            for scholar in Scholar.objects.researchers().in_order(list(shared))
        ],
        "centrality": measures.of_person(row),
        "percent_below": {
            name: int(100 * (values < values[row]).mean())
            for name, values in vars(measures).items()
        },
    }
