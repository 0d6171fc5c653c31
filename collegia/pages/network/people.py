"""What the side panel asks for: people by name, one person, and the chain between two."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from django.http import HttpRequest, JsonResponse
from django.urls import reverse

from collegia.pages.network.facts import names_of, nodes_of
from collegia.pages.network.query import Query, network_view
from collegia.pages.topic_cards import main_topics
from keywords.matrices import entries, top
from recommender.network.live import CO_AUTHORSHIP
from recommender.network.selection import Selection
from scholars.lookup import search_scholars
from scholars.models import Paper, Scholar
from scholars.network.atlas import OFF_THE_MAP
from scholars.network.chains import joint_papers, shortest_chain

MATCHES = 8
MOST_NEIGHBOURS = 300
PAPERS_A_STEP = 3


def marks(query: Query, rows: list[int]) -> list[dict[str, Any]]:
    """People by name and place, so that they can be drawn even where a filter leaves them out."""
    atlas, pks = query.live.build.chart.atlas, query.live.corpus.people.keys(rows)
    names = names_of(pks)
    return [
        {
            "id": pk,
            "name": names[pk],
            "url": reverse("researcher", args=[pk]),
            "point": None if atlas.groups[row] == OFF_THE_MAP else atlas.points[row].tolist(),
        }
        for row, pk in zip(rows, pks, strict=True)
    ]


@network_view
def find(request: HttpRequest, query: Query) -> JsonResponse:
    found = search_scholars(request.GET.get("q", ""), Scholar.objects.researchers())[:MATCHES]
    built = [scholar for scholar in found if query.live.corpus.people.find(scholar.pk) is not None]
    topics = main_topics(query.site, [scholar.pk for scholar in built])
    matches = [
        {"id": s.pk, "name": s.name, "topic": topics[s.pk].label if s.pk in topics else ""}
        for s in built
    ]
    return JsonResponse({"matches": matches})


@network_view
def person(request: HttpRequest, query: Query) -> JsonResponse:
    row = query.row_of("person")
    alone = Selection(query.live, query.linking, np.array([row]))
    others, strengths = entries(alone.web.ties, row)
    closest = top(strengths * np.isin(others, query.selection.rows), MOST_NEIGHBOURS)
    own, *neighbours = marks(query, [row, *others[closest].tolist()])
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


def chain_of(query: Query) -> dict[str, Any]:
    """Through any co-authors whom the years and the strength allow, each with the newest papers
    that they wrote with the next."""
    corpus = query.live.corpus
    web = query.live.web(replace(query.linking, kind=CO_AUTHORSHIP))
    rows = shortest_chain(web.ties, query.row_of("person"), query.row_of("to"))
    joint = [joint_papers(web.written, *pair) for pair in pairwise(rows)]
    newest = [
        corpus.papers.keys(papers[np.argsort(-corpus.years[papers], kind="stable")[:PAPERS_A_STEP]])
        for papers in joint
    ]
    wanted = [pk for pks in newest for pk in pks]
    papers = {
        paper.pk: {
            "id": paper.pk,
            "title": paper.title,
            "year": paper.year,
            "url": paper.get_absolute_url(),
        }
        for paper in Paper.objects.visible().in_order(wanted)
    }
    steps = [
        {"count": len(every), "papers": [papers[pk] for pk in pks if pk in papers]}
        for every, pks in zip(joint, newest, strict=True)
    ]
    return {"people": marks(query, rows), "steps": steps}
