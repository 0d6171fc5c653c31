"""The explorer, its table and its downloads."""

from dataclasses import replace
from itertools import islice
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from collegia.pages.network.answering import network_view
from collegia.presenters.network.categories import affiliations, cards_by_row
from collegia.presenters.network.facts import exported, nodes_of
from collegia.presenters.network.query import COLOURINGS, KINDS, Query
from recommender.corpus.matrices import NO_YEAR
from recommender.network.selection import MEASURES
from scholars.network.exports import FORMATS

AFFILIATIONS_OFFERED = 200
PEOPLE_A_PAGE = 50


def controls(query: Query) -> dict[str, Any]:
    """What the filters offer, and how they stand."""
    corpus = query.live.corpus
    years = corpus.years[(corpus.years != NO_YEAR) & ~corpus.outside]
    commonest = islice(affiliations(query).by_number.values(), AFFILIATIONS_OFFERED)
    offered = {found.label for found in commonest} | {query.values["affiliation"]}
    return {
        "view": query.values,
        "years": (years.min(), years.max()) if len(years) else None,
        "topics": sorted(cards_by_row(query).values(), key=lambda card: card.label.casefold()),
        "affiliations": sorted(offered - {""}),
        "kinds": KINDS if corpus.citations.nnz else (),
        "has_outsiders": not corpus.ours.all(),
        "colourings": COLOURINGS,
        "measures": MEASURES,
        "formats": FORMATS,
    }


@network_view
def explorer(request: HttpRequest, query: Query) -> HttpResponse:
    return render(request, "network/explorer.html", controls(query))


@network_view
def table(request: HttpRequest, query: Query) -> HttpResponse:
    rows = query.selection.sorted_rows(query.values["sort"])
    page = Paginator(range(len(rows)), PEOPLE_A_PAGE).get_page(request.GET.get("people"))
    shown = replace(query.selection, rows=rows[list(page)])
    context = {
        "page": page,
        "people": list(nodes_of(query, shown)),
        "estimated": query.live.build.centralities.estimated[shown.rows].any(),
    }
    return render(request, "network/table.html", controls(query) | context)


@network_view
def download(request: HttpRequest, query: Query, format: str) -> StreamingHttpResponse:
    if format not in FORMATS:
        raise Http404
    chosen = FORMATS[format]
    return StreamingHttpResponse(
        exported(query, format),
        content_type=f"{chosen.media_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{chosen.file_name}"'},
    )
