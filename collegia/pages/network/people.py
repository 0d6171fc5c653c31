"""What the side panel asks for: people by name, one person, and the chain between two."""

import numpy as np
from django.http import HttpRequest, JsonResponse

from collegia.pages.network.answering import network_view
from collegia.presenters.network.chains import chain_of, placed_people
from collegia.presenters.network.facts import nodes_of
from collegia.presenters.network.query import Query
from collegia.presenters.topic_cards import main_topics
from keywords.numerics.matrices import entries, top
from recommender.network.selection import Selection
from scholars.lookup.people import search_scholars
from scholars.models import Scholar

MATCHES = 8
MOST_NEIGHBOURS = 300


@network_view
def find(request: HttpRequest, query: Query) -> JsonResponse:
    found = search_scholars(request.GET.get("q", ""), Scholar.objects.researchers())[:MATCHES]
    built = [scholar for scholar in found if query.live.corpus.people.find(scholar.pk) is not None]
    topics = main_topics(query.served, [scholar.pk for scholar in built])
    matches = []
    for scholar in built:
        topic = topics[scholar.pk].label if scholar.pk in topics else ""
        matches.append({"id": scholar.pk, "name": scholar.name, "topic": topic})
    return JsonResponse({"matches": matches})


@network_view
def person(request: HttpRequest, query: Query) -> JsonResponse:
    row = query.row_of("person")
    alone = Selection(query.live, query.linking, np.array([row]))
    others, strengths = entries(alone.graph.ties, row)
    closest = top(strengths * np.isin(others, query.selection.rows), MOST_NEIGHBOURS)
    own, *neighbours = placed_people(query, [row, *others[closest].tolist()])
    for neighbour, strength in zip(neighbours, strengths[closest].tolist(), strict=True):
        neighbour["strength"] = int(strength)
    return JsonResponse(
        {
            **next(nodes_of(query, alone))._asdict(),
            **own,
            "estimated": bool(query.live.build.centralities.estimated[row]),
            "inView": bool(row in query.selection.rows),
            "neighbours": neighbours,
        }
    )


@network_view
def chain(request: HttpRequest, query: Query) -> JsonResponse:
    return JsonResponse(chain_of(query))
