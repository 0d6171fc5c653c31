from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.accounts.readers import reader_of
from collegia.showing.branches import whereabouts
from collegia.showing.lengths import FROM_COMMUNITY, PERSONAL
from collegia.showing.researchers import affiliation_of, network_facts, papers_by
from collegia.showing.topic_cards import topic_cards
from recommender.current import current_site
from recommender.feeds import personal_and_community, with_papers
from scholars.models import Scholar

PAPERS_A_PAGE = 10


@require_safe
def researcher(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = Scholar.objects.researchers().filter(pk=pk).first()
    if scholar is None:
        heir = get_object_or_404(Scholar, pk=pk).merged_into_id
        return redirect(get_object_or_404(Scholar.objects.researchers(), pk=heir))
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
        listed = with_papers(personal + community)
        context |= {
            "built": True,
            "topics": topic_cards(site, site.build.shown.of_person(row), phrases=0),
            "personal": listed[: len(personal)],
            "community": listed[len(personal) :],
            **whereabouts(site, row),
            **network_facts(site, row),
        }
    return render(request, "researcher.html", context)
