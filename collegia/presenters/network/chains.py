"""The chain of co-authors between two people, with names, places and papers."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from django.urls import reverse

from collegia.presenters.network.facts import names_of
from collegia.presenters.network.query import Query
from recommender.network.live import CO_AUTHORSHIP
from scholars.models import Paper
from scholars.network.chains import joint_papers, shortest_chain
from scholars.network.layout import OFF_THE_MAP

PAPERS_A_STEP = 3


def placed_people(query: Query, rows: list[int]) -> list[dict[str, Any]]:
    """People by name and place, so that they can be drawn even where a filter leaves them out."""
    layout = query.live.build.network_map.layout
    pks = query.live.corpus.people.keys(rows)
    names = names_of(pks)
    return [
        {
            "id": pk,
            "name": names[pk],
            "url": reverse("researcher", args=[pk]),
            "point": None if layout.groups[row] == OFF_THE_MAP else layout.points[row].tolist(),
        }
        for row, pk in zip(rows, pks, strict=True)
    ]


def chain_of(query: Query) -> dict[str, Any]:
    """Through any co-authors whom the years and the strength allow, each with the newest papers
    that they wrote with the next."""
    corpus = query.live.corpus
    graph = query.live.graph(replace(query.linking, kind=CO_AUTHORSHIP))
    rows = shortest_chain(graph.ties, query.row_of("person"), query.row_of("to"))
    joint = [joint_papers(graph.written, *pair) for pair in pairwise(rows)]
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
    return {"people": placed_people(query, rows), "steps": steps}
