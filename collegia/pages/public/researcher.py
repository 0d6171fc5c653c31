"""A researcher's public page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.accounts.readers import reader_of
from collegia.presenters.branches import whereabouts
from collegia.presenters.lengths import FROM_CO_AUTHORS, FROM_COMMUNITY, PERSONAL
from collegia.presenters.researchers import affiliation_of, network_facts, papers_by
from collegia.presenters.topic_cards import topic_cards
from recommender.feeds.recommendations import each_with_papers, page_lists
from recommender.published.current import current_build
from scholars.models import Scholar

PAPERS_A_PAGE = 10


@require_safe
def researcher(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = Scholar.objects.researchers().filter(pk=pk).first()
    if scholar is None:
        heir = get_object_or_404(Scholar, pk=pk).merged_into_id
        return redirect(get_object_or_404(Scholar.objects.researchers(), pk=heir))
    own = papers_by(scholar)
    advised = papers_by(scholar, advisor=True)
    context: dict[str, Any] = {
        "scholar": scholar,
        "may_claim": (reader := reader_of(request)) and not reader.scholar_id,
        "affiliation": affiliation_of(scholar),
        "papers": Paginator(own, PAPERS_A_PAGE).get_page(request.GET.get("papers")),
        "advised": Paginator(advised, PAPERS_A_PAGE).get_page(request.GET.get("supervised")),
    }
    served = current_build()
    row = served.build.corpus.people.find(pk) if served else None
    if served and row is not None:
        lists = page_lists(served, row, PERSONAL, FROM_CO_AUTHORS, FROM_COMMUNITY)
        personal, from_co_authors, community = each_with_papers(lists)
        context |= {
            "built": True,
            "topics": topic_cards(served, served.build.shown.of_person(row), phrases=0),
            "personal": personal,
            "from_co_authors": from_co_authors,
            "community": community,
            **whereabouts(served, row),
            **network_facts(served, row),
        }
    return render(request, "researcher.html", context)
