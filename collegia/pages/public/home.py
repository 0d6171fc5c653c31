"""The home page, with its search for a researcher by name."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from collegia.presenters.audience import Audience
from collegia.presenters.topic_cards import field_cards, with_main_topic
from recommender.published.current import current_build
from scholars.lookup.people import search_scholars
from scholars.models import Paper, Scholar

MATCHES = 12


@require_safe
@vary_on_headers("HX-Request")
def home(request: HttpRequest) -> HttpResponse:
    served = current_build()
    query = request.GET.get("q", "").strip()
    audience = Audience.of(request)
    people: QuerySet[Scholar] = audience.people()
    if query or audience.chosen not in audience.departments:
        people = search_scholars(query, people)
    else:
        people = people.order_by("-paper_count", "pk")
    found = list(people[: MATCHES + 1])
    search = {
        "query": query,
        "audience": audience,
        "matches": with_main_topic(served, found[:MATCHES]),
        "more": len(found) > MATCHES,
    }
    if "HX-Request" in request.headers:
        return render(request, "parts/matches.html", search)

    context = {
        **search,
        "served": served,
        "has_records": Paper.objects.recorded().visible().exists(),
    }
    if served:
        corpus = served.build.corpus
        cards = field_cards(served, range(len(served.tree.field_ids)), phrases=6)
        busiest = audience.people().order_by("-paper_count", "pk")[:3]
        context |= {
            "topics": sorted(cards, key=lambda card: -card.papers),
            "papers": int((corpus.papers.present & ~corpus.outside).sum()),
            "people": audience.people().count(),
            "examples": busiest,
        }
    return render(request, "home.html", context)
