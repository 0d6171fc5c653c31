"""What the canvas draws: every dot at once, and names and links for the part that is in sight."""

from base64 import b64encode
from typing import Any

import numpy as np
from django.http import HttpRequest, JsonResponse
from django.views.decorators.gzip import gzip_page

from collegia.pages.network.answering import network_view
from collegia.presenters.network.categories import CATEGORIES, Categories, Category, groups
from collegia.presenters.network.query import BadQuery, Query
from keywords.numerics.matrices import Array, top
from recommender.network.selection import Selection
from scholars.models import Scholar

NAMES_AT_ONCE = 900
LINKS_AT_ONCE = 4000
TOO_FEW_FOR_A_REGION = 4
# A link with one end out of sight says less than one that can be followed.
WEIGHT_OF_LEAVING = 0.25
OTHER = Category("Other or unknown", None)


def packed(values: Array, kind: str) -> str:
    """For a typed array in the browser: far quicker to write and to read than a list."""
    return b64encode(values.astype(kind).tobytes()).decode()


def sizes(query: Query) -> Array:
    """From 0 to 1, so that a dot's area follows the measure."""
    name = query.values["size"]
    values = query.selection.measure(name).astype(float)
    shares = values / (values.max(initial=0) or 1)
    # Closeness differs little among the connected, so its differences are drawn out.
    return shares**6 if name == "closeness" else np.sqrt(shares)


@gzip_page
@network_view
def scene(request: HttpRequest, query: Query) -> JsonResponse:
    selection = query.selection
    legend, colours = legend_of(selection, CATEGORIES[query.values["colour"]](query))
    return JsonResponse(
        {
            "ids": packed(selection.pks, "<u4"),
            "points": packed(selection.points, "<f4"),
            "sizes": packed(sizes(query) * 255, "u1"),
            "colours": packed(colours, "<u2"),
            "legend": legend,
            "largest": selection.measure(query.values["size"]).max(initial=0).item(),
            "linkCount": selection.ties.nnz // 2,
            "apart": selection.apart,
            "regions": [] if selection.apart else regions(selection, groups(query)),
            "detail": detail_of(query, np.ones(len(selection.rows), bool)),
        }
    )


def legend_of(selection: Selection, categories: Categories) -> tuple[list[dict[str, Any]], Array]:
    """The colours in use, the commonest first and grey last, and each person's place among them."""
    coloured = [number for number, found in categories.by_number.items() if found.hue is not None]
    numbers = categories.of_person[selection.rows]
    numbers = np.where(np.isin(numbers, coloured), numbers, -1)
    used, places, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    order = np.lexsort((-counts, used < 0))
    legend = []
    for place in order:
        category = categories.by_number.get(used[place], OTHER)
        legend.append({"label": category.label, "hue": category.hue, "people": int(counts[place])})
    return legend, order.argsort()[places]


def regions(selection: Selection, named: Categories) -> list[dict[str, Any]]:
    """The largest first."""
    counts = np.bincount(selection.groups)
    found = []
    for group in top(counts, len(counts), above=TOO_FEW_FOR_A_REGION).tolist():
        if group in named.by_number:
            x, y = np.median(selection.points[selection.groups == group], axis=0).tolist()
            people = int(counts[group])
            found.append({**named.by_number[group]._asdict(), "x": x, "y": y, "people": people})
    return found


@gzip_page
@network_view
def detail(request: HttpRequest, query: Query) -> JsonResponse:
    box = [query.values[side] for side in ("left", "top", "right", "bottom")]
    if None in box:
        raise BadQuery("Give the left, top, right and bottom of the part in sight.")
    points = query.selection.points
    inside = (points >= box[:2]) & (points <= box[2:])
    return JsonResponse(detail_of(query, inside[:, 0] & inside[:, 1]))


def detail_of(query: Query, in_sight: Array) -> dict[str, Any]:
    """The names of the largest dots and the strongest links, by the people's ids."""
    selection = query.selection
    named = selection.pks[top((1 + sizes(query)) * in_sight, NAMES_AT_ONCE)].tolist()
    people = Scholar.objects.researchers().filter(pk__in=named).order_by("pk")

    ties = selection.ties.tocoo()
    wanted = (ties.row < ties.col) & (in_sight[ties.row] | in_sight[ties.col])
    one = ties.row[wanted]
    other = ties.col[wanted]
    strength = ties.data[wanted]
    weight = np.where(in_sight[one] & in_sight[other], 1, WEIGHT_OF_LEAVING)
    kept = top(strength * weight, LINKS_AT_ONCE)
    links = np.column_stack([selection.pks[one[kept]], selection.pks[other[kept]], strength[kept]])
    return {
        "people": list(people.values_list("pk", "name", "paper_count", "ours")),
        "links": packed(links, "<u4"),
        "complete": len(named) == len(in_sight) and len(kept) == ties.nnz // 2,
    }
