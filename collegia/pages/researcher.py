from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.pages.reading.access import reader_of
from collegia.pages.topic import whereabouts
from collegia.pages.topic_cards import topic_cards
from keywords.matrices import entries, top
from recommender.current import Site, current_site
from recommender.feeds import Recommendation, personal_and_community
from recommender.network.live import live_network
from scholars.models import Paper, Scholar
from scholars.models.papers import PaperQuerySet
from scholars.network.layout import MAX_CO_AUTHORS

PERSONAL = 10
FROM_COMMUNITY = 6
PAPERS_A_PAGE = 10


@require_safe
def researcher(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = get_object_or_404(Scholar, pk=pk)
    if scholar.merged_into_id:
        return redirect("researcher", scholar.merged_into_id)
    if not scholar.paper_count or scholar.organisation or scholar.opted_out:
        raise Http404
    own, advised = papers_by(scholar), papers_by(scholar, advisor=True)
    context: dict[str, Any] = {
        "scholar": scholar,
        "may_claim": (reader := reader_of(request)) and not reader.scholar_id,
        "affiliation": affiliation_of(scholar),
        "papers": Paginator(own, PAPERS_A_PAGE).get_page(request.GET.get("papers")),
        "advised": Paginator(advised, PAPERS_A_PAGE).get_page(request.GET.get("supervised")),
    }
    site = current_site()
    row = site.build.corpus.people.find(pk) if site else None
    if site and row is not None:
        personal, community = personal_and_community(site, row, PERSONAL, FROM_COMMUNITY)
        context |= {
            "built": True,
            "topics": topic_cards(site, site.build.shown.of_person(row), phrases=0),
            "personal": with_papers(personal),
            "community": with_papers(community),
            **whereabouts(site, row),
            **network_facts(site, row),
        }
    return render(request, "researcher.html", context)


def papers_by(scholar: Scholar, *, advisor: bool = False) -> PaperQuerySet:
    places = scholar.authorships.filter(advisor=advisor).values("paper")
    return Paper.objects.visible().filter(outside=False, pk__in=places).newest_first()


def affiliation_of(scholar: Scholar) -> str:
    """Their department on the staff list, or else what their latest paper says."""
    if scholar.department:
        return scholar.department
    paper = papers_by(scholar).first()
    authorship = scholar.authorships.filter(paper=paper, advisor=False).first()
    return paper.authors[authorship.position].get("affiliation", "") if paper and authorship else ""


def with_papers(feed: list[Recommendation]) -> list[tuple[Paper, Recommendation]]:
    papers = Paper.objects.in_order([recommendation.pk for recommendation in feed])
    return list(zip(papers, feed, strict=True))


def network_facts(site: Site, row: int) -> dict[str, Any]:
    build, measures = site.build, site.build.centralities
    rows, counts = entries(live_network(site).co_authors, row)
    closest = top(counts, MAX_CO_AUTHORS)
    shared = dict(zip(build.corpus.people.keys(rows[closest]), counts[closest], strict=True))
    return {
        "co_authors": [
            (scholar, int(shared[scholar.pk]))
            for scholar in Scholar.objects.researchers().in_order(list(shared))
        ],
        "centrality": measures.of_person(row) | {"degree": len(rows)},
        "percent_below": {
            name: int(100 * (values < values[row]).mean())
            for name, values in vars(measures).items()
        },
    }
